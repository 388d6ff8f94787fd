package review

import (
	"database/sql"
	"fmt"
	"time"

	"clawa/memory/store"
)

const (
	// keptBytes bounds the old versions kept, beyond the reviewed and the current.
	keptBytes = 256 << 20
	// keptSteps is how many steps can be undone, at least.
	keptSteps = 500

	originOutside  = "changed outside clawa"
	originReviewed = "before any change"
)

// A Revision is one kept version of a file.
type Revision struct {
	Version store.Version // Absent for the time when it was deleted
	Size    int64
	Time    time.Time
	Origin  string // where it came from
}

// History returns the kept versions of a file, newest first.
func (l *Ledger) History(path string) ([]Revision, error) {
	return all(l.db, func(r *Revision) []any { return []any{&r.Version, &r.Size, millis{&r.Time}, &r.Origin} }, `
		SELECT version, size, at, origin FROM (
			SELECT id, version, size, at, origin FROM review_history WHERE path = ?1
			UNION ALL `+firstRevision+`
		) ORDER BY id DESC`, l.scope.Canonical(path), originReviewed)
}

// firstRevision selects the row that stands for a file with no history yet.
// Making it on demand spares the baseline a row for every page.
const firstRevision = `
	SELECT NULL, version, length(data), (SELECT at FROM review_baseline), ?2
	FROM review_files JOIN review_blobs ON version = seen
	WHERE path = ?1 AND NOT EXISTS (SELECT 1 FROM review_history WHERE path = ?1)`

// Changed returns the files that have more than one kept version, deleted ones
// included, the latest changed first.
func (l *Ledger) Changed() ([]string, error) {
	return all(l.db, column[string], `SELECT path FROM review_history GROUP BY path ORDER BY max(id) DESC`)
}

// Kept returns the content of a version that History named.
func (l *Ledger) Kept(version store.Version) (store.File, error) { return blob(l.db, version) }

// Restore makes a file, which must still be the version shown, what it was in
// an earlier revision. It is an edit by the owner, and can be undone.
func (l *Ledger) Restore(path string, shown store.Version, to Revision) error {
	file, err := l.Kept(to.Version)
	if err != nil {
		return err
	}
	return l.Edit("restore "+path, store.Change{Path: path, Expect: shown, Data: file.Data, Remove: !file.Exists()})
}

func blob(q querier, version store.Version) (store.File, error) {
	file := store.File{Version: version}
	if version == store.Absent {
		return file, nil
	}
	if err := q.QueryRow(`SELECT data FROM review_blobs WHERE version = ?`, version).Scan(&file.Data); err != nil {
		return store.File{}, fmt.Errorf("version %.8s is no longer kept: %w", version, err)
	}
	return file, nil
}

func putBlob(tx *sql.Tx, file store.File) error {
	if !file.Exists() {
		return nil
	}
	_, err := tx.Exec(`INSERT OR IGNORE INTO review_blobs VALUES (?, coalesce(?, x''))`, file.Version, file.Data)
	return err
}

// see records that a file holds a version, whose blob is already stored.
func see(tx *sql.Tx, path string, version store.Version, stamp int64, origin string) error {
	_, err := tx.Exec(`INSERT INTO review_history (id, version, size, at, origin, path)
		SELECT *, ?1 FROM (`+firstRevision+` AND seen != ?3)`, path, originReviewed, version)
	if err != nil {
		return err
	}
	_, err = tx.Exec(`INSERT INTO review_history (path, version, size, at, origin)
		SELECT ?1, ?2, coalesce((SELECT length(data) FROM review_blobs WHERE version = ?2), 0), ?3, ?4
		WHERE ?2 != coalesce((SELECT seen FROM review_files WHERE path = ?1), '')`,
		path, version, time.Now().UnixMilli(), origin)
	if err != nil {
		return err
	}
	_, err = tx.Exec(`INSERT INTO review_files (path, seen, stamp) VALUES (?1, ?2, ?3)
		ON CONFLICT DO UPDATE SET seen = ?2, stamp = ?3`, path, version, stamp)
	return err
}

// versionColumns lists every column that refers to a blob.
func versionColumns() [][2]string {
	return [][2]string{
		{"review_files", "reviewed"}, {"review_files", "committed"}, {"review_files", "seen"},
		{"review_history", "version"},
		{"review_proposed", "base"}, {"review_proposed", "proposed"}, {"review_proposed", "clash"},
		{"review_effects", "was"}, {"review_effects", "now"},
	}
}

// prune drops the oldest versions and steps once there are too many. It goes
// well under each limit, because sweeping the blobs reads every table.
func (l *Ledger) prune(tx *sql.Tx) error {
	var size, steps int64
	err := tx.QueryRow(`SELECT (SELECT coalesce(sum(size), 0) FROM review_history), count(*) FROM review_steps`).Scan(&size, &steps)
	if err != nil || size <= l.keptSize && steps <= 2*keptSteps {
		return err
	}
	var lastID, lastAt int64
	if size > l.keptSize {
		err := tx.QueryRow(`SELECT id, at FROM (SELECT id, at, sum(size) OVER (ORDER BY id DESC) AS newer FROM review_history)
			WHERE newer > ? ORDER BY id DESC LIMIT 1`, l.keptSize*3/4).Scan(&lastID, &lastAt)
		if err != nil {
			return err
		}
	}
	if _, err := tx.Exec(`DELETE FROM review_history WHERE id <= ?`, lastID); err != nil {
		return err
	}
	// The latest step stays, however large: it is the one that may have been a slip.
	_, err = tx.Exec(`DELETE FROM review_steps WHERE id < (SELECT max(id) FROM review_steps)
		AND (at <= ? OR id NOT IN (SELECT id FROM review_steps ORDER BY id DESC LIMIT ?))`, lastAt, keptSteps)
	if err != nil {
		return err
	}
	return sweep(tx)
}

// sweep deletes the proposals and blobs that nothing refers to.
func sweep(tx *sql.Tx) error {
	query := `DELETE FROM review_proposed WHERE base = proposed AND proposal NOT IN (SELECT proposal FROM review_effects);
		DELETE FROM review_proposals WHERE id NOT IN (SELECT proposal FROM review_proposed);
		DELETE FROM review_blobs WHERE version NOT IN (SELECT ''`
	for _, c := range versionColumns() {
		query += fmt.Sprintf(" UNION SELECT %[2]s FROM %[1]s WHERE %[2]s IS NOT NULL", c[0], c[1])
	}
	_, err := tx.Exec(query + ")")
	return err
}
