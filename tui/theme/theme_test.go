package theme_test

import (
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"clawa/tui/theme"
)

// The nearest of sixteen colours to a quiet tint is the same blue as quiet text.
func TestSixteenColoursShadeNothing(t *testing.T) {
	look := theme.New(true, false).After(tea.ColorProfileMsg{Profile: colorprofile.ANSI})
	if got, want := theme.Shade(look.Muted.Render("row"), look.Colors.Selection), "\x1b[37mrow\x1b[m"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
