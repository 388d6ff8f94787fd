package screen

import (
	"clawa/home"
	"clawa/tui/theme"
	"clawa/tui/ui"
)

// Sign is ui.Warning or ui.Error, by severity. With no severity it is blank, and with no text only the mark.
func Sign(t *theme.Theme, severity home.Severity, text string) string {
	switch severity {
	case home.Error:
		return ui.Error(t, text)
	case home.Warning:
		return ui.Warning(t, text)
	}
	return ""
}
