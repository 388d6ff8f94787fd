// Package review remembers what the owner has reviewed, and every version of a
// file that was seen on the way, so that nothing is lost.
//
// A file that differs from its reviewed version is a change; an edit held
// outside the file is a proposal. Both wait in one queue. Every act on them is
// a step: written to a journal first, then to the files, so that it is all or
// nothing across a crash and can be undone after a restart.
package review

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"github.com/gofrs/flock"

	"clawa/memory/state"
	"clawa/memory/store"
)

// lockPatience is long because the holder may be taking a large home's baseline.
const lockPatience = 2 * time.Minute

// Scope tells a Ledger which files it reviews.
type Scope struct {
	Lock      string                   // the lock file that orders the writers, from the store's root
	List      func() []store.Entry     // the files that exist and are covered
	Covers    func(path string) bool   // whether changes to a path wait for review
	Canonical func(path string) string // the one name of a file that links give several

	// Baseline returns the part of a file that may count as reviewed although
	// nobody has reviewed it.
	Baseline func(path string, data []byte) []byte
}

// A Ledger is the record of one folder. It is safe for concurrent use, and
// other processes may have the same one open.
type Ledger struct {
	files *store.Store
	db    *state.DB
	scope Scope

	write    func(...store.Change) error // tests put crashes here
	keptSize int64
}

// Peek returns a ledger for reading. Before the baseline nothing is reviewed.
func Peek(files *store.Store, db *state.DB, scope Scope) *Ledger {
	return &Ledger{files: files, db: db, scope: scope, write: files.Write, keptSize: keptBytes}
}

// Open returns a ledger for writing. It takes the baseline if there is none
// yet, and completes a step that a crash cut short.
func Open(files *store.Store, db *state.DB, scope Scope) (*Ledger, error) {
	l := Peek(files, db, scope)
	var ready bool
	err := db.QueryRow(`SELECT EXISTS (SELECT 1 FROM review_baseline)
		AND NOT EXISTS (SELECT 1 FROM review_steps WHERE NOT done)`).Scan(&ready)
	if err == nil && !ready {
		err = l.locked(l.baseline)
	}
	return l, state.Explain(err)
}

// Reviewed returns the reviewed version of a file, which is Absent if the file
// has none.
func (l *Ledger) Reviewed(path string) (store.File, error) {
	var file store.File
	err := l.db.QueryRow(`SELECT version, data FROM review_files JOIN review_blobs ON version = reviewed
		WHERE path = ?`, l.scope.Canonical(path)).Scan(&file.Version, &file.Data)
	return file, unlessNoRows(err)
}

// locked runs act as the only writer, on a ledger with no step half done.
func (l *Ledger) locked(act func() error) error {
	lock := flock.New(l.files.Abs(l.scope.Lock))
	ctx, cancel := context.WithTimeout(context.Background(), lockPatience)
	defer cancel()
	if _, err := lock.TryLockContext(ctx, 2*time.Millisecond); ctx.Err() != nil {
		return errors.New("another clawa has been writing to this home for minutes; stop it and try again")
	} else if err != nil {
		return fmt.Errorf("cannot write to this home: %w", err)
	}
	defer lock.Close()
	if err := l.resume(); err != nil {
		return state.Explain(err)
	}
	return state.Explain(act())
}

// A querier is the database, or a transaction in it.
type querier interface {
	Query(query string, args ...any) (*sql.Rows, error)
	QueryRow(query string, args ...any) *sql.Row
}

// all returns the rows of a query, each scanned into the fields of a new T.
func all[T any](q querier, fields func(*T) []any, query string, args ...any) ([]T, error) {
	rows, err := q.Query(query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var out []T
	for rows.Next() {
		out = append(out, *new(T))
		if err := rows.Scan(fields(&out[len(out)-1])...); err != nil {
			return nil, err
		}
	}
	return out, rows.Err()
}

// column is the fields of a row that has only one.
func column[T any](value *T) []any { return []any{value} }

// millis scans Unix milliseconds into a time.
type millis struct{ time *time.Time }

func (m millis) Scan(value any) error {
	n, _ := value.(int64)
	*m.time = time.UnixMilli(n)
	return nil
}

func unlessNoRows(err error) error {
	if errors.Is(err, sql.ErrNoRows) {
		return nil
	}
	return err
}
