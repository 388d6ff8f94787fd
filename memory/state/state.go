// Package state opens the home's database and keeps its schema current. The
// tables of each subject are in schema/<version>/<subject>.sql; the queries
// live with the package that owns the subject.
package state

import (
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
)

// The journal is SQLite's default rollback journal, not WAL: a reader then
// creates no file, every commit touches the database where a watcher sees it,
// and with secure_delete no forgotten text lingers in a log.
const options = "_txlock=immediate&_pragma=busy_timeout(30000)&_pragma=foreign_keys(1)&_pragma=secure_delete(1)"

// DB is an open state database. It is safe for concurrent use, and other
// processes may have it open too.
type DB struct {
	*sql.DB
	readOnly bool
}

// Open opens the database in file for writing, creating or migrating it as needed.
// One that is damaged, or newer than this program, is an error and is left as it is.
func Open(file string) (*DB, error) {
	// SQLite would create the file readable by everyone. An existing one must not
	// be opened here: closing it would drop the locks of this process's connections.
	if f, err := os.OpenFile(file, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600); err == nil {
		f.Close()
	} else if !errors.Is(err, fs.ErrExist) {
		return nil, err
	}
	db, version, err := connect(file, "mode=rw")
	if err != nil {
		return nil, err
	}
	if version < Version {
		if err := db.Update(migrate); err != nil {
			db.Close()
			return nil, fmt.Errorf("%s: %w", file, err)
		}
	}
	return db, nil
}

// Peek opens the database in file for reading. Where there is none yet, it
// returns an empty one.
func Peek(file string) (*DB, error) {
	if info, err := os.Stat(file); errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0 {
		return empty()
	}
	// Not mode=ro: after a crash, no one can read until the half-made commit is rolled back.
	db, version, err := connect(file, "mode=rw&_pragma=query_only(1)")
	if err != nil {
		return nil, err
	}
	if version < Version {
		db.Close()
		return nil, fmt.Errorf("%s: needs an upgrade; run `clawa review` once", file)
	}
	db.readOnly = true
	return db, nil
}

func empty() (*DB, error) {
	db, _, err := connect("/"+rand.Text(), "vfs=memdb")
	if err != nil {
		return nil, err
	}
	err = db.Update(migrate)
	db.readOnly = true
	return db, err
}

func connect(file, mode string) (*DB, int, error) {
	dsn := url.URL{Scheme: "file", Path: file, RawQuery: mode + "&" + options}
	pool, err := sql.Open("sqlite", dsn.String())
	if err != nil {
		return nil, 0, err
	}
	var version int
	err = pool.QueryRow("PRAGMA user_version").Scan(&version)
	switch {
	case err != nil:
		err = fmt.Errorf("%s: cannot be read (%w); %s", file, err, recovery)
	case version > Version:
		err = fmt.Errorf("%s: was written by a newer clawa (format %d, this one reads %d); upgrade clawa", file, version, Version)
	}
	if err != nil {
		pool.Close()
		return nil, 0, err
	}
	return &DB{DB: pool}, version, nil
}

// Update runs change in one transaction, which holds the write lock from its start.
func (db *DB) Update(change func(*sql.Tx) error) error {
	if db.readOnly {
		return errors.New("the state database was opened for reading only")
	}
	tx, err := db.Begin()
	if err != nil {
		return Explain(err)
	}
	defer tx.Rollback() //nolint:errcheck // It fails only after a commit.
	if err := change(tx); err != nil {
		return Explain(err)
	}
	return Explain(tx.Commit())
}
