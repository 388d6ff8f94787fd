package tui

import (
	"clawa/tui/rooms"
	"clawa/tui/screen"
)

func init() { makers[screen.Rooms] = func(env *screen.Env) screen.Screen { return rooms.New(env) } }
