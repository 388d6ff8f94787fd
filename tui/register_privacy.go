package tui

import (
	tea "charm.land/bubbletea/v2"

	"clawa/tui/action"
	"clawa/tui/privacy"
	"clawa/tui/screen"
)

func init() {
	moreGlobals = append(moreGlobals, func(env *screen.Env) action.Action {
		return action.Action{Title: "See what providers were sent", Run: func() tea.Cmd { return privacy.SentFiles(env) }}
	}, func(env *screen.Env) action.Action {
		return action.Action{Title: "Forget a text everywhere", Run: func() tea.Cmd { return privacy.AskForget(env) }}
	})
}
