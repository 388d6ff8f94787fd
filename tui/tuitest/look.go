package tuitest

import (
	"time"

	"clawa/tui/ui"
)

// Look pauses as an owner does before deciding what the screen shows; see ui.Glance.
func (term *Terminal) Look() {
	term.Send(nil) // Taken only once the last key has been drawn.
	time.Sleep(ui.GlanceTime)
}
