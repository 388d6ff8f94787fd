package tui

import (
	"clawa/tui/browse"
	"clawa/tui/screen"
)

func init() {
	makers[screen.Documents] = func(env *screen.Env) screen.Screen { return browse.NewDocuments(env) }
	makers[screen.Memory] = func(env *screen.Env) screen.Screen { return browse.NewMemory(env) }
}
