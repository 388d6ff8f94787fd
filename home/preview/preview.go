// Package preview shows a call before it is made: at once, as its parts, or as
// the exact request that a dry run of Pi would send. It writes nothing.
package preview

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"clawa/home"
	"clawa/home/discord"
	"clawa/home/prompt"
	"clawa/home/pulse"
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

	notes []string // What else decides whether and how the turn is made.
}

// enter finds the target's room. With a sender the key is a gateway's claim, so
// it can be neither the terminal nor a pulse.
func (t Target) enter(h *home.Home, message string) (entrance, error) {
	if t.Key == "" || t.Key == trust.TerminalKey && t.Sender == "" {
		return entrance{home: h, room: trust.Terminal()}, nil
	}
	if t.IsPulse() {
		p, err := pulse.Find(h, t.Key)
		if err == nil {
			h, err = h.As(p.Clawa.ID)
		}
		if err != nil {
			return entrance{}, err
		}
		e := entrance{h, p.Room(), p.Turn(h, time.Now()), []string{"The task states the time at which the pulse starts."}}
		if err := p.Runnable(h); err != nil {
			e.notes = append(e.notes, "The pulse does not run as it stands ("+err.Error()+").")
		}
		return e, nil
	}
	sender := cmp.Or(t.Sender, owner(h, t.Key), Anyone)
	e := entrance{home: h, room: room.Peek(h, t.Key, sender), turn: room.Turn{Key: t.Key, Sender: sender, Message: message}}
	if turn, ok := discord.Draft(h, t.Key, sender, message); ok && e.room.Tier.Heard() {
		e.turn, e.notes = turn, []string{"This is the Discord bot's turn. Its message also brings the sender's name, any attachments, and what was said there lately."}
	}
	return e, nil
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
	req := prompt.Request{
		Room: room.Equipped(e.home, e.room, e.turn), Instructions: e.turn.Instructions,
		Session: t.Session, Overlay: opts.Overlay, Reveal: opts.Reveal,
	}
	if t.IsPulse() {
		req.Task = e.turn.Message
	}
	call, err := prompt.Assemble(e.home, req)
	if err == nil {
		call.Unknown = append(call.Unknown, e.notes...)
	}
	return call, err
}
