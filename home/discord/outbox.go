package discord

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"github.com/bwmarrin/discordgo"

	"clawa/home/trust"
)

// A post is one Discord message that we mean to send.
type post struct {
	room, channel, replyTo, text string
	nonce                        string
	triedAt                      int64  // when a first attempt began, whose outcome is unknown
	status                       string // for the archive
	files                        []*discordgo.File
}

// posts splits text for one channel. The nonces follow from the cause and the
// text, so a turn that runs again after a crash does not repeat what it sent.
func posts(cause, room, channel, replyTo, text string) []post {
	var all []post
	for i, part := range split(text) {
		p := post{room: room, channel: channel, text: part, nonce: nonce(cause, channel, replyTo, i, text), status: done}
		if i == 0 {
			p.replyTo = replyTo
		}
		all = append(all, p)
	}
	return all
}

func nonce(of ...any) string {
	sum := sha256.Sum256(fmt.Appendln(nil, of...))
	return fmt.Sprintf("%x", sum[:12])
}

// settle ends a message's turn and queues its answer, both or neither.
func (a archive) settle(m message, tier trust.Tier, answer []post) error {
	return a.Update(func(tx *sql.Tx) error {
		for _, p := range answer {
			_, err := tx.Exec(`INSERT OR IGNORE INTO discord_outbox (nonce, room, channel, sender, tier, reply_to, text)
				VALUES (?, ?, ?, ?, ?, ?, ?)`, p.nonce, p.room, p.channel, m.authorID, int(tier), p.replyTo, p.text)
			if err != nil {
				return err
			}
		}
		_, err := tx.Exec(`UPDATE discord_messages SET status = ?1
			WHERE id = ?2 OR status = ?3 AND room = ?4 AND handle < ?5`, done, m.id, overheard, m.room, m.handle)
		return err
	})
}

// postNext sends a room's oldest queued post, and reports whether there was one.
func (b *Bot) postNext(ctx context.Context, room string) (bool, error) {
	p := post{room: room, status: done}
	var sender string
	var tier int
	err := b.archive.QueryRow(`SELECT nonce, channel, sender, tier, reply_to, text, tried_at FROM discord_outbox
		WHERE room = ? ORDER BY seq LIMIT 1`, room).Scan(&p.nonce, &p.channel, &sender, &tier, &p.replyTo, &p.text, &p.triedAt)
	if errors.Is(err, sql.ErrNoRows) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	if now := b.Home.Reload().Settings().Decide(room, sender); int(now.Tier) > tier {
		b.Log.Warn("reply dropped: the room lost trust while it waited", "room", room)
	} else {
		if _, err := b.archive.Exec(`UPDATE discord_outbox SET tried_at = ? WHERE nonce = ? AND tried_at = 0`, time.Now().UnixMilli(), p.nonce); err != nil {
			return false, err
		}
		if err := deliver(ctx, b.client, b.archive, p); refused(err) {
			b.Log.Error("reply dropped", "room", room, "error", err)
		} else if err != nil {
			return false, err
		}
	}
	_, err = b.archive.Exec(`DELETE FROM discord_outbox WHERE nonce = ?`, p.nonce)
	return true, err
}

// deliver posts p unless it is there already, and archives it.
func deliver(ctx context.Context, c client, a archive, p post) error {
	if _, sent, err := a.first(`nonce = ?`, p.nonce); sent || err != nil {
		return err
	}
	id, err := earlierAttempt(ctx, c, a, p)
	if err != nil {
		return err
	}
	if id == "" {
		body := map[string]any{
			"content": p.text, "nonce": p.nonce, "enforce_nonce": true,
			"allowed_mentions": map[string]any{"parse": []string{"users"}},
		}
		if p.replyTo != "" {
			body["message_reference"] = map[string]any{"message_id": p.replyTo, "fail_if_not_exists": false}
		}
		var sent wireMessage
		if err := c.call(ctx, "POST", "channels/"+p.channel+"/messages", body, &sent, p.files...); err != nil {
			return err
		}
		id = sent.ID
	}
	return a.Update(message{
		id: id, room: p.room, channel: p.channel, text: p.text, replyTo: p.replyTo, nonce: p.nonce, status: p.status, at: time.Now(),
	}.insert)
}

// earlierAttempt looks in the channel for a post whose answer we never saw.
// Discord honours a nonce for only a few minutes, and a restart can take longer.
func earlierAttempt(ctx context.Context, c client, a archive, p post) (id string, err error) {
	if p.triedAt == 0 {
		return "", nil
	}
	var self wireUser
	if err := c.call(ctx, "GET", "users/@me", nil, &self); err != nil {
		return "", err
	}
	const clockSkew = 5 * time.Minute
	recent, err := c.since(ctx, p.channel, snowflake(time.UnixMilli(p.triedAt).Add(-clockSkew)))
	if err != nil && !refused(err) {
		return "", err
	}
	for _, m := range recent {
		if m.Author.ID != self.ID || squeeze(m.Content) != squeeze(p.text) {
			continue
		}
		if _, known, err := a.first(`id = ?`, m.ID); !known {
			return m.ID, err
		}
	}
	return "", nil
}
