package discord

import (
	"context"
	"crypto/rand"
	"time"
)

// patience is how long a question waits. It is well within a turn's time limit.
const patience = 3 * time.Minute

// A confirmation shows the owner text, exactly, and waits for a yes or a no.
type confirmation func(ctx context.Context, question, text string) bool

// confirmer asks in the room that m came from. Only a T1 turn uses it, so whoever
// answers there is the owner. Questions are put one at a time.
func (b *Bot) confirmer(m message) confirmation {
	turn := make(chan struct{}, 1)
	return func(ctx context.Context, question, text string) bool {
		turn <- struct{}{}
		defer func() { <-turn }()
		ctx, cancel := context.WithTimeout(ctx, patience)
		defer cancel()
		yes, err := b.confirm(ctx, m, question, text)
		if err != nil {
			b.Log.Warn("not confirmed", "room", m.room, "error", err)
		}
		return yes && err == nil
	}
}

func (b *Bot) confirm(ctx context.Context, m message, question, text string) (bool, error) {
	heard := make(chan struct{}, 1)
	b.mu.Lock()
	b.asking[m.room] = heard
	b.mu.Unlock()

	// The text has posts to itself, so it looks as it will and cannot pose as the question.
	cause := rand.Text()
	asked := append(posts(cause, m.room, m.channel, "", text), posts(cause, m.room, m.channel, "", "↑ "+question+" Answer **yes** or **no**.")...)
	for _, p := range asked {
		if err := deliver(ctx, b.client, b.archive, p); err != nil {
			return false, err
		}
	}
	last, _, err := b.archive.first(`nonce = ?`, asked[len(asked)-1].nonce)
	if err != nil {
		return false, err
	}
	for {
		// Ids tell the order: a yes written before the question is no answer to it.
		answer, ok, err := b.archive.first(`status = ? AND room = ? AND author_id = ? AND CAST(id AS INTEGER) > CAST(? AS INTEGER) ORDER BY handle`,
			waiting, m.room, m.authorID, last.id)
		switch said := words(answer.text); {
		case err != nil:
			return false, err
		case said == " yes ", said == " no ":
			_, err = b.archive.Exec(`UPDATE discord_messages SET status = ? WHERE id = ?`, done, answer.id)
			return said == " yes ", err
		case ok: // Anything else is a no, and gets a turn of its own.
			return false, nil
		}
		select {
		case <-heard:
		case <-ctx.Done():
			return false, ctx.Err()
		}
	}
}
