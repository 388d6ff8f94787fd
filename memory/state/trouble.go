package state

import (
	"errors"
	"fmt"
	"syscall"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"
)

const recovery = "restore it from a backup, or move it aside to start a new history"

// trouble is an error of SQLite's, in words that the owner can act on.
type trouble struct {
	words string
	cause error
}

func (t trouble) Error() string { return t.words }
func (t trouble) Unwrap() error { return t.cause }

// Explain rewords an error whose cause is the database's file or its disk, and
// returns any other as it is.
func Explain(err error) error {
	if _, explained := errors.AsType[trouble](err); explained {
		return err
	}
	switch code(err) {
	case codes.SQLITE_CORRUPT, codes.SQLITE_NOTADB:
		return trouble{".clawa/state.sqlite is damaged; " + recovery, err}
	case codes.SQLITE_READONLY:
		return trouble{"the home is read-only", err}
	case codes.SQLITE_FULL:
		return trouble{"the disk is full", err}
	}
	return err
}

// Unwritable reports whether err comes from a read-only home or a full disk,
// where reading still works.
func Unwritable(err error) bool {
	switch code(err) {
	case codes.SQLITE_READONLY, codes.SQLITE_FULL, codes.SQLITE_CANTOPEN:
		return true
	}
	return errors.Is(err, syscall.EACCES) || errors.Is(err, syscall.EROFS) || errors.Is(err, syscall.ENOSPC)
}

// code returns SQLite's primary result code for err, or 0.
func code(err error) int {
	if e, ok := errors.AsType[*sqlite.Error](err); ok {
		return e.Code() & 0xff
	}
	return 0
}

// Verify reads the whole database. Opening it shows only damage to its first page.
func (db *DB) Verify() error {
	var verdict string
	err := db.QueryRow("PRAGMA quick_check(1)").Scan(&verdict)
	if err == nil && verdict != "ok" || code(err) == codes.SQLITE_CORRUPT {
		return fmt.Errorf("is damaged; %s", recovery)
	}
	return err
}
