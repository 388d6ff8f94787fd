package tui

import (
	tea "charm.land/bubbletea/v2"

	"clawa/tui/action"
	"clawa/tui/screen"
	finder "clawa/tui/search"
)

func init() {
	moreGlobals = append(moreGlobals, func(env *screen.Env) action.Action {
		return action.Action{
			Keys: action.Keys("/"), Hint: "search", Title: "Search documents, pages, notes and conversations",
			Run: func() tea.Cmd { return finder.Open(env, "") },
		}
	})
}
