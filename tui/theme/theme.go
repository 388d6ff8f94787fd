// Package theme holds the one look of the home manager, for dark and light
// terminals. Colour only repeats what a word or a mark already says.
package theme

import (
	"image/color"
	"strings"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"
)

// Marks that mean the same on every screen. Each is one cell wide.
const (
	MarkCursor  = "›"
	MarkGood    = "✓"
	MarkWarning = "!"
	MarkError   = "✗"
)

// Colors is the palette. Ordinary text keeps the terminal's own colour.
type Colors struct {
	Accent, Glow, Info, Good, Warning, Error color.Color
	Muted, Faint                             color.Color // Secondary text; lines and empty bars.
	OnAccent                                 color.Color // Text on any strong colour.

	// Backgrounds. Nil is none.
	Selection, Surface                     color.Color
	Added, AddedWord, Removed, RemovedWord color.Color
}

// Theme is a palette and the styles made from it. It never changes, so a
// command may keep one.
type Theme struct {
	Dark      bool
	Colorless bool // NO_COLOR, or a terminal without colour.
	Colors    Colors
	profile   colorprofile.Profile

	Bold, Heading, Key               lipgloss.Style
	Accent, Glow, Info, Muted, Faint lipgloss.Style
	Good, Warning, Error             lipgloss.Style
	Match                            lipgloss.Style // What a search found.
	Chip                             lipgloss.Style // The current tab or choice.
}

// New returns the theme for a terminal.
func New(dark, colorless bool) *Theme {
	if colorless {
		return build(dark, colorprofile.ASCII)
	}
	return build(dark, colorprofile.TrueColor)
}

func build(dark bool, profile colorprofile.Profile) *Theme {
	colorless := profile <= colorprofile.ASCII
	pick := func(onDark, onLight string) color.Color {
		return lipgloss.LightDark(dark)(lipgloss.Color(onLight), lipgloss.Color(onDark))
	}
	c := Colors{
		Accent: pick("#B69CFF", "#6741D9"), Glow: pick("#FF9BC8", "#C2347E"), Info: pick("#72CBE8", "#0B6E99"),
		Good: pick("#7FD99A", "#1A7F37"), Warning: pick("#F2C368", "#946200"), Error: pick("#FF808B", "#CF222E"),
		Muted: pick("#9094AD", "#636B7E"), Faint: pick("#454962", "#C3C7D4"), OnAccent: pick("#1A1626", "#FFFFFF"),
		Selection: pick("#2F2A4A", "#EAE3FF"), Surface: pick("#232433", "#F2F3F7"),
		Added: pick("#172E20", "#E4F8E8"), AddedWord: pick("#265B39", "#ABEBBA"),
		Removed: pick("#361C23", "#FFEBEC"), RemovedWord: pick("#6E2B38", "#FFBFC4"),
	}
	if profile == colorprofile.ANSI256 { // The nearest of its colours to a quiet tint is a loud one.
		c.Selection, c.Surface = pick("237", "189"), pick("235", "255")
		c.Added, c.AddedWord, c.Removed, c.RemovedWord = pick("235", "194"), pick("22", "157"), pick("235", "224"), pick("52", "217")
	}
	if profile == colorprofile.ANSI { // Sixteen colours have no tints, so marks do the work of shading.
		c = Colors{
			Accent: pick("13", "5"), Glow: pick("13", "5"), Info: pick("14", "4"),
			Good: pick("10", "2"), Warning: pick("11", "3"), Error: pick("9", "1"), Muted: pick("7", "8"), Faint: pick("8", "7"),
		}
	}
	ink := func(c color.Color) lipgloss.Style { return lipgloss.NewStyle().Foreground(c) }
	t := &Theme{
		Dark: dark, Colorless: colorless, Colors: c, profile: profile,
		Bold: lipgloss.NewStyle().Bold(true), Heading: ink(c.Accent).Bold(true), Key: ink(c.Accent).Bold(true),
		Accent: ink(c.Accent), Glow: ink(c.Glow), Info: ink(c.Info), Muted: ink(c.Muted), Faint: ink(c.Faint),
		Good: ink(c.Good), Warning: ink(c.Warning), Error: ink(c.Error),
		Match: ink(c.Glow).Bold(true).Underline(true),
		Chip:  ink(c.OnAccent).Background(c.Accent).Bold(true),
	}
	if !t.Tinted() {
		t.Chip = ink(c.Accent).Reverse(true).Bold(true)
	}
	return t
}

// Tinted reports whether the terminal can show quiet backgrounds and subtle colours.
func (t *Theme) Tinted() bool { return t.profile > colorprofile.ANSI }

// After returns the theme that suits the terminal once it has sent msg, which is usually t itself.
func (t *Theme) After(msg tea.Msg) *Theme {
	dark, profile := t.Dark, t.profile
	switch msg := msg.(type) {
	case tea.BackgroundColorMsg:
		dark = msg.IsDark()
	case tea.ColorProfileMsg:
		profile = msg.Profile
	}
	if dark == t.Dark && profile == t.profile {
		return t
	}
	return build(dark, profile)
}

// Shade puts a background behind text that already has styles of its own.
func Shade(styled string, background color.Color) string {
	if background == nil {
		return styled
	}
	on := ansi.Style{}.BackgroundColor(background).String()
	return on + strings.ReplaceAll(styled, ansi.ResetStyle, ansi.ResetStyle+on) + ansi.ResetStyle
}

// Gradient draws a short word in bold, fading from the accent to the glow.
func (t *Theme) Gradient(word string) string {
	runes := []rune(word)
	var out strings.Builder
	for i, c := range lipgloss.Blend1D(len(runes), t.Colors.Accent, t.Colors.Glow) {
		out.WriteString(t.Bold.Foreground(c).Render(string(runes[i])))
	}
	return out.String()
}
