package discord

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/bwmarrin/discordgo"

	"clawa/home"
	"clawa/home/room"
	"clawa/memory"
)

// intake decides on one message: restrictions and the mention policy first, then
// trust. The text of a message that either turns away is not kept anywhere.
func (b *Bot) intake(ctx context.Context, m wireMessage) error {
	if !m.spoken() {
		return nil
	}
	key, err := b.roomOf(ctx, m)
	if refused(err) {
		return nil
	} else if err != nil {
		return err
	}
	status, err := b.judge(key, m)
	if err != nil {
		return err
	} else if status == "" {
		// Or a later change of the settings would let it in while catching up.
		_, err := b.archive.Exec(advanceCursor, m.number(), key)
		return err
	}
	return b.accept(ctx, m.number(), message{
		id: m.ID, room: key, channel: m.Channel, authorID: m.Author.ID, author: clean(cmp.Or(m.Author.Name, m.Author.Username)),
		text: b.textOf(m), replyTo: m.Referenced.ID, extras: len(m.Attachments)+len(m.Forwards) > 0, status: status, at: time.Now(),
	})
}

const advanceCursor = `UPDATE discord_cursors SET seen = max(seen, ?) WHERE room = ?`

// judge returns the status that a message is stored with, or "" to turn it away.
func (b *Bot) judge(key string, m wireMessage) (status string, err error) {
	c, direct := b.Config, isDirect(key)
	allows := func(list []string, id string) bool { return len(list) == 0 || slices.Contains(list, id) }
	if !allows(c.Users, m.Author.ID) || !direct && (slices.Contains(c.excluded, m.Channel) || !allows(c.Channels, m.Channel)) {
		return "", nil
	}
	h := b.Home.Reload()
	if !direct && c.Policy == "mentions" && !b.addressed(m) {
		if h.Settings().Decide(key, m.Author.ID).Tier.Heard() {
			return overheard, nil
		}
		return "", nil
	}
	admitted, err := room.Admit(h, key, m.Author.ID)
	if errors.Is(err, home.ErrRefused) {
		b.Log.Info("refused", "room", key, "sender", m.Author.ID, "reason", admitted.Reason)
		return "", nil
	}
	return waiting, err
}

// accept stores a message and moves its room's cursor past it, both or neither.
func (b *Bot) accept(ctx context.Context, number int64, m message) error {
	full := false
	err := b.archive.Update(func(tx *sql.Tx) error {
		var queued int
		if err := tx.QueryRow(`SELECT count(*) FROM discord_messages WHERE status = ? AND room = ? AND id != ?`, waiting, m.room, m.id).Scan(&queued); err != nil {
			return err
		}
		if full = m.status == waiting && queued >= b.Config.queue; full {
			m.status = overheard
		}
		if _, err := tx.Exec(advanceCursor, number, m.room); err != nil {
			return err
		}
		return m.insert(tx)
	})
	switch {
	case err != nil:
		return err
	case full:
		b.workers.Go(func() { b.giveUp(ctx, m, "the room's queue is full") })
	case m.status == waiting:
		b.wake(ctx, m.room)
	}
	return nil
}

// roomOf keys a message by what Discord says its channel is. Only a one-to-one
// DM is direct.
func (b *Bot) roomOf(ctx context.Context, m wireMessage) (string, error) {
	kind, known := b.kinds[m.Channel]
	if m.Guild != "" {
		return "discord:channel:" + m.Channel, nil
	} else if !known {
		var channel struct{ Type int }
		if err := b.client.call(ctx, "GET", "channels/"+m.Channel, nil, &channel); err != nil {
			return "", err
		}
		kind, b.kinds[m.Channel] = channel.Type, channel.Type
	}
	switch discordgo.ChannelType(kind) {
	case discordgo.ChannelTypeDM:
		return "discord:direct:" + m.Author.ID, nil
	case discordgo.ChannelTypeGroupDM:
		return "discord:group:" + m.Channel, nil
	default:
		return "discord:channel:" + m.Channel, nil
	}
}

func isDiscord(room string) bool { return strings.HasPrefix(room, "discord:") }
func isDirect(room string) bool  { return strings.HasPrefix(room, "discord:direct:") }

// addressed reports whether a message mentions the bot, replies to it or uses an alias.
func (b *Bot) addressed(m wireMessage) bool {
	return m.Referenced.Author.ID == b.self ||
		slices.ContainsFunc(m.Mentions, func(u wireUser) bool { return u.ID == b.self }) ||
		slices.ContainsFunc(b.Config.aliases, func(alias string) bool {
			return words(alias) != words("") && strings.Contains(words(m.Content), words(alias))
		})
}

// words folds text and puts one space on each side of every word.
func words(text string) string {
	gap := func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N, unicode.M) }
	return " " + strings.Join(strings.FieldsFunc(memory.Fold(text), gap), " ") + " "
}

func (b *Bot) textOf(m wireMessage) string {
	return clean(strings.NewReplacer("<@"+b.self+">", "@you", "<@!"+b.self+">", "@you").Replace(m.Content))
}
