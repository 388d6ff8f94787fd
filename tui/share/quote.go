package share

import (
	"fmt"
	"strings"

	"clawa/memory/plain"
	"clawa/memory/scan"
	"clawa/tui/theme"
	"clawa/tui/ui"
)

// quotedLines is the height of a quotation.
const quotedLines = 4

// quotable returns the lines of text that say something, fit to be drawn.
func quotable(scanner *scan.Scanner, text string) (lines []string) {
	for line := range strings.SplitSeq(scanner.Screen(text), "\n") {
		if strings.TrimSpace(line) != "" {
			lines = append(lines, plain.Line(line))
		}
	}
	return lines
}

func quote(t *theme.Theme, text []string, width int) (lines []string) {
	for i, line := range text[:min(len(text), quotedLines)] {
		if i == quotedLines-1 && len(text) > quotedLines {
			line = fmt.Sprintf("… and %d more lines", len(text)-i)
		}
		lines = append(lines, t.Faint.Render("│ ")+t.Muted.Render(ui.Clip(line, width-2)))
	}
	return lines
}
