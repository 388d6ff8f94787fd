package screen

// ViewAs asks the Next call screen for the call that a room and sender would get.
type ViewAs struct{ Key, Sender string }
