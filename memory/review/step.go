package review

import (
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"clawa/memory/store"
)

// A step is one all-or-nothing act.
type step struct {
	id       int64
	label    string
	undoable bool
	undoes   int64
	effects  []effect
}

// run carries out a draft: journal, then files, then the ledger's own cells.
func (d *draft) run(s step) error {
	s.effects = slices.DeleteFunc(d.effects, func(e effect) bool {
		return e.was.Version == e.now.Version && (e.slot != disk || e.was.mode == e.now.mode)
	})
	if d.err != nil || len(s.effects) == 0 && s.undoes == 0 {
		return d.err
	}
	l := d.l
	if err := l.db.Update(s.journal); err != nil {
		return fmt.Errorf("nothing was changed: %w", err)
	}
	if err := l.put(s.effects); err != nil {
		// Should this fail too, the journal stays and the next writer resumes.
		if err2 := l.abandon(s, err); err2 != nil {
			return errors.Join(err, err2)
		}
		return err
	}
	if err := l.finish(s); err != nil {
		return fmt.Errorf("the files are written, and clawa will record that when it next can: %w", err)
	}
	return nil
}

func (s *step) journal(tx *sql.Tx) error {
	err := tx.QueryRow(`INSERT INTO review_steps (label, at, undoable, undoes) VALUES (?, ?, ?, ?) RETURNING id`,
		s.label, time.Now().UnixMilli(), s.undoable, s.undoes).Scan(&s.id)
	for _, e := range s.effects {
		if err == nil {
			err = errors.Join(putBlob(tx, e.was.File), putBlob(tx, e.now.File))
		}
		if err == nil && e.slot == disk {
			err = see(tx, e.path, e.was.Version, 0, originOutside)
		}
		if err == nil {
			_, err = tx.Exec(`INSERT INTO review_effects VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`, s.id, e.path, e.slot, e.proposal,
				e.was.Version, e.was.mode, e.was.link, e.now.Version, e.now.mode, e.now.link)
		}
	}
	return err
}

// put makes the effects that are on disk.
func (l *Ledger) put(effects []effect) error {
	var changes []store.Change
	var links []effect
	for _, e := range effects {
		switch {
		case e.slot != disk:
		case e.now.link != "" && e.now.Exists() && e.was.link == "" && !e.was.Exists():
			links = append(links, e)
		default:
			changes = append(changes, store.Change{Path: e.path, Expect: e.was.Version, Data: e.now.Data, Remove: !e.now.Exists(), Mode: e.now.mode})
		}
	}
	if len(changes) > 0 {
		if err := l.write(changes...); err != nil {
			return err
		}
	}
	for _, e := range links {
		if err := os.Symlink(e.now.link, l.files.Abs(e.path)); err != nil {
			return err
		}
	}
	return nil
}

// abandon takes back the files that a failed step did write.
func (l *Ledger) abandon(s step, cause error) error {
	// After a stale version nothing was written, and a file that matches is someone else's work.
	if _, stale := errors.AsType[*store.StaleError](cause); !stale {
		written, _, _ := l.progress(s)
		for i, e := range written {
			written[i] = e.reversed()
		}
		if err := l.put(written); err != nil {
			return err
		}
	}
	return l.drop(s.id)
}

func (l *Ledger) drop(id int64) error {
	_, err := l.db.Exec(`DELETE FROM review_steps WHERE id = ?`, id)
	return err
}

// progress sorts a step's files by what they hold now.
func (l *Ledger) progress(s step) (written, waiting []effect, other map[string]bool) {
	other = map[string]bool{}
	for _, e := range s.effects {
		if e.slot != disk {
			continue
		}
		switch file, err := l.files.Read(e.path); {
		case err == nil && file.Version == e.now.Version:
			written = append(written, e)
		case err == nil && file.Version == e.was.Version:
			waiting = append(waiting, e)
		default:
			other[e.path] = true
		}
	}
	return written, waiting, other
}

