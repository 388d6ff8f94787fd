package ui

import (
	"strings"

	"clawa/tui/theme"
)

// nearlyFull is the percentage at which a bar turns to a warning.
const nearlyFull = 90

// Bar shows how much of limit is used. Past the limit, its end shows the share that is lost.
func Bar(t *theme.Theme, used, limit, width int) string {
	if width <= 0 {
		return ""
	}
	if used > limit {
		kept := min(width*max(limit, 0)/used, width-1)
		style := t.Warning
		if limit <= 0 {
			style = t.Error
		}
		return style.Render(strings.Repeat("━", kept) + strings.Repeat("╍", width-kept))
	}
	filled, style := 0, t.Accent
	if used > 0 {
		filled = max(width*used/limit, 1)
	}
	if used*100 >= limit*nearlyFull {
		style = t.Warning
	}
	return style.Render(strings.Repeat("━", filled)) + t.Faint.Render(strings.Repeat("─", width-filled))
}
