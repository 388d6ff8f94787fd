package review

import (
	"errors"
	"fmt"
	"time"

	"clawa/memory/store"
)

// ErrNothingToUndo says that no step is left.
var ErrNothingToUndo = errors.New("nothing to undo")

// ErrOvertaken says that undoing a step would overwrite later work. Skip passes over it.
var ErrOvertaken = errors.New("has changed since")

// A Step is something that the owner did and can undo.
type Step struct {
	ID    int64     `json:"-"`
	Label string    `json:"label"`
	Time  time.Time `json:"time"`
	Paths []string  `json:"paths"`
}

// Last returns the step that is next to be undone.
func (l *Ledger) Last() (s Step, err error) {
	err = l.db.QueryRow(`SELECT id, label, at FROM review_steps WHERE done ORDER BY id DESC LIMIT 1`).Scan(&s.ID, &s.Label, millis{&s.Time})
	if err != nil {
		if unlessNoRows(err) == nil {
			err = ErrNothingToUndo
		}
		return s, err
	}
	s.Paths, err = all(l.db, column[string], `SELECT DISTINCT path FROM review_effects WHERE step = ? ORDER BY path`, s.ID)
	return s, err
}

// Undo takes back the step that Last returned, if it is still the last and its
// files are still as it left them.
func (l *Ledger) Undo(last Step) error {
	return l.locked(func() error {
		s, err := l.step(`done`)
		if err != nil {
			return err
		}
		if s.id != last.ID {
			return fmt.Errorf("%q is no longer the last step; look again before undoing", last.Label)
		}
		d := l.draft()
		for _, e := range s.effects {
			now := d.at(e.cell)
			if now.was.Version != e.now.Version {
				d.fail(&store.FileError{Path: e.path, Err: fmt.Errorf("%w %q, so undoing that would lose work", ErrOvertaken, s.label)})
			}
			// A mode that the step left alone may have been tightened since.
			if e.was.mode == e.now.mode && now.was.Exists() {
				e.was.mode = now.was.mode
			}
			now.now = e.was
		}
		return d.run(step{label: "undo " + s.label, undoes: s.id})
	})
}

// Skip gives up undoing a step, so that the one before it is next.
func (l *Ledger) Skip(last Step) error {
	return l.locked(func() error { return l.drop(last.ID) })
}
