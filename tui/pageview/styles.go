package pageview

import (
	"fmt"
	"image/color"

	glamour "charm.land/glamour/v2/ansi"
	"github.com/charmbracelet/x/ansi"

	"clawa/tui/theme"
)

// styles is the theme as a renderer needs it.
type styles struct {
	glamour             glamour.StyleConfig
	aside, bullet, rule ansi.Style
}

func newStyles(t *theme.Theme) styles {
	c := t.Colors
	ink := func(c color.Color) ansi.Style { return ansi.Style{}.ForegroundColor(c) }
	heading := func(prefix string, c color.Color) glamour.StyleBlock {
		return glamour.StyleBlock{Prefix: prefix, Color: hex(c), Bold: new(true)}
	}
	config := glamour.StyleConfig{
		H1: heading("# ", c.Glow), H2: heading("## ", c.Accent), H3: heading("### ", c.Accent),
		H4: heading("#### ", c.Muted), H5: heading("##### ", c.Muted), H6: heading("###### ", c.Muted),
		Emph:          glamour.StylePrimitive{Italic: new(true)},
		Strong:        glamour.StylePrimitive{Bold: new(true)},
		Strikethrough: glamour.StylePrimitive{CrossedOut: new(true)},
		Code:          glamour.StyleBlock{StylePrimitive: glamour.StylePrimitive{Color: hex(c.Glow)}},
	}
	// One of Chroma's own styles: Glamour registers a custom one only once, and
	// we learn whether the terminal is dark after the first frame.
	switch {
	case t.Colorless:
		config.Code.Prefix, config.Code.Suffix = "`", "`"
	case !t.Tinted():
	case t.Dark:
		config.CodeBlock.Theme = "catppuccin-mocha"
	default:
		config.CodeBlock.Theme = "catppuccin-latte"
	}
	return styles{glamour: config, aside: ink(c.Muted), bullet: ink(c.Accent), rule: ink(c.Faint)}
}

func hex(c color.Color) *string {
	r, g, b, _ := c.RGBA()
	return new(fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8))
}
