package roomlog

import (
	"clawa/home"
	"clawa/home/pi"
	"clawa/home/trust"
)

// Continued returns the session that the next turn would continue, or "": at
// the terminal the latest chat, and elsewhere the room's own.
func Continued(h *home.Home, room trust.Room) (string, error) {
	if room.Key == trust.TerminalKey {
		return pi.Latest(h.Dir())
	}
	return Current(h, room), nil
}
