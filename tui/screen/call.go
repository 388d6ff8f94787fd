package screen

// ViewCall asks the Next call screen for a call other than the terminal's as it
// stands. Escape goes back to that, and to the screen that asked.
type ViewCall struct {
	From ID // The screen that asks.

	Clawa  string // An id; blank for the one acting.
	Key    string // A room's or a pulse's; blank for the terminal.
	Sender string // Blank for the room's owner, or anyone in a group.

	Overlay map[string]string // Texts that stand in for these files,
	After   string            // and what would bring that about: "accepting HUMAN.md".
}