func (l *Ledger) finish(s step) error {
	return l.db.Update(func(tx *sql.Tx) error {
		for _, e := range s.effects {
			if err := l.record(tx, e, s.label); err != nil {
				return err
			}
		}
		if _, err := tx.Exec(`UPDATE review_steps SET done = 1 WHERE id = ?`, s.id); err != nil {
			return err
		}
		if _, err := tx.Exec(`DELETE FROM review_steps WHERE id = ? OR NOT undoable`, s.undoes); err != nil {
			return err
		}
		return l.prune(tx)
	})
}

func (l *Ledger) record(tx *sql.Tx, e effect, origin string) (err error) {
	switch e.slot {
	case disk:
		return see(tx, e.path, e.now.Version, 0, origin)
	case reviewed:
		_, err = tx.Exec(`INSERT INTO review_files (path, reviewed, mode, committed) VALUES (?1, ?2, ?3, ?4)
			ON CONFLICT DO UPDATE SET reviewed = ?2, mode = iif(?3, ?3, mode), committed = coalesce(committed, ?4)`,
			e.path, e.now.Version, l.mode(e.path), e.was.Version)
	default:
		_, err = tx.Exec(`UPDATE review_proposed SET `+string(e.slot)+` = ? WHERE proposal = ? AND path = ?`, e.now.Version, e.proposal, e.path)
	}
	return err
}

// resume settles a step whose process died. If it had written no file it never
// happened; otherwise it is completed. A file that someone has changed since is
// left as it is, and so still waits for review.
func (l *Ledger) resume() error {
	s, err := l.step(`NOT done`)
	if err != nil || s.id == 0 {
		return err
	}
	written, waiting, other := l.progress(s)
	for _, e := range waiting {
		l.removeStaged(e)
	}
	if len(written) == 0 {
		return l.drop(s.id)
	}
	if err := l.put(waiting); err != nil {
		return fmt.Errorf("cannot complete %q, which was interrupted: %w", s.label, err)
	}
	s.effects = slices.DeleteFunc(s.effects, func(e effect) bool { return other[e.path] })
	for path := range other {
		if _, err := l.db.Exec(`DELETE FROM review_effects WHERE step = ? AND path = ?`, s.id, path); err != nil {
			return err
		}
	}
	return l.finish(s)
}

// removeStaged removes the temporary copy that the dead process left beside a
// file. Its content tells it from one that a living writer is about to rename.
func (l *Ledger) removeStaged(e effect) {
	dir := filepath.Dir(l.files.Abs(e.path))
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if name := filepath.Join(dir, entry.Name()); strings.HasPrefix(entry.Name(), store.TempPrefix) {
			if data, _ := store.ReadFile(name); len(data) > 0 && bytes.HasPrefix(e.now.Data, data) {
				os.Remove(name)
			}
		}
	}
}

// step loads the latest step that meets a condition; its id is 0 if there is none.
func (l *Ledger) step(where string) (s step, err error) {
	err = l.db.QueryRow(`SELECT id, label, undoable, undoes FROM review_steps WHERE `+where+` ORDER BY id DESC LIMIT 1`).
		Scan(&s.id, &s.label, &s.undoable, &s.undoes)
	if err != nil {
		return s, unlessNoRows(err)
	}
	s.effects, err = all(l.db, func(e *effect) []any {
		return []any{&e.path, &e.slot, &e.proposal, &e.was.Version, &e.was.mode, &e.was.link, &e.was.Data, &e.now.Version, &e.now.mode, &e.now.link, &e.now.Data}
	}, `SELECT path, slot, proposal,
			was, was_mode, was_link, (SELECT data FROM review_blobs WHERE version = was),
			now, now_mode, now_link, (SELECT data FROM review_blobs WHERE version = now)
		FROM review_effects WHERE step = ? ORDER BY rowid`, s.id)
	return s, err
}
