package ui

import (
	"strings"

	"clawa/memory/plain"
	"clawa/tui/theme"
)

// Quote shows as many lines of a file as fit in size, behind a bar, and counts
// the rest. It makes them safe, and leaves out the blank ones.
func Quote(t *theme.Theme, text []string, size Size) (lines []string) {
	var said []string
	for _, line := range text {
		if line = strings.TrimRight(line, " \t\r\n"); line != "" {
			said = append(said, line)
		}
	}
	for i, line := range said[:min(len(said), max(size.H, 0))] {
		if i == size.H-1 && len(said) > size.H {
			line = "… and " + plain.Count(len(said)-i, "more line")
		}
		lines = append(lines, t.Faint.Render("│ ")+t.Muted.Render(Clip(plain.Line(line), size.W-2)))
	}
	return lines
}
