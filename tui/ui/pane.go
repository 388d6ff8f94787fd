package ui

import (
	"strings"

	"clawa/tui/theme"
)

// Where a pane's content starts, from its corner.
const (
	PaneLeft = 2
	PaneTop  = 1
)

// Pane is a titled frame.
type Pane struct {
	Title   string // Top left; plain text.
	Note    string // Top right; may be styled. Dropped when there is no room.
	Foot    string // Bottom right; may be styled.
	Focused bool
	Scroll  Position // Draws a thumb on the right edge when not everything fits.
}

// Position says which of some lines are in view.
type Position struct{ Top, Total int }

// Inner returns the room inside a pane of size.
func Inner(size Size) Size { return Size{max(size.W-2*PaneLeft, 0), max(size.H-2*PaneTop, 0)} }

// Render frames lines in a block of exactly size.
func (p Pane) Render(t *theme.Theme, size Size, lines []string) []string {
	inner := Inner(size)
	if inner.W == 0 || inner.H == 0 {
		return Block(lines, size)
	}
	edge, title := t.Faint, t.Muted.Bold(true)
	if p.Focused {
		edge, title = t.Accent, t.Heading
	}
	border := func(left, label, note, right string) string {
		label, note = padded(Clip(label, size.W-5)), padded(note)
		if Width(label)+Width(note) > size.W-4 {
			note = ""
		}
		fill := strings.Repeat("─", max(size.W-4-Width(label)-Width(note), 0))
		return Fit(edge.Render(left+"─")+label+edge.Render(fill)+note+edge.Render("─"+right), size.W)
	}
	name := p.Title
	if p.Focused && t.Colorless && name != "" {
		name = "[" + name + "]"
	}
	if name != "" {
		name = title.Render(Clip(name, size.W-6))
	}
	side, thumb := edge.Render("│"), t.Muted.Render("┃")
	if p.Focused {
		thumb = edge.Render("┃")
	}
	from, to := p.Scroll.thumb(inner.H)
	out := make([]string, 0, size.H)
	out = append(out, border("╭", name, p.Note, "╮"))
	for i, line := range Block(lines, inner) {
		right := side
		if i >= from && i < to {
			right = thumb
		}
		out = append(out, side+" "+line+" "+right)
	}
	return append(out, border("╰", "", p.Foot, "╯"))
}

func padded(s string) string {
	if s == "" {
		return ""
	}
	return " " + s + " "
}

func (p Position) thumb(height int) (from, to int) {
	if p.Total <= height {
		return 0, 0
	}
	length := max(height*height/p.Total, 1)
	from = (height - length) * min(p.Top, p.Total-height) / (p.Total - height)
	return from, from + length
}
