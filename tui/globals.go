package tui

import (
	"strconv"

	tea "charm.land/bubbletea/v2"

	"clawa/tui/action"
	"clawa/tui/screen"
)

var moreGlobals []func(*screen.Env) action.Action

// globals are the actions of every screen. A screen's own key comes first.
func (m *Model) globals() action.Group {
	var actions []action.Action
	for _, more := range moreGlobals {
		actions = append(actions, more(m.env))
	}
	actions = append(actions,
		action.Action{Keys: action.Keys("ctrl+k"), Hint: "go to", Title: "Find any file or action", Run: m.palette},
		action.Action{Keys: action.Keys("?", "f1"), Title: "Show the keys", Run: m.help},
		action.Action{Keys: action.Keys("q", "ctrl+c"), Hint: "quit", Title: "Quit", Run: m.quit},
		action.Action{Keys: action.Keys("ctrl+t"), Title: "Take the tour", Run: m.tour},
		action.Action{Keys: action.Keys("ctrl+r"), Title: "Read the whole home again", Run: m.reload},
	)
	for _, id := range m.ids {
		actions = append(actions, action.Action{
			Keys: action.Keys(strconv.Itoa(int(id))), Title: "Go to " + id.String(),
			Run: func() tea.Cmd { return m.Show(id, nil) },
		})
	}
	return action.Group{Name: "Everywhere", Actions: actions}
}

// movement describes the keys that ui.Motion gives every list and text.
func movement() action.Group {
	return action.Group{Name: "Moving", Actions: []action.Action{
		{Keys: action.Keys("up", "down", "k", "j"), Title: "A line up or down; the wheel too"},
		{Keys: action.Keys("ctrl+u", "ctrl+d"), Title: "Half a page up or down"},
		{Keys: action.Keys("pgup", "pgdown"), Title: "A page up or down"},
		{Keys: action.Keys("home", "end", "g", "G"), Title: "To the top or the bottom"},
	}}
}
