package tui

import (
	"clawa/tui/crew"
	"clawa/tui/screen"
)

func init() { makers[screen.Crew] = func(env *screen.Env) screen.Screen { return crew.New(env) } }
