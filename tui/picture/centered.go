package picture

import (
	"strings"

	"clawa/tui/theme"
	"clawa/tui/ui"
)

// Centered draws the picture in the middle of size, as well as the terminal can.
func (p Picture) Centered(t *theme.Theme, size ui.Size) []string {
	var drawing string
	if t.Colorless {
		drawing = p.Plain(size.W, size.H, t.Dark)
	} else {
		drawing = p.Color(size.W, size.H)
	}
	rows := strings.Split(drawing, "\n")
	lines := make([]string, max(size.H-len(rows), 0)/2)
	for _, row := range rows {
		lines = append(lines, ui.Center(row, size.W))
	}
	return lines
}
