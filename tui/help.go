package tui

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"clawa/tui/action"
	"clawa/tui/dialog"
	"clawa/tui/theme"
	"clawa/tui/ui"
)

func (m *Model) help() tea.Cmd {
	groups := slices.DeleteFunc(m.current().Actions(), func(g action.Group) bool { return g.Idle })
	if globals := m.globals(); action.Typing(groups) {
		groups = append(groups, whileTyping(globals))
	} else {
		groups = append(groups, globals, movement())
	}
	t := m.env.Theme
	return m.Ask(&dialog.Reader{Title: "Keys", Layout: func(width int) string { return keyTable(t, groups, width) }})
}

func keyTable(t *theme.Theme, groups []action.Group, width int) string {
	column := 0
	for _, a := range action.Active(groups) {
		column = max(column, ui.Width(keyList(a)))
	}
	var lines []string
	for _, g := range groups {
		lines = append(lines, "", t.Bold.Render(g.Name))
		for _, a := range g.Actions {
			switch keys := ui.Fit("  "+keyList(a), column+4); {
			case len(a.Keys) == 0:
			case a.Off != "":
				lines = append(lines, ui.Hang(t.Muted.Render(keys), t.Muted.Render(a.Title), width)...)
			default:
				lines = append(lines, ui.Hang(t.Key.Render(keys), a.Title, width)...)
			}
		}
	}
	return strings.Join(lines[1:], "\n")
}

func keyList(a action.Action) string {
	labels := make([]string, len(a.Keys))
	for i, key := range a.Keys {
		labels[i] = action.Label(key)
	}
	return strings.Join(labels, " ")
}
