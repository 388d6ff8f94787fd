package preview

import (
	"clawa/home"
	"clawa/home/trust"
)

// Room returns the target's room, and the home as the Clawa that would answer there.
func (t Target) Room(h *home.Home) (trust.Room, *home.Home, error) {
	e, err := t.enter(h, "")
	return e.room, e.home, err
}
