package tui

import (
	tea "charm.land/bubbletea/v2"

	"clawa/tui/action"
	"clawa/tui/review"
	"clawa/tui/screen"
)

func init() {
	makers[screen.Review] = func(env *screen.Env) screen.Screen { return review.New(env) }
	moreGlobals = append(moreGlobals, review.UndoAction, func(env *screen.Env) action.Action {
		return action.Action{Title: "See the history of a file, or bring back a deleted one", Run: func() tea.Cmd { return review.PickHistory(env) }}
	})
}
