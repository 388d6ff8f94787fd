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

// Equipped returns a room with the gateway's tools that a turn would bring it.
func Equipped(h *home.Home, room trust.Room, t Turn) trust.Room {
	if t.Tools == nil || !room.Tier.Heard() {
		return room
	}
	return dryTurn(h, room, t).Room
}

func dryTurn(h *home.Home, room trust.Room, t Turn) pi.Turn {
	r := run{home: h, turn: t, room: room, session: roomlog.Next(h, room)}
	return r.piTurn()
}

// DryRun returns the first request that Ask would make for a turn in a room,
// continuing a session if one is given. It writes nothing.
func DryRun(ctx context.Context, h *home.Home, room trust.Room, t Turn, session string) (*pi.Wire, error) {
	if room.Tier.Heard() && len(t.Message) > room.Tier.Limits().MessageBytes {
		return nil, tooBig(room.Tier)
	}
	turn := dryTurn(h, room, t)
	turn.Session = session
	return pi.DryRun(ctx, h, turn)
}
