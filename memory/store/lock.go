package store

import (
	"context"
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

const (
	lockPatience = 15 * time.Second
	lockRetry    = 2 * time.Millisecond
	notesDir     = ".pi/context/notes/"
)

// lockFolder returns the folder that pi-clawa locks before it writes file: the
// whole vault, one chat's notes, or else the folder that holds the real file.
func (s *Store) lockFolder(file string) (string, error) {
	if real, inside := s.Real(file); inside {
		file = real
	}
	dir := path.Dir(file)
	if strings.HasPrefix(file, "memory/") {
		dir = "memory"
	} else if rest, ok := strings.CutPrefix(dir, notesDir); ok {
		chat, _, _ := strings.Cut(rest, "/")
		dir = notesDir + chat
	}
	return Resolve(s.Abs(dir))
}

// lock takes the lock of every change and returns what releases them.
func (s *Store) lock(changes []Change) (unlock func(), err error) {
	// Creating folders below must never bring a deleted home back.
	if _, err := os.Stat(s.root); err != nil {
		return nil, fileError(s.root, err)
	}
	var folders []string
	for _, c := range changes {
		folder, err := s.lockFolder(c.Path)
		if err == nil {
			err = os.MkdirAll(folder, folderMode)
		}
		if err != nil {
			return nil, fileError(c.Path, err)
		}
		folders = append(folders, folder)
	}
	slices.Sort(folders) // One order for all writers rules out deadlock.

	var held []*flock.Flock
	unlock = func() {
		for _, l := range held {
			l.Close()
		}
	}
	ctx, cancel := context.WithTimeout(context.Background(), lockPatience)
	defer cancel()
	for _, folder := range slices.Compact(folders) {
		l := flock.New(folder, flock.SetFlag(os.O_RDONLY))
		if _, err := l.TryLockContext(ctx, lockRetry); err != nil {
			unlock()
			if ctx.Err() != nil {
				err = errors.New("another program keeps this folder locked; try again")
			}
			return nil, fileError(filepath.Base(folder), err)
		}
		held = append(held, l)
	}
	return unlock, nil
}
