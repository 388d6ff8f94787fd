package review

import (
	"database/sql"
	"io/fs"
	"os"
	"slices"
	"time"

	"clawa/memory/store"
)

// Keep looks for files that have changed and keeps their new versions under origin.
func (l *Ledger) Keep(origin string) error {
	return l.locked(func() error { return l.scan(origin, l.suspects) })
}

// A sighting is what a file held when it was last read.
type sighting struct {
	path  string
	stamp int64
}

// scan reads the files that may have changed, and records what they hold.
func (l *Ledger) scan(origin string, list func() ([]store.Entry, error)) error {
	started := time.Now()
	suspects, err := list()
	if err != nil {
		return err
	}
	// In parts, so that a large checkout neither fills memory nor keeps readers out for long.
	for part := range slices.Chunk(suspects, 500) {
		if err := l.reread(part, origin, started); err != nil {
			return err
		}
	}
	return nil
}

func (l *Ledger) entries(paths []string) (entries []store.Entry) {
	for _, path := range paths {
		if path = l.scope.Canonical(path); l.scope.Covers(path) {
			entries = append(entries, store.Entry{Path: path})
		}
	}
	l.files.Stat(entries)
	return entries
}

// suspects lists the files whose size or times have changed since they were
// last read, and those that have gone.
func (l *Ledger) suspects() (entries []store.Entry, err error) {
	listed := make(chan []store.Entry, 1)
	go func() {
		entries := l.scope.List()
		l.files.Stat(entries)
		listed <- entries
	}()
	known, err := all(l.db, func(s *sighting) []any { return []any{&s.path, &s.stamp} },
		`SELECT path, stamp FROM review_files WHERE seen != ''`)
	stamps := make(map[string]int64, len(known))
	for _, s := range known {
		stamps[s.path] = s.stamp
	}
	for _, e := range <-listed {
		if was := stamps[e.Path]; was == 0 || was != fingerprint(e) {
			entries = append(entries, e)
		}
		delete(stamps, e.Path)
	}
	for path := range stamps {
		if l.scope.Covers(path) {
			entries = append(entries, store.Entry{Path: path})
		}
	}
	return entries, err
}

func (l *Ledger) reread(entries []store.Entry, origin string, started time.Time) error {
	return l.db.Update(func(tx *sql.Tx) error {
		changed := false
		for _, e := range entries {
			file, err := l.files.Read(e.Path)
			if err != nil {
				continue // unreadable is not deleted; `clawa check` reports it
			}
			var seen store.Version
			var was int64
			err = tx.QueryRow(`SELECT seen, stamp FROM review_files WHERE path = ?`, e.Path).Scan(&seen, &was)
			switch now := stamp(e, started); {
			case unlessNoRows(err) != nil:
				return err
			case seen != file.Version:
				if err = putBlob(tx, file); err == nil {
					err = see(tx, e.Path, file.Version, now, origin)
				}
				changed = true
			case was != now:
				_, err = tx.Exec(`UPDATE review_files SET stamp = ? WHERE path = ?`, now, e.Path)
			}
			if unlessNoRows(err) != nil {
				return err
			}
		}
		if !changed {
			return nil
		}
		return l.prune(tx)
	})
}

// stamp returns a number that changes when the file does, or 0 if the file is
// so fresh that a second write could fall within the same tick of its clock.
func stamp(e store.Entry, now time.Time) int64 {
	tick := 50 * time.Millisecond
	if e.ChangeTime.Nanosecond() == 0 {
		tick = 2 * time.Second // a file system that counts whole seconds
	}
	if e.ChangeTime.IsZero() || now.Sub(e.ChangeTime) < tick {
		return 0
	}
	return fingerprint(e)
}

func fingerprint(e store.Entry) int64 {
	const prime = 1099511628211
	return (e.ChangeTime.UnixNano()*prime+e.ModTime.UnixNano())*prime + e.Size
}

// mode returns the type and permissions of path itself, or 0 if there is none.
func (l *Ledger) mode(path string) fs.FileMode {
	info, err := os.Lstat(l.files.Abs(path))
	if err != nil {
		return 0
	}
	return info.Mode()
}
