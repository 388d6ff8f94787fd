package tui

import (
	"clawa/tui/overview"
	"clawa/tui/screen"
)

func init() { makers[screen.Home] = func(env *screen.Env) screen.Screen { return overview.New(env) } }
