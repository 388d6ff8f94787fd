package tui

import (
	"slices"
	"strconv"

	tea "charm.land/bubbletea/v2"

	"clawa/tui/action"
	"clawa/tui/jobs"
	"clawa/tui/privacy"
	"clawa/tui/review"
)

// globals are the actions of every screen. A screen's own key comes first.
func (m *Model) globals() action.Group {
	env := m.env
	actions := []action.Action{
		{Keys: action.Keys("/"), Hint: "search", Title: "Search documents, pages, notes and conversations", Run: func() tea.Cmd { return m.search.Open(env) }},
		{Keys: action.Keys("ctrl+k"), Hint: "go to", Title: "Find any file or action", Run: m.palette},
		review.UndoAction(env),
		{Keys: action.Keys("?", "f1"), Title: "Show the keys", Run: m.help},
		{Keys: action.Keys("q", "ctrl+c"), Hint: "quit", Title: "Quit", Run: m.quit},
		{Keys: action.Keys("ctrl+t"), Title: "Take the tour", Run: m.tour},
		{Keys: action.Keys("ctrl+r"), Title: "Read the whole home again", Run: m.reload},
		{Title: "Remember a conversation", Run: func() tea.Cmd { return jobs.Choose(env) }},
		{Title: "See what is being remembered", Run: func() tea.Cmd { return jobs.Show(env, "") }},
		{Title: "See the history of a file, or bring back a deleted one", Run: func() tea.Cmd { return review.PickHistory(env) }},
		{Title: "See what providers were sent", Run: func() tea.Cmd { return privacy.SentFiles(env) }},
		{Title: "Forget a text everywhere", Run: func() tea.Cmd { return privacy.AskForget(env) }},
	}
	for _, id := range m.ids {
		actions = append(actions, action.Action{
			Keys: action.Keys(strconv.Itoa(int(id))), Title: "Go to " + id.String(),
			Run: func() tea.Cmd { return m.Show(id, nil) },
		})
	}
	return action.Group{Name: "Everywhere", Actions: actions}
}

// whileTyping keeps the keys of g that are not text, and that the editor leaves alone.
func whileTyping(g action.Group) action.Group {
	var kept []action.Action
	for _, a := range g.Actions {
		a.Keys = slices.DeleteFunc(a.Keys, func(key string) bool { return key != "f1" && key != "ctrl+k" })
		if len(a.Keys) > 0 {
			kept = append(kept, a)
		}
	}
	return action.Group{Name: g.Name, Actions: kept}
}

// available returns what a key can do now: the screen's actions, and then those of every screen.
func (m *Model) available() []action.Action {
	groups, globals := m.current().Actions(), m.globals()
	if action.Typing(groups) {
		globals = whileTyping(globals)
	}
	return action.Active(append(groups, globals))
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
