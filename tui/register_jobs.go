package tui

import (
	tea "charm.land/bubbletea/v2"

	"clawa/tui/action"
	"clawa/tui/jobs"
	"clawa/tui/screen"
)

func init() {
	moreGlobals = append(moreGlobals, func(env *screen.Env) action.Action {
		return action.Action{Title: "Remember a conversation", Run: func() tea.Cmd { return jobs.Choose(env) }}
	}, func(env *screen.Env) action.Action {
		return action.Action{Title: "See what is being remembered", Run: func() tea.Cmd { return jobs.Show(env, "") }}
	})
}
