package tui

import (
	tea "charm.land/bubbletea/v2"

	"clawa/tui/action"
	"clawa/tui/ui"
)

const hintGap = "  "

// footer shows as many of the screen's keys as fit, and always the way to the rest.
func (m *Model) footer() string {
	t := m.env.Theme
	m.hints = m.hints[:0]
	right := m.status.task(t)
	if len(m.dialogs) > 0 {
		return ui.Right(right+" ", m.size.W)
	}
	actions := m.available()
	if help, ok := action.Find(actions, "f1"); ok && right == "" {
		right = ui.Hint(t, help.Keys[0], "help")
		m.hints = append(m.hints, hotspot{m.size.W - ui.Width(right) - 1, ui.Width(right), m.help})
	}
	line, room := " ", m.size.W-ui.Width(right)-2
	for _, a := range actions {
		if a.Hint == "" || a.Off != "" || len(a.Keys) == 0 {
			continue
		}
		hint := ui.Hint(t, action.Label(a.Keys[0]), a.Hint)
		at, width := ui.Width(line), ui.Width(hint)
		if at+width+len(hintGap) > room {
			break
		}
		if a.Run != nil {
			m.hints = append(m.hints, hotspot{at, width, func() tea.Cmd { return m.run(a) }})
		}
		line += hint + hintGap
	}
	return ui.Spread(line, right+" ", m.size.W)
}
