// Package preview shows a call before it is made: at once, as its parts, or as
// the exact request that a dry run of Pi would send. It writes nothing.
package preview

import (
	"cmp"
	"slices"
	"strings"

	"clawa/home"
	"clawa/home/prompt"
	"clawa/home/room"
	"clawa/home/trust"
)

// Anyone is the sender of a room that has no owner, unless one is named.
const Anyone = "someone"

// Target says which call to show. The zero Target is the terminal's next.
type Target struct {
	Key     string // A room's; blank for the terminal.
	Sender  string // Blank for the room's owner, or Anyone.
	Session string // Pi's session file; blank for the one that the room would continue.
}

// IsPulse reports whether the target is a pulse's own call.
func (t Target) IsPulse() bool { return t.Sender == "" && strings.HasPrefix(t.Key, "pulse:") }

// An entrance is how a turn would come in.
type entrance struct {
	home *home.Home
	room trust.Room
	turn room.Turn // Unused at the terminal, whose turns are typed into Pi.
}

// enter finds the target's room. With a sender the key is a gateway's claim, so
// it can be neither the terminal nor a pulse.
func (t Target) enter(h *home.Home, message string) (entrance, error) {
	if t.Key == "" || t.Key == trust.TerminalKey && t.Sender == "" {
		return entrance{home: h, room: trust.Terminal()}, nil
	}
	sender := cmp.Or(t.Sender, owner(h, t.Key), Anyone)
	return entrance{h, room.Peek(h, t.Key, sender), room.Turn{Key: t.Key, Sender: sender, Message: message}}, nil
}

func owner(h *home.Home, key string) string {
	settings := h.Settings()
	for _, entry := range slices.Concat(settings.Trust, settings.Waiting) {
		if trust.Canonical(entry.Key) == trust.Canonical(key) {
			return entry.Owner
		}
	}
	return ""
}

// Options change what Call shows.
type Options struct {
	Overlay map[string]string // At T1, texts to use in place of these files.
	Reveal  bool              // Show the secrets that would be sent.
}

// Call returns the target's next call, without starting Pi.
func Call(h *home.Home, t Target, opts Options) (*prompt.Call, error) {
	e, err := t.enter(h, "")
	if err != nil {
		return nil, err
	}
	return prompt.Assemble(e.home, prompt.Request{
		Room: e.room, Instructions: e.turn.Instructions, Session: t.Session, Overlay: opts.Overlay, Reveal: opts.Reveal,
	})
}
