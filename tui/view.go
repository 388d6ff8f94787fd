package tui

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"clawa/tui/screen"
	"clawa/tui/ui"
)

const (
	headerLines  = 1
	footerLines  = 1
	dialogMargin = 2
)

// View implements tea.Model.
func (m *Model) View() tea.View {
	v := tea.View{AltScreen: true, MouseMode: tea.MouseModeCellMotion, WindowTitle: "clawa"}
	if m.size.W <= 0 || m.size.H <= 0 {
		return v
	}
	body := ui.Block(m.current().View(), m.env.Size)
	if len(m.dialogs) > 0 {
		body = m.withDialog(body)
	} else if pointed, ok := m.current().(screen.Pointed); ok {
		if c := pointed.Cursor(); c != nil {
			cursor := *c
			cursor.Y += headerLines
			v.Cursor = &cursor
		}
	}
	lines := slices.Concat([]string{m.header()}, body, []string{m.footer()})
	notice := m.status.lines(m.env.Theme, m.size.W)
	copy(lines[max(len(lines)-len(notice), headerLines):], notice)
	v.Content = strings.Join(lines[:min(len(lines), m.size.H)], "\n")
	return v
}

// withDialog dims the screen and draws the topmost dialog over it.
func (m *Model) withDialog(body []string) []string {
	room := m.env.Size
	if room.W >= ui.Narrow {
		room.W -= 2 * dialogMargin
	}
	top := m.dialogs[len(m.dialogs)-1]
	box := top.View(m.env.Theme, room)
	if len(box) == 0 {
		return body
	}
	size := ui.Size{W: min(ui.Width(box[0]), room.W), H: min(len(box), room.H)}
	x, y := (m.env.Size.W-size.W)/2, (room.H-size.H)/3
	margin := min(x, dialogMargin)          // Left clear, to keep the box's edge apart from those under it.
	if _, guiding := top.(*tour); guiding { // It points at the screen, so that must stay readable.
		x, y, margin = max(m.env.Size.W-size.W-dialogMargin, 0), max(room.H-size.H-1, 0), 0
	} else {
		// Without their colours, a picture's half blocks would be stripes.
		shade := strings.NewReplacer("▀", "░", "▄", "░")
		for i, line := range body {
			body[i] = m.env.Theme.Faint.Render(shade.Replace(ansi.Strip(line)))
		}
	}
	m.box = area{x, y + headerLines, size}
	gap := ui.Block(nil, ui.Size{W: margin, H: size.H})
	return ui.Over(body, ui.Beside(gap, ui.Block(box, size), gap), x-margin, y)
}
