package rooms

import (
	"strconv"
	"strings"

	"clawa/home"
	"clawa/home/audience"
	"clawa/home/trust"
	"clawa/memory/plain"
	"clawa/memory/scan"
	"clawa/tui/theme"
	"clawa/tui/ui"
)

// maxExcerpt bounds the bytes shown, since all are wrapped at once. The table
// lists every file.
const maxExcerpt = 24 << 10

// excerpt is the text that one tier sees.
type excerpt struct {
	lines []excerptLine
	more  int // Files that are left out, or cut short.

	wrapped []excerptLine
	width   int
}

// excerptLine is a line of a file, or with file set the rule above one.
type excerptLine struct {
	number     int // Zero on a line that continues the last.
	text, file string
}

func newExcerpt(survey []audience.Shared, tier trust.Tier, scanner *scan.Scanner) (e excerpt) {
	size := 0
	for _, file := range survey {
		shared := file.Seen(tier)
		if len(shared) > 0 && size <= maxExcerpt {
			e.lines = append(e.lines, excerptLine{}, excerptLine{file: plain.Line(file.Path)})
			for i, text := range strings.SplitN(scanner.Screen(trust.Join(shared)), "\n", len(shared)+1)[:len(shared)] {
				if size += len(text); size <= maxExcerpt && strings.TrimSpace(text) != "" {
					e.lines = append(e.lines, excerptLine{number: shared[i].Number, text: plain.Line(text)})
				}
			}
		}
		if len(shared) > 0 && size > maxExcerpt {
			e.more++
		}
	}
	return e
}

const gutter = 5

// rows wraps the lines: the end of one matters as much as its start.
func (e *excerpt) rows(width int) []excerptLine {
	if e.width == width {
		return e.wrapped
	}
	e.width, e.wrapped = width, nil
	for _, line := range e.lines {
		for _, line.text = range ui.Wrap(line.text, width-gutter) {
			e.wrapped, line.number = append(e.wrapped, line), 0
		}
	}
	if e.more > 0 {
		e.wrapped = append(e.wrapped, excerptLine{}, excerptLine{text: "… and more in " + plain.Count(e.more, "file")})
	}
	return e.wrapped
}

func (l excerptLine) view(t *theme.Theme, width int) string {
	switch {
	case l.file != "":
		when := "every turn"
		if home.InVault(l.file) {
			when = "when read"
		}
		width -= len(when) + 1
		return ui.Rule(t, t.Bold.Render(ui.ClipPath(l.file, width-5)), width) + " " + t.Muted.Render(when)
	case l.number > 0:
		if strings.HasPrefix(l.text, "#") {
			l.text = t.Heading.Render(l.text)
		}
		return t.Muted.Render(ui.Right(strconv.Itoa(l.number), gutter-2)) + "  " + l.text
	}
	return ui.Spaces(gutter) + l.text
}
