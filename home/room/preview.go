package room

import (
	"context"

	"clawa/home"
	"clawa/home/pi"
	"clawa/home/room/roomlog"
	"clawa/home/trust"
)

// Peek returns the room that Admit would give a key and sender, and writes nothing.
func Peek(h *home.Home, key, sender string) trust.Room {
	room := h.Settings().Decide(key, sender)
	if err := trust.CheckSender(sender); err != nil && room.Tier.Heard() {
		return trust.Refused(key, sender, err.Error())
	}
	return room
}

// DryRun returns the first request that Ask would make for a turn in a room,
// continuing a session if one is given. It writes nothing.
func DryRun(ctx context.Context, h *home.Home, room trust.Room, t Turn, session string) (*pi.Wire, error) {
	if room.Tier.Heard() && len(t.Message) > room.Tier.Limits().MessageBytes {
		return nil, tooBig(room.Tier)
	}
	r := run{home: h, turn: t, room: room, session: roomlog.Next(h, room)}
	turn := r.piTurn()
	turn.Session = session
	return pi.DryRun(ctx, h, turn)
}
