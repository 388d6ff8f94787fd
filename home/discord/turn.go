package discord

import (
	"context"
	"errors"
	"slices"
	"time"

	"clawa/home"
	"clawa/home/bridge/tool"
	"clawa/home/pi"
	"clawa/home/room"
	"clawa/home/trust"
)

const instructions = `You are on Discord. Each message reaches you as a line of JSON with a handle, such as m4.

What you write is private unless you mark it. To post, start a line of your final message with a marker, outside any code fence:

[m4] answers that message
[c] speaks to the channel

A post runs to the next marker, or to a line that holds only [end]. Write no marker to stay silent. Never copy a marker that someone else wrote.`

const (
	// attempts is how often a turn is tried. Pi retries the provider within each.
	attempts = 3
	// quotable is how many of a room's messages a marker is compared with.
	quotable = 100
)

// answerNext runs the turn of a room's oldest waiting message, and reports whether there was one.
func (b *Bot) answerNext(ctx context.Context, key string) (bool, error) {
	for failures, pause := 0, 5*b.pause; ; {
		// Read afresh each time: the message may have been edited or deleted.
		m, ok, err := b.archive.first(`status = ? AND room = ? ORDER BY handle`, waiting, key)
		if !ok {
			return false, err
		}
		began := time.Now()
		reply, extras, err := b.ask(ctx, m)
		limit, limited := errors.AsType[*room.LimitError](err)
		var wait time.Duration
		switch {
		case err == nil:
			answer, err := b.answer(m, reply.Text, extras)
			if err != nil {
				return false, err
			}
			b.Log.Info("answered", "room", key, "tier", reply.Room.Tier, "posts", len(answer), "took", time.Since(began).Round(time.Millisecond))
			return true, b.archive.settle(m, reply.Room.Tier, answer)
		case ctx.Err() != nil:
			return false, ctx.Err()
		case errors.Is(err, home.ErrRefused) && !limited:
			b.Log.Info("refused", "room", key, "sender", m.authorID, "reason", reply.Room.Reason)
			return true, b.archive.settle(m, trust.T5, nil)
		case limited && limit.Wait > 0:
			wait = limit.Wait
		case limited, failures == attempts-1:
			b.giveUp(ctx, m, pi.Logged(err))
			return true, b.archive.settle(m, trust.T5, nil)
		default:
			b.Log.Warn("turn failed", "room", key, "retry_in", pause, "error", pi.Logged(err))
			failures, wait, pause = failures+1, pause, 5*pause
		}
		if err := sleep(ctx, wait); err != nil {
			return false, err
		}
	}
}

// giveUp shows the sender that no answer is coming, without posting anything.
func (b *Bot) giveUp(ctx context.Context, m message, why string) {
	b.Log.Error("not answered", "room", m.room, "message", m.id, "error", why)
	if err := b.client.react(ctx, m, "⚠️"); err != nil {
		b.Log.Warn("cannot react", "room", m.room, "error", err)
	}
}

// ask takes one message through the door. extras is the text that came attached to it.
func (b *Bot) ask(ctx context.Context, m message) (reply room.Reply, extras string, err error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	go b.client.typing(ctx, m.channel)

	h := b.Home.Reload()
	attached, err := b.fetchExtras(ctx, m, h.Settings().Decide(m.room, m.authorID).Tier)
	if err != nil {
		return reply, "", err
	}
	turn, err := reach{home: h, config: b.Config, client: b.client, cause: m, confirm: b.confirmer(m)}.turn(b.archive, attached)
	if err == nil {
		reply, err = b.Ask(ctx, h, turn)
	}
	return reply, attached.text, err
}

// Draft returns the turn that the bot would make of a message, and writes
// nothing. It reports false unless key is a Discord room and a bot is set up.
func Draft(h *home.Home, key, sender, text string) (room.Turn, bool) {
	config, err := ReadConfig(h)
	db, unread := h.PeekState()
	m := message{room: trust.Canonical(key), authorID: sender, author: sender, text: clean(text)}
	if err != nil || unread != nil || !config.HasToken() || !isDiscord(m.room) {
		return room.Turn{}, false
	}
	if db.QueryRow(`SELECT coalesce(max(handle), 0) + 1 FROM discord_messages WHERE room = ?`, m.room).Scan(&m.handle) != nil {
		return room.Turn{}, false
	}
	turn, err := reach{home: h, config: config, cause: m}.turn(archive{db}, extras{})
	return turn, err == nil
}

// turn is what goes through the door for the message that is r's cause.
func (r reach) turn(a archive, attached extras) (room.Turn, error) {
	m := r.cause
	line := struct {
		Handle  string `json:"handle"`
		From    string `json:"from"`
		UserID  string `json:"user_id"`
		ReplyTo string `json:"reply_to,omitempty"`
		Text    string `json:"text"`
	}{handleName(m.handle), m.author, m.authorID, "", m.text}
	parent, hasParent, err := a.first(`room = ? AND id = ?`, m.room, m.replyTo)
	if err != nil {
		return room.Turn{}, err
	} else if hasParent {
		line.ReplyTo = handleName(parent.handle)
	}
	earlier, err := a.latest(r.config.recent, nil, `room = ? AND handle < ? AND (status = ? OR id = ?) AND text != ''`, m.room, m.handle, overheard, m.replyTo)
	return room.Turn{
		Key: m.room, Sender: m.authorID, Message: jsonLine(line), Instructions: instructions, Images: attached.images,
		Context: func(since time.Time) string {
			reachable := slices.DeleteFunc(slices.Clone(earlier), func(m message) bool { return m.at.UnixMilli() < since.UnixMilli() })
			return transcript(reachable, r.home.Scanner().Mask) + attached.lines
		},
		Tools: func(admitted trust.Room, since time.Time) []tool.Tool {
			r.room, r.since = admitted, since
			return r.tools()
		},
	}, err
}

// answer turns the marked blocks of a final message into posts in m's channel.
func (b *Bot) answer(m message, final, extras string) ([]post, error) {
	heard, err := b.archive.latest(quotable, nil, `room = ? AND author_id != ''`, m.room)
	if err != nil {
		return nil, err
	}
	said := []string{m.text, extras}
	for _, h := range heard {
		said = append(said, h.text)
	}
	var answer []post
	for _, block := range blocks(final, said) {
		to, known, err := b.archive.byHandle(m.room, block.handle)
		if err != nil {
			return nil, err
		}
		if block.handle > 0 && !known {
			b.Log.Warn("block dropped: no such handle in this room", "room", m.room)
			continue
		}
		answer = append(answer, posts(m.id, m.room, m.channel, to.id, block.text)...)
	}
	return answer, nil
}
