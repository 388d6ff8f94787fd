package review

import (
	"database/sql"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"clawa/memory/git"
	"clawa/memory/store"
)

// baseline records the first reviewed version of every file, all at once: what
// git's HEAD holds if the file is tracked, and otherwise the file as it is.
func (l *Ledger) baseline() error {
	var taken bool
	if err := l.db.QueryRow(`SELECT EXISTS (SELECT 1 FROM review_baseline)`).Scan(&taken); err != nil || taken {
		return err
	}
	entries := l.scope.List()
	started := time.Now()
	l.files.Stat(entries)
	inHead, err := l.differentInHead(entries)
	if err != nil {
		return fmt.Errorf("cannot read this home's last commit: %w", err)
	}
	return l.db.Update(func(tx *sql.Tx) error {
		insert, err := tx.Prepare(`INSERT INTO review_files (path, reviewed, mode, seen, stamp) VALUES (?, ?, ?, ?, ?)`)
		if err != nil {
			return err
		}
		defer insert.Close()
		record := func(e store.Entry, first, current store.File) error {
			if first.Exists() {
				first = fileOf(l.scope.Baseline(e.Path, first.Data))
			}
			// A file that already differs is left for the next scan to keep.
			seen := stamp(e, started)
			if first.Version != current.Version {
				seen = 0
			}
			if err := putBlob(tx, first); err != nil {
				return err
			}
			_, err := insert.Exec(e.Path, first.Version, l.mode(e.Path), first.Version, seen)
			return err
		}
		for _, e := range entries {
			current, _ := l.files.Read(e.Path) // an unreadable file is new once it can be read
			first, modified := inHead[e.Path]
			if delete(inHead, e.Path); !modified {
				first = current
			}
			if err := record(e, first, current); err != nil {
				return err
			}
		}
		for path, deleted := range inHead {
			if err := record(store.Entry{Path: path}, deleted, store.File{}); err != nil {
				return err
			}
		}
		_, err = tx.Exec(`INSERT INTO review_baseline VALUES (?)`, started.UnixMilli())
		return err
	})
}

// differentInHead returns HEAD's version of each covered file that has been
// modified or deleted since.
func (l *Ledger) differentInHead(entries []store.Entry) (map[string]store.File, error) {
	repo, err := git.Open(l.files.Root())
	if errors.Is(err, git.ErrNoRepository) {
		return nil, nil
	}
	head, err := repo.Head()
	if err != nil {
		return nil, err
	}
	tree, err := repo.Tree(head)
	if err != nil {
		return nil, err
	}
	maps.DeleteFunc(tree, func(path string, blob git.Blob) bool { return !blob.Regular() || !l.scope.Covers(path) })
	unlisted := maps.Clone(tree)
	var present []string
	for _, e := range entries {
		if tree[e.Path].Regular() && l.readable(e) {
			present = append(present, e.Path)
			delete(unlisted, e.Path)
		}
	}
	modified, err := repo.Modified(tree, present)
	if err != nil {
		return nil, err
	}
	different := map[string]store.File{}
	for _, path := range slices.AppendSeq(modified, maps.Keys(unlisted)) {
		current, _ := l.files.Read(path) // only a hint at the line endings
		data, err := repo.Checkout(path, tree[path], current.Data)
		if err != nil {
			return nil, err
		}
		different[path] = fileOf(data)
	}
	return different, nil
}

// readable reports whether git can be asked to hash a file: it would wait for
// ever on a pipe, and give up on all the others over one that it may not open.
func (l *Ledger) readable(e store.Entry) bool {
	mode := l.mode(e.Path)
	return mode.IsRegular() && mode&0o400 != 0 && e.Size <= store.MaxBytes
}
