// Package watch reports changes to a home as they happen, without polling.
package watch

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"clawa/home"
	"clawa/memory/store"
)

const (
	// One save is several events, so a batch ends only after a quiet moment...
	quiet = 12 * time.Millisecond
	// ...or after this long, so that a busy writer cannot hold it back.
	longest = 250 * time.Millisecond
)

// Batch is what changed in one burst.
type Batch struct {
	// Paths are the files and folders that appeared, changed or went, sorted.
	// A folder stands for everything in it.
	Paths    []string
	All      bool // Anything may have changed.
	State    bool // The state database was written.
	Sessions bool // One of Pi's conversations was.

	// Problem says why some changes will go unseen from now on.
	Problem error
}

// Watcher follows one home. Next must not be called concurrently.
type Watcher struct {
	home     *home.Home
	events   *fsnotify.Watcher
	sessions []string            // Absolute folders, which need not exist yet.
	links    map[string][]string // Files outside the home, and the paths that lead to them.
	problem  error
}

// Start watches every folder that holds the home's files, and sessionDirs.
func Start(h *home.Home, sessionDirs ...string) (*Watcher, error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, unseen(err)
	}
	w := &Watcher{home: h, events: events, sessions: sessionDirs, links: map[string][]string{}}
	w.addAll()
	return w, nil
}

// Close stops the watcher, and ends a waiting Next.
func (w *Watcher) Close() error { return w.events.Close() }

// Next waits for the next batch. It reports false once the watcher is closed.
func (w *Watcher) Next() (Batch, bool) {
	var b Batch
	paths := map[string]bool{}
	var settled <-chan time.Time
	var deadline time.Time
	for {
		if len(paths) > 0 || b.All || b.State || b.Sessions || w.problem != nil {
			if deadline.IsZero() {
				deadline = time.Now().Add(longest)
			}
			settled = time.After(min(quiet, time.Until(deadline)))
		}
		select {
		case event, open := <-w.events.Events:
			if !open {
				return b, false
			}
			w.note(event, &b, paths)
		case _, open := <-w.events.Errors:
			if !open {
				return b, false
			}
			// The kernel's queue overflowed, perhaps over the news of a new folder.
			b.All = true
			w.addAll()
		case <-settled:
			b.Paths = slices.Sorted(maps.Keys(paths))
			b.Problem, w.problem = w.problem, nil
			return b, true
		}
	}
}

func (w *Watcher) note(event fsnotify.Event, b *Batch, paths map[string]bool) {
	for _, link := range w.links[event.Name] {
		paths[link] = true
	}
	for _, dir := range w.sessions {
		if home.Within(dir, event.Name) {
			w.addNearest(dir)
			b.Sessions = true
		} else if home.Within(event.Name, dir) {
			b.Sessions = true
			return
		}
	}
	file, inside := w.home.Store.Rel(event.Name)
	switch {
	case !inside || strings.HasPrefix(path.Base(file), store.TempPrefix):
	case file == ".":
		b.All = true
		if _, err := os.Stat(w.home.Root); err != nil {
			w.problem = fmt.Errorf("the home at %s was moved or deleted; quit and open it where it is now", w.home.Root)
		}
	case file == home.StatePath:
		b.State = true
	case strings.HasPrefix(file, home.StatePath): // Its journal.
	case w.wanted(path.Dir(file)):
		if event.Has(fsnotify.Rename) {
			w.dropTree(event.Name)
		}
		if event.Has(fsnotify.Create | fsnotify.Rename) {
			if !w.addNew(file) {
				return
			}
			b.State = b.State || file == home.StateDir
		}
		paths[file] = true
	}
}

func unseen(err error) error {
	if errors.Is(err, os.ErrNotExist) || errors.Is(err, os.ErrPermission) {
		return nil // Gone already, or reported as unreadable by whoever lists it.
	}
	return fmt.Errorf("outside changes will go unseen until you raise the system's limit on file watches (%w)", err)
}
