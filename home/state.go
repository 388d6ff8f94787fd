package home

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"sync"

	"clawa/memory/state"
	"clawa/memory/store"
)

// connections holds the database handles that every snapshot of a home shares.
type connections struct {
	mu                   sync.Mutex
	writer, reader, none *state.DB
}

// MakeStateDir creates .clawa/, private to the user and hidden from git.
func (h *Home) MakeStateDir() error {
	if err := os.Mkdir(h.Store.Abs(StateDir), 0o700); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	const ignore = StateDir + "/.gitignore"
	if _, err := os.Lstat(h.Store.Abs(ignore)); err == nil {
		return nil
	}
	// The owner may have made the folder by hand, to write a config in it.
	if err := os.Chmod(h.Store.Abs(StateDir), 0o700); err != nil {
		return err
	}
	err := h.Store.Write(store.Change{Path: ignore, Data: []byte("*\n")})
	if _, raced := errors.AsType[*store.StaleError](err); raced {
		return nil
	}
	return err
}

// State returns the home's database for writing, creating it on first use.
func (h *Home) State() (db *state.DB, err error) {
	c := h.state
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.writer == nil {
		if err := h.MakeStateDir(); err != nil {
			return nil, fmt.Errorf("cannot keep a history in this home: %w", err)
		}
		c.writer, err = state.Open(h.Store.Abs(StatePath))
	}
	return c.writer, err
}

// PeekState returns the home's database for reading, and writes nothing. Until
// one exists it returns an empty one, so do not hold on to the result.
func (h *Home) PeekState() (db *state.DB, err error) {
	c := h.state
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.writer != nil {
		return c.writer, nil
	}
	file, handle := h.Store.Abs(StatePath), &c.reader
	if info, err := os.Stat(file); errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0 {
		handle = &c.none
	}
	if *handle == nil {
		*handle, err = state.Peek(file)
	}
	return *handle, err
}

// Close releases the database for every snapshot of this home.
func (h *Home) Close() error {
	c := h.state
	c.mu.Lock()
	defer c.mu.Unlock()
	var err error
	for _, db := range []*state.DB{c.writer, c.reader, c.none} {
		if db != nil {
			err = errors.Join(err, db.Close())
		}
	}
	return err
}
