package review

import (
	"cmp"
	"database/sql"
	"fmt"
	"slices"

	"clawa/memory/git"
	"clawa/memory/store"
)

// A Copy says how many of the versions held for a file contain some text.
type Copy struct {
	Path     string
	Versions int
	Proposal bool // in proposals, and not in the file's history
}

// A Scrub returns text without whatever is to be forgotten.
type Scrub func(text string) string

// Copies lists where the ledger holds text that scrub would remove.
func (l *Ledger) Copies(scrub Scrub) ([]Copy, error) {
	dirty, err := scrubbed(l.db, scrub)
	if err != nil || len(dirty) == 0 {
		return nil, err
	}
	type use struct {
		Copy
		version store.Version
	}
	query := `SELECT '', 0, '' WHERE 0`
	for _, c := range versionColumns() {
		proposal := map[string]string{"review_proposed": "1", "review_effects": "proposal > 0"}[c[0]]
		query += fmt.Sprintf(" UNION SELECT path, %s, coalesce(%s, '') FROM %s", cmp.Or(proposal, "0"), c[1], c[0])
	}
	uses, err := all(l.db, func(u *use) []any { return []any{&u.Path, &u.Proposal, &u.version} }, query+" ORDER BY 1, 2")
	var copies []Copy
	for _, u := range uses {
		if _, holds := dirty[u.version]; !holds {
			continue
		}
		if n := len(copies) - 1; n < 0 || copies[n].Path != u.Path || copies[n].Proposal != u.Proposal {
			copies = append(copies, u.Copy)
		}
		copies[len(copies)-1].Versions++
	}
	return copies, err
}

// Forget passes every kept version, proposal and label through scrub, and then
// rebuilds the database file, so that the text cannot be recovered from it.
// Remove the text from the files first, or the next look will keep it again. Use
// Write for that: the reviewed versions lose it here, and no other line is approved.
func (l *Ledger) Forget(scrub Scrub) error {
	return l.locked(func() error {
		err := l.db.Update(func(tx *sql.Tx) error {
			if err := forgetNames(tx, scrub); err != nil {
				return err
			}
			return l.forgetVersions(tx, scrub)
		})
		if err != nil {
			return err
		}
		// secure_delete wipes freed pages, but not every stale copy that
		// rebalancing leaves inside a page in use.
		_, err = l.db.Exec(`VACUUM`)
		return err
	})
}

// scrubbed returns the replacement for each blob that scrub changes.
func scrubbed(q querier, scrub Scrub) (map[store.Version]store.File, error) {
	rows, err := q.Query(`SELECT version, data FROM review_blobs`)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	clean := map[store.Version]store.File{}
	for rows.Next() {
		var file store.File
		if err := rows.Scan(&file.Version, &file.Data); err != nil {
			return nil, err
		}
		text, _ := textOf(file)
		if left := scrub(text); left != text {
			clean[file.Version] = encode(left, file)
		}
	}
	return clean, rows.Err()
}

func (l *Ledger) forgetVersions(tx *sql.Tx, scrub Scrub) error {
	clean, err := scrubbed(tx, scrub)
	if err != nil {
		return err
	}
	if _, err := tx.Exec(`CREATE TEMP TABLE forgotten (stale TEXT PRIMARY KEY, clean TEXT, bytes INTEGER)`); err != nil {
		return err
	}
	for version, file := range clean {
		if err := putBlob(tx, file); err != nil {
			return err
		}
		if _, err := tx.Exec(`INSERT INTO forgotten VALUES (?, ?, ?)`, version, file.Version, len(file.Data)); err != nil {
			return err
		}
	}
	if err := l.oweForgotten(tx, scrub); err != nil {
		return err
	}
	query := `UPDATE review_files SET stamp = 0 FROM forgotten WHERE seen = stale;
		UPDATE review_history SET size = bytes FROM forgotten WHERE version = stale;`
	for _, c := range versionColumns() {
		query += fmt.Sprintf("UPDATE %s SET %[2]s = clean FROM forgotten WHERE %[2]s = stale;", c[0], c[1])
	}
	// A step that only removed the text now does nothing, and cannot be undone.
	query += `DROP TABLE forgotten;
		DELETE FROM review_steps WHERE id NOT IN (SELECT step FROM review_effects WHERE was != now OR was_mode != now_mode)`
	if _, err := tx.Exec(query); err != nil {
		return err
	}
	return sweep(tx)
}

// oweForgotten makes the text's removal due for the next commit, in each file where HEAD holds it.
func (l *Ledger) oweForgotten(tx *sql.Tx, scrub Scrub) error {
	paths, err := all(tx, column[string], `SELECT DISTINCT path FROM review_files JOIN forgotten ON stale IN (reviewed, committed)`)
	if err != nil || len(paths) == 0 {
		return err
	}
	repo, err := git.Open(l.files.Root())
	if err != nil {
		return nil // There is nothing to commit to, and forgetting must not depend on git.
	}
	head, _ := repo.Head()
	tree, _ := repo.Tree(head)
	for _, path := range paths {
		blob, tracked := tree[path]
		if !tracked {
			continue
		}
		data, _ := repo.Checkout(path, blob, nil)
		if text, _ := textOf(fileOf(data)); scrub(text) == text {
			continue
		}
		if _, err := tx.Exec(`UPDATE review_files SET committed = ? WHERE path = ?`, onlyInHead, path); err != nil {
			return err
		}
	}
	return nil
}

// forgetNames scrubs the labels, and drops all record of a deleted file whose
// name holds the text.
func forgetNames(tx *sql.Tx, scrub Scrub) error {
	const gone = ` WHERE path = ?1 AND NOT EXISTS (SELECT 1 FROM review_files WHERE path = ?1 AND seen != '')`
	for _, c := range []struct{ list, change string }{
		{`label FROM review_steps`, `UPDATE review_steps SET label = ?2 WHERE label = ?1`},
		{`origin FROM review_history`, `UPDATE review_history SET origin = ?2 WHERE origin = ?1`},
		{`title FROM review_proposals`, `UPDATE review_proposals SET title = ?2 WHERE title = ?1`},
		{`room FROM review_proposals`, `UPDATE review_proposals SET room = ?2 WHERE room = ?1`},
		{`path FROM review_effects`, `DELETE FROM review_steps WHERE id IN (SELECT step FROM review_effects` + gone + `)`},
		{`path FROM review_proposed`, `DELETE FROM review_proposed` + gone},
		{`path FROM review_history`, `DELETE FROM review_history` + gone},
		{`path FROM review_files`, `DELETE FROM review_files` + gone},
	} {
		names, err := all(tx, column[string], `SELECT DISTINCT `+c.list)
		if err != nil {
			return err
		}
		for _, name := range slices.DeleteFunc(names, func(name string) bool { return scrub(name) == name }) {
			if _, err := tx.Exec(c.change, name, scrub(name)); err != nil {
				return err
			}
		}
	}
	return nil
}
