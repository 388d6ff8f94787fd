package dialog

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"clawa/tui/theme"
	"clawa/tui/ui"
)

const readerWidth = 96

// Reader shows a text until it is closed.
type Reader struct {
	Title, Body string
	Layout      func(width int) string // Makes the Body, if that depends on the room.

	body passage
}

// Update implements screen.Dialog.
func (r *Reader) Update(msg tea.Msg) (tea.Cmd, bool) {
	r.body.scroll.Update(msg)
	key, ok := msg.(tea.KeyPressMsg)
	return nil, ok && slices.Contains([]string{"esc", "enter", "q", "?", "f1"}, key.String())
}

// View implements screen.Dialog.
func (r *Reader) View(t *theme.Theme, room ui.Size) []string {
	inner := Room(room, readerWidth)
	if r.Layout != nil && inner.W != r.body.width {
		r.Body = r.Layout(inner.W)
	}
	lines := r.body.window(r.Body, inner)
	pane := ui.Pane{Title: r.Title, Foot: ui.Hint(t, "esc", "close"), Focused: true, Scroll: r.body.scroll.Position()}
	if pane.Scroll.Total > len(lines) {
		pane.Foot = ui.Hint(t, "↑↓", "scroll") + "  " + pane.Foot
	}
	width := min(max(r.body.widest, ui.Width(r.Title)+4, 36), inner.W)
	return pane.Render(t, ui.Size{W: width + 2*ui.PaneLeft, H: len(lines) + 2*ui.PaneTop}, lines)
}

// passage is a dialog's text, wrapped once for each width.
type passage struct {
	scroll        ui.Scroller
	text          string
	width, widest int
	lines         []string
}

func (p *passage) window(text string, size ui.Size) []string {
	if text == "" {
		return nil
	}
	if text != p.text || size.W != p.width {
		p.text, p.width, p.widest, p.lines = text, size.W, 0, ui.Wrap(text, size.W)
		for _, line := range p.lines {
			p.widest = max(p.widest, ui.Width(line))
		}
	}
	return slices.Clone(p.scroll.Window(p.lines, size.H))
}
