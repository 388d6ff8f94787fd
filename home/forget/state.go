package forget

import (
	"database/sql"
	"fmt"
	"slices"

	"clawa/home"
	"clawa/memory/plain"
)

// column is a text column of the state database.
type column struct{ table, name string }

// prose reports whether a column can lose part of its text. The others hold ids
// that clawa needs whole.
func (c column) prose() bool {
	return slices.Contains([]string{"text", "result", "author", "title", "error"}, c.name) ||
		c.table == "knocks" || c == column{"sent_files", "path"} || c == column{"sent_calls", "room"}
}

// held is the values in one column that hold the text.
type held struct {
	column
	values []string
}

// describe words the values for the owner, or for sqlite3 if they must go by hand.
func (h held) describe() string {
	noun, known := map[string]string{
		"mail": "waiting note", "knocks": "knock", "pulse_runs": "pulse result", "remember_jobs": "job record",
		"discord_messages": "archived message", "discord_outbox": "unsent answer",
	}[h.table]
	if known && h.prose() {
		return plain.Count(len(h.values), noun)
	}
	return plain.Count(len(h.values), "value") + " of " + h.table + "." + h.name
}

type querier interface {
	Query(query string, args ...any) (*sql.Rows, error)
}

// heldInState searches every text column that is not the ledger's. Asking the schema
// means that a table added later cannot be overlooked.
func (p *Plan) heldInState(db querier) ([]held, error) {
	var columns []column
	err := each(db, `SELECT t.name, c.name FROM sqlite_schema t, pragma_table_info(t.name) c
		WHERE t.type = 'table' AND c.type = 'TEXT' AND t.name NOT GLOB 'review_*' ORDER BY 1, 2`,
		func(table, name string) { columns = append(columns, column{table, name}) })
	if err != nil {
		return nil, err
	}
	var found []held
	for _, c := range columns {
		h := held{column: c}
		err := each(db, fmt.Sprintf(`SELECT DISTINCT "%s", '' FROM "%s" WHERE "%[1]s" IS NOT NULL`, c.name, c.table), func(value, _ string) {
			if p.phrase.in(value) {
				h.values = append(h.values, value)
			}
		})
		if err != nil {
			return nil, err
		}
		if len(h.values) > 0 {
			found = append(found, h)
		}
	}
	return found, nil
}

func each(db querier, query string, visit func(a, b string)) error {
	rows, err := db.Query(query)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		var a, b string
		if err := rows.Scan(&a, &b); err != nil {
			return err
		}
		visit(a, b)
	}
	return rows.Err()
}

func (p *Plan) searchState() error {
	ledger, err := p.h.PeekLedger()
	if err != nil {
		return err
	}
	copies, err := ledger.Copies(p.phrase.scrub)
	if err != nil {
		return err
	}
	for _, c := range copies {
		if c.Proposal {
			p.add(Copy{Kind: InProposal, Path: c.Path, Note: "in a proposal"})
		} else {
			p.add(Copy{Kind: InHistory, Path: c.Path, Note: plain.Count(c.Versions, "kept version")})
		}
	}
	db, err := p.h.PeekState()
	if err != nil {
		return err
	}
	found, err := p.heldInState(db)
	for _, h := range found {
		c := Copy{Kind: InState, Path: home.StatePath, Note: h.describe()}
		if !h.prose() {
			c.How = "it is an id that clawa needs: stop `clawa serve`, then delete those rows with sqlite3 and run VACUUM"
		}
		if p.add(c); h.column == (column{"discord_messages", "text"}) {
			p.add(Copy{Kind: AtDiscord, Path: "Discord", Note: plain.Count(len(h.values), "message"), How: "search for the text there, and delete each message"})
		}
	}
	return err
}

func (p *Plan) scrubState() error {
	db, err := p.h.State()
	if err != nil {
		return err
	}
	return db.Update(func(tx *sql.Tx) error {
		found, err := p.heldInState(tx)
		if err != nil {
			return err
		}
		for _, h := range slices.DeleteFunc(found, func(h held) bool { return !h.prose() }) {
			for _, value := range h.values {
				update := fmt.Sprintf(`UPDATE OR REPLACE "%s" SET "%s" = ? WHERE "%[2]s" = ?`, h.table, h.name)
				if _, err := tx.Exec(update, p.phrase.scrub(value), value); err != nil {
					return err
				}
			}
		}
		for _, fingerprint := range p.fingerprints {
			if _, err := tx.Exec(`DELETE FROM sent_secrets WHERE fingerprint = ?1; DELETE FROM dismissed WHERE fingerprint = ?1`, fingerprint); err != nil {
				return err
			}
		}
		return nil
	})
}
