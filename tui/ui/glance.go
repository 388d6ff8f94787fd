package ui

import (
	"errors"
	"time"
)

const (
	// GlanceTime is how long something must have been on screen before a key may
	// decide it. A key that comes sooner was meant for what stood there before.
	GlanceTime = 300 * time.Millisecond
	// keyRepeat is longer than the gaps of a key that is held down.
	keyRepeat = 150 * time.Millisecond
)

var errUnseen = errors.New("that had only just appeared, so nothing was done: look, and press again")

// Glance keeps a key that is held, doubled or typed ahead from deciding what
// nobody has seen. The zero Glance has drawn nothing.
type Glance[T comparable] struct {
	drawn T
	ready time.Time
}

// Draw notes what is on the screen. It is for View.
func (g *Glance[T]) Draw(what T) {
	if what != g.drawn || g.ready.IsZero() {
		g.drawn, g.ready = what, time.Now().Add(GlanceTime)
	}
}

// Check returns an error unless what has been on the screen for a moment.
func (g *Glance[T]) Check(what T) error {
	now := time.Now()
	if what == g.drawn && !g.ready.IsZero() && !now.Before(g.ready) {
		return nil
	}
	if released := now.Add(keyRepeat); released.After(g.ready) {
		g.ready = released
	}
	return errUnseen
}
