package discord

import (
	"database/sql"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"clawa/memory/state"
)

// What the model has yet to do about a message.
const (
	waiting   = "waiting"   // it is owed a turn
	overheard = "overheard" // it goes with the room's next turn, as context
	done      = "done"
)

// A message is one row of a room's archive, which is also its durable inbox.
type message struct {
	id, room, channel string
	handle            int
	authorID, author  string // empty for our own posts
	text, replyTo     string
	extras            bool
	nonce, status     string
	at                time.Time
}

type archive struct{ *state.DB }

// kept bounds a room's archive, so that a busy channel cannot fill the disk.
const kept = 10_000

// insert gives the message its room's next handle. A repeat changes nothing.
func (m message) insert(tx *sql.Tx) error {
	_, err := tx.Exec(`INSERT OR IGNORE INTO discord_messages
		(id, room, handle, channel, author_id, author, text, reply_to, extras, nonce, status, at)
		SELECT ?1, ?2, coalesce(max(handle), 0) + 1, ?3, ?4, ?5, ?6, ?7, ?8, nullif(?9, ''), ?10, ?11
		FROM discord_messages WHERE room = ?2`,
		m.id, m.room, m.channel, m.authorID, m.author, m.text, m.replyTo, m.extras, m.nonce, m.status, m.at.UnixMilli())
	if err != nil {
		return err
	}
	_, err = tx.Exec(`DELETE FROM discord_messages WHERE room = ?1 AND status != ?2
		AND handle <= (SELECT max(handle) FROM discord_messages WHERE room = ?1) - ?3`, m.room, waiting, kept)
	return err
}

// find returns up to limit of the messages that a clause selects and keep, if given, accepts.
func (a archive) find(limit int, keep func(message) bool, clause string, args ...any) ([]message, error) {
	rows, err := a.Query(`SELECT id, room, handle, channel, author_id, author, text, reply_to, extras, at
		FROM discord_messages WHERE `+clause, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var found []message
	for len(found) < limit && rows.Next() {
		var m message
		var at int64
		if err := rows.Scan(&m.id, &m.room, &m.handle, &m.channel, &m.authorID, &m.author, &m.text, &m.replyTo, &m.extras, &at); err != nil {
			return nil, err
		}
		if m.at = time.UnixMilli(at); keep == nil || keep(m) {
			found = append(found, m)
		}
	}
	return found, rows.Err()
}

func (a archive) first(clause string, args ...any) (m message, ok bool, err error) {
	found, err := a.find(1, nil, clause, args...)
	if len(found) == 0 {
		return m, false, err
	}
	return found[0], true, nil
}

// latest is find for the newest messages, which it returns oldest first.
func (a archive) latest(limit int, keep func(message) bool, clause string, args ...any) ([]message, error) {
	found, err := a.find(limit, keep, clause+` ORDER BY handle DESC`, args...)
	slices.Reverse(found)
	return found, err
}

// byHandle looks only in one room, so a handle can reach no other.
func (a archive) byHandle(room string, handle int) (message, bool, error) {
	return a.first(`room = ? AND handle = ?`, room, handle)
}

func (a archive) strings(query string) ([]string, error) {
	rows, err := a.Query(query)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var values []string
	for rows.Next() {
		var value string
		if err := rows.Scan(&value); err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, rows.Err()
}

// transcript shows the model earlier messages, one line of JSON each, so that
// no text can pose as another speaker or start a line with a marker.
func transcript(messages []message, mask func(string) string) string {
	const maxText = 1000
	var out strings.Builder
	for _, m := range messages {
		from, text := m.author, mask(m.text)
		if m.authorID == "" {
			from = "you"
		}
		if n := fitting(text, maxText); n < len(text) {
			text = text[:n] + "…"
		}
		out.WriteString(jsonLine(struct {
			Handle string `json:"handle"`
			At     string `json:"at"`
			From   string `json:"from"`
			UserID string `json:"user_id,omitempty"`
			Text   string `json:"text"`
		}{handleName(m.handle), m.at.UTC().Format("2006-01-02T15:04Z"), from, m.authorID, text}))
	}
	return out.String()
}

func jsonLine(v any) string {
	line, _ := json.Marshal(v) // only strings are given
	return string(line) + "\n"
}
