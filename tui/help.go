package tui

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"clawa/tui/action"
	"clawa/tui/dialog"
	"clawa/tui/ui"
)

func (m *Model) help() tea.Cmd {
	t := m.env.Theme
	groups := slices.DeleteFunc(m.current().Actions(), func(g action.Group) bool { return g.Idle })
	groups = append(groups, m.globals(), movement())
	column := 0
	for _, a := range action.Active(groups) {
		column = max(column, ui.Width(keyList(a)))
	}
	var lines []string
	for _, g := range groups {
		lines = append(lines, "", t.Bold.Render(g.Name))
		for _, a := range g.Actions {
			switch keys := ui.Fit(keyList(a), column+2); {
			case len(a.Keys) == 0:
			case a.Off != "":
				lines = append(lines, "  "+t.Muted.Render(keys+a.Title))
			default:
				lines = append(lines, "  "+t.Key.Render(keys)+a.Title)
			}
		}
	}
	return m.Ask(&dialog.Reader{Title: "Keys", Body: strings.Join(lines[1:], "\n")})
}

func keyList(a action.Action) string {
	labels := make([]string, len(a.Keys))
	for i, key := range a.Keys {
		labels[i] = action.Label(key)
	}
	return strings.Join(labels, " ")
}
