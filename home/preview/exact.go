package preview

import (
	"context"

	"clawa/home"
	"clawa/home/pi"
	"clawa/home/room"
	"clawa/home/room/roomlog"
	"clawa/home/trust"
	"clawa/memory/scan"
)

// Request is what a provider would be sent.
type Request struct {
	Room    trust.Room `json:"room"`
	Model   pi.Model   `json:"model"`
	Body    string     `json:"body"`           // Byte for byte, but for the secrets that are hidden.
	Secrets int        `json:"secrets_hidden"` // How many those are. The provider would get them.
	Notes   []string   `json:"notes"`          // Each way in which the real request could differ.

	exact   string
	session string
	scanner *scan.Scanner // Nil once revealed.
}

// Exact runs Pi dry, and returns the request that a message would cause. A
// pulse brings its own message.
func Exact(ctx context.Context, h *home.Home, t Target, message string) (*Request, error) {
	e, err := t.enter(h, message)
	if err != nil {
		return nil, err
	}
	r := &Request{Room: e.room, session: t.Session, scanner: h.Scanner()}
	if r.session == "" {
		if r.session, err = roomlog.Continued(e.home, e.room); err != nil {
			return nil, err
		}
	}
	var wire *pi.Wire
	if e.room.Tier == trust.T1 && e.room.Key == trust.TerminalKey {
		wire, err = pi.DryRun(ctx, e.home, pi.Turn{Room: e.room, Message: message, Session: r.session})
	} else {
		wire, err = room.DryRun(ctx, e.home, e.room, e.turn, r.session)
	}
	if err != nil {
		return nil, err
	}
	r.exact, r.Model, r.Notes = wire.Body, wire.Model, append(append([]string{}, wire.Notes...), e.notes...)
	r.Body, r.Secrets = hideSecrets(r.scanner, wire.Body)
	return r, nil
}

// Size is the length in bytes of the body that would be sent.
func (r *Request) Size() int { return len(r.exact) }

// Revealed returns the request with its secrets showing.
func (r Request) Revealed() *Request {
	r.Body, r.Secrets, r.scanner = r.exact, 0, nil
	return &r
}
