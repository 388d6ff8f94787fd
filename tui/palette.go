package tui

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"clawa/home"
	"clawa/tui/action"
	"clawa/tui/dialog"
	"clawa/tui/screen"
)

// palette offers the documents, then what can be done here, then every other file.
func (m *Model) palette() tea.Cmd {
	documents := m.env.Home.Documents()
	items := make([]dialog.Item, 0, len(m.env.Files)+64)
	file := func(path string) {
		items = append(items, dialog.Item{Label: path, Run: func() tea.Cmd { return m.env.Open(screen.Open{Path: path}) }})
	}
	for _, path := range documents {
		file(path)
	}
	for _, a := range action.Active(append(m.current().Actions(), m.globals())) {
		if a.Run != nil && a.Off == "" && !slices.Contains(a.Keys, "ctrl+k") {
			items = append(items, dialog.Item{Label: a.Title, Detail: keyList(a), Run: a.Run})
		}
	}
	for _, f := range m.env.Files {
		if home.InVault(f.Path) || !slices.Contains(documents, f.Path) {
			file(f.Path)
		}
	}
	return m.Ask(dialog.NewPicker("Go to a file, or do something", items))
}
