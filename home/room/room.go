// Package room is the one door through which a gateway, Discord or a pulse gets
// a turn: it decides the tier, applies the limits, keeps the order, runs Pi and
// scans the reply.
package room

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"clawa/home"
	"clawa/home/bridge/tool"
	"clawa/home/pi"
	"clawa/home/room/roomlog"
	"clawa/home/trust"
)

// Turn is one message from one room.
type Turn struct {
	Key, Sender string
	Pulse       *trust.Room // In place of Key and Sender, with its reviewed grants.

	Message      string
	Images       []pi.Image
	Instructions string // Added to the prompt.

	// Context gives what was said in the room lately, and Tools the gateway's own
	// tools, of which the room gets those that its tier allows. Neither may reach
	// further back than since. Both may be nil.
	Context func(since time.Time) string
	Tools   func(room trust.Room, since time.Time) []tool.Tool
}

// Reply is the model's last message, fit to be posted in Room.
type Reply struct {
	Text string     `json:"reply"`
	Room trust.Room `json:"room"`
}

// Admit is intake: it returns the room that a key and sender get. For T5 it
// records the knock, and the error wraps home.ErrRefused.
func Admit(h *home.Home, key, sender string) (trust.Room, error) {
	room, err := decide(h, func() trust.Room { return Peek(h, key, sender) })
	if err != nil {
		_ = roomlog.Knock(h, key, sender) // The refusal stands whether or not it is recorded.
	}
	return room, err
}

// decide refuses every room while the state cannot be read.
func decide(h *home.Home, by func() trust.Room) (trust.Room, error) {
	_, err := h.Ledger() // This may be the first command to write in the home.
	room := by()
	if err != nil {
		room = trust.Refused(room.Key, room.Sender, "the state cannot be read: "+err.Error())
	}
	if !room.Tier.Heard() {
		return room, fmt.Errorf("%w: the room is T5: %s", home.ErrRefused, room.Reason)
	}
	return room, nil
}

// Ask runs a turn and waits for the reply. Turns in one room run in the order in
// which they arrive, whichever process they come from.
func Ask(ctx context.Context, h *home.Home, t Turn) (Reply, error) {
	if t.Pulse == nil {
		return enter(ctx, h, t, func() (trust.Room, error) { return Admit(h, t.Key, t.Sender) })
	}
	if !t.Pulse.IsPulse() {
		return Reply{}, fmt.Errorf("%w: %s is not a pulse's room", home.ErrRefused, t.Pulse.Key)
	}
	return enter(ctx, h, t, func() (trust.Room, error) {
		return decide(h, func() trust.Room { return h.Settings().Confirm(*t.Pulse) })
	})
}

// Specialist runs a T1 turn for the acting specialist, in a session kept for
// messages from the rest of the crew. Only a T1 turn may call it.
func Specialist(ctx context.Context, h *home.Home, from, message string) (Reply, error) {
	t := Turn{Message: message, Instructions: fmt.Sprintf("This conversation is with %q, another Clawa of this home. Your last message is returned to it.", from)}
	return enter(ctx, h, t, func() (trust.Room, error) { return trust.Terminal(), nil })
}

// Since returns how far back a room's history may reach.
func Since(h *home.Home, room trust.Room) time.Time { return roomlog.Next(h, room).Since }

// Outgoing masks the secrets in text that is about to leave for a room below
// T1. No setting turns it off.
func Outgoing(h *home.Home, text string) string { return h.Scanner().Mask(text) }

func enter(ctx context.Context, h *home.Home, t Turn, admit func() (trust.Room, error)) (Reply, error) {
	room, err := admit()
	if err != nil {
		return Reply{Room: room}, err
	}
	if len(t.Message) > room.Tier.Limits().MessageBytes {
		return Reply{Room: room}, tooBig(room.Tier)
	}
	if strings.TrimSpace(t.Message) == "" && len(t.Images) == 0 {
		return Reply{Room: room}, errors.New("the message is empty")
	}
	leave, err := waitForTurn(ctx, h, room)
	if err != nil {
		return Reply{Room: room}, err
	}
	defer leave()
	// A turn that loses access halfway starts again in a new session, unless it
	// may already have done something.
	for attempt := 1; ; attempt++ {
		r := run{home: h, turn: t, admit: admit}
		reply, err := r.once(ctx)
		if !errors.Is(err, roomlog.ErrUnshared) || r.acted || attempt == maxAttempts {
			return reply, err
		}
	}
}

const maxAttempts = 3
