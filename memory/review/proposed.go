package review

// Proposed returns the part of the queue that proposals make up. Unlike Queue it
// writes nothing, and looks at no other file.
func (l *Ledger) Proposed() ([]Item, error) {
	items, _, err := l.proposals()
	return items, err
}
