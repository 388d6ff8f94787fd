package roomlog

import (
	"database/sql"
	"time"

	"clawa/home"
	"clawa/home/trust"
)

// maxKnocks bounds what strangers can make us store. The oldest go first.
const maxKnocks = 500

// Knocker is a sender who was refused in a room.
type Knocker struct {
	Key    string    `json:"key"`
	Sender string    `json:"sender"`
	Count  int       `json:"count"`
	Last   time.Time `json:"last"`
}

// Knock records that a sender was refused in a room. A key that could never be
// listed is not recorded.
func Knock(h *home.Home, key, sender string) error {
	if (trust.Entry{Key: key, Tier: trust.T5, Owner: sender}).Check() != nil {
		return nil
	}
	db, err := h.State()
	if err != nil {
		return err
	}
	return db.Update(func(tx *sql.Tx) error {
		_, err := tx.Exec(`INSERT INTO knocks VALUES (?, ?, 1, ?) ON CONFLICT DO UPDATE SET count = count + 1, last = excluded.last`,
			key, sender, time.Now().UnixMilli())
		if err == nil {
			_, err = tx.Exec(`DELETE FROM knocks WHERE (room, sender) IN (SELECT room, sender FROM knocks ORDER BY last DESC LIMIT -1 OFFSET ?)`, maxKnocks)
		}
		return err
	})
}

// Knocks lists the rooms that knocked and are not in the list, the latest first,
// each with its latest sender and all its knocks.
func Knocks(h *home.Home, list trust.List) ([]Knocker, error) {
	return knockers(h, func(k Knocker) bool { _, listed, _ := list.Find(k.Key); return !listed })
}

// Strangers lists the direct rooms that last refused a sender for not being their
// owner. That is often the owner, under an id that the gateway spells otherwise.
func Strangers(h *home.Home, list trust.List) ([]Knocker, error) {
	return knockers(h, func(k Knocker) bool { return list.TierOf(k.Key).Heard() && !list.Decide(k.Key, k.Sender).Tier.Heard() })
}

func knockers(h *home.Home, keep func(Knocker) bool) ([]Knocker, error) {
	db, err := h.PeekState()
	if err != nil {
		return nil, err
	}
	// SQLite takes the bare column from the row that holds the maximum.
	rows, err := db.Query(`SELECT room, sender, sum(count), max(last) AS latest FROM knocks GROUP BY room ORDER BY latest DESC, room`)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	found := []Knocker{}
	for rows.Next() {
		var k Knocker
		var last int64
		if err := rows.Scan(&k.Key, &k.Sender, &k.Count, &last); err != nil {
			return nil, err
		}
		if keep(k) {
			k.Last = time.UnixMilli(last)
			found = append(found, k)
		}
	}
	return found, rows.Err()
}

// Dismiss forgets a room's knocks.
func Dismiss(h *home.Home, key string) error {
	db, err := h.State()
	if err != nil {
		return err
	}
	return db.Update(func(tx *sql.Tx) error {
		_, err := tx.Exec(`DELETE FROM knocks WHERE room = ?`, key)
		return err
	})
}
