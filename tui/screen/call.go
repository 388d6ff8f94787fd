package screen

import "clawa/home/trust"

// ViewCall asks the Next call screen for a call other than the terminal's as it
// stands. Escape goes back to that, and to the screen that asked.
type ViewCall struct {
	From ID // The screen that asks.

	Clawa   string     // An id; blank for the one acting.
	Room    trust.Room // Zero for the terminal.
	Message string     // The draft of the exact request, such as a pulse's body.

	Overlay map[string]string // Texts that stand in for these files,
	After   string            // and what would bring that about: "accepting HUMAN.md".
}
