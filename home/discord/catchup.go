package discord

import (
	"context"
	"slices"
	"time"

	"clawa/home"
	"clawa/home/trust"
)

// Rooms returns the keys of the Discord rooms that are admitted.
func Rooms(h *home.Home) (keys []string) {
	list := h.Settings().Trust
	for _, entry := range list {
		if key := trust.Canonical(entry.Key); isDiscord(key) && list.TierOf(key).Heard() {
			keys = append(keys, key)
		}
	}
	return keys
}

// FollowList notes from when each listed Discord room counts, and forgets rooms
// that are no longer listed: what was said while a room was T5 is never fetched.
// Nor is what was said while the bot was switched off. It writes only on a change.
func FollowList(h *home.Home, botOn bool) error {
	db, err := h.State()
	if err != nil {
		return err
	}
	known, err := archive{db}.strings(`SELECT room FROM discord_cursors`)
	if err != nil {
		return err
	}
	var listed []string
	if botOn {
		listed = Rooms(h)
	}
	for _, room := range listed {
		if !slices.Contains(known, room) {
			if _, err := db.Exec(`INSERT OR IGNORE INTO discord_cursors VALUES (?, ?)`, room, snowflake(time.Now())); err != nil {
				return err
			}
		}
	}
	for _, room := range known {
		if !slices.Contains(listed, room) {
			if _, err := db.Exec(`DELETE FROM discord_cursors WHERE room = ?`, room); err != nil {
				return err
			}
		}
	}
	return nil
}

// catchUp takes in what the listed rooms said while we were away. Live events
// wait meanwhile, so that each room's messages stay in order.
func (b *Bot) catchUp(ctx context.Context) error {
	rooms, err := b.archive.strings(`SELECT room FROM discord_cursors`)
	if err != nil {
		return err
	}
	for _, room := range rooms {
		if err := b.catchUpRoom(ctx, room); refused(err) {
			b.Log.Warn("cannot catch up", "room", room, "error", err)
		} else if err != nil {
			return err
		}
	}
	return nil
}

func (b *Bot) catchUpRoom(ctx context.Context, room string) error {
	var seen int64
	if err := b.archive.QueryRow(`SELECT seen FROM discord_cursors WHERE room = ?`, room).Scan(&seen); err != nil {
		return err
	}
	channel, err := b.client.channelOf(ctx, room)
	if err != nil {
		return err
	}
	missed, err := b.client.since(ctx, channel, seen)
	if err != nil {
		return err
	}
	for _, m := range missed {
		if err := b.intake(ctx, m); err != nil {
			return err
		}
	}
	return nil
}
