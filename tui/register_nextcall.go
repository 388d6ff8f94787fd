package tui

import (
	"clawa/tui/nextcall"
	"clawa/tui/screen"
)

func init() {
	makers[screen.NextCall] = func(env *screen.Env) screen.Screen { return nextcall.New(env) }
}
