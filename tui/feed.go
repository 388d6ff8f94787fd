package tui

import (
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"sync"

	tea "charm.land/bubbletea/v2"

	"clawa/home"
	"clawa/home/pi"
	"clawa/home/vault"
	"clawa/home/watch"
	"clawa/memory"
	"clawa/memory/store"
	"clawa/tui/screen"
)

// feed keeps Env in step with the disk. Its steps run one at a time, in the
// background: list the files, index them, then follow each batch of changes.
type feed struct {
	mu      sync.Mutex
	watcher *watch.Watcher
	closed  bool
}

// snapshot is the home after a batch of changes.
type snapshot struct {
	home   *home.Home
	files  []store.Entry
	index  *memory.Index
	unread []home.Finding
	batch  watch.Batch
	closed bool
}

func (m *Model) startFeed() tea.Cmd {
	h := m.env.Home
	return screen.Go(func() (snapshot, error) {
		// Watching starts before reading, so that no change falls between the two.
		err := m.feed.start(h)
		files, _ := h.Files()
		return snapshot{home: h, files: files, batch: watch.Batch{All: true, State: true, Sessions: true, Problem: err}}, nil
	}, func(s snapshot, _ error) tea.Cmd {
		return tea.Batch(m.apply(s), screen.Go(func() (snapshot, error) { return s.indexed(), nil }, m.follow))
	})
}

func (m *Model) follow(s snapshot, _ error) tea.Cmd {
	if s.closed {
		return nil
	}
	return tea.Batch(m.apply(s), screen.Go(func() (snapshot, error) { return m.feed.next(s), nil }, m.follow))
}

func (m *Model) apply(s snapshot) tea.Cmd {
	// The user may have changed Clawa since this snapshot's was chosen.
	if h, err := s.home.As(m.env.Home.Clawa.ID); err == nil {
		s.home = h
	}
	fresh := s.index != m.env.Index
	m.env.Home, m.env.Files, m.env.Index, m.env.Unread = s.home, s.files, s.index, s.unread
	if s.files == nil {
		m.env.Files = []store.Entry{}
	}
	if err := s.batch.Problem; err != nil {
		m.Fail(fmt.Errorf("%w. ctrl+r reads the home again", err))
	}
	var cmds []tea.Cmd
	if b := s.batch; b.All || b.State || b.Sessions || len(b.Paths) > 0 {
		cmds = append(cmds, m.broadcast(screen.Changed(b)))
	}
	if fresh {
		cmds = append(cmds, m.broadcast(screen.Indexed{}), func() tea.Msg { s.index.Prepare(); return nil })
	}
	return tea.Batch(cmds...)
}

// reload reads everything again, for when changes cannot be followed.
func (m *Model) reload() tea.Cmd {
	s := snapshot{home: m.env.Home, index: m.env.Index}
	return m.Do("Reading the home", func() (string, error) {
		s = s.after(watch.Batch{All: true, State: true, Sessions: true})
		return "Read the home again", nil
	}, func() tea.Cmd { return m.apply(s) })
}

func (f *feed) start(h *home.Home) error {
	var sessions []string
	for _, c := range h.Crew {
		sessions = append(sessions, pi.SessionDirs(h.Store.Abs(c.Dir))...)
	}
	w, err := watch.Start(h, sessions...)
	if err != nil {
		return err
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.watcher = w
	if f.closed {
		return w.Close()
	}
	return nil
}

func (f *feed) close() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.closed = true
	if f.watcher != nil {
		f.watcher.Close()
	}
}

func (f *feed) next(s snapshot) snapshot {
	if f.watcher != nil {
		if b, open := f.watcher.Next(); open {
			return s.after(b)
		}
	}
	return snapshot{closed: true}
}

func (s snapshot) indexed() snapshot {
	s.index, s.unread = vault.Load(s.home)
	debug.SetGCPercent(vault.GCPercent)
	s.batch = watch.Batch{}
	return s
}

// after returns the snapshot that follows b, reading only what b names.
func (s snapshot) after(b watch.Batch) snapshot {
	s.batch = b
	if !b.All && len(b.Paths) == 0 {
		return s
	}
	s.home = s.home.Reload()
	before := s.files
	if b.All || slices.ContainsFunc(b.Paths, s.relists) {
		s.files, _ = s.home.Files()
	}
	if s.index != nil {
		paths := b.Paths
		if b.All {
			paths = []string{"."}
		}
		untouched := slices.DeleteFunc(slices.Clone(s.unread), func(f home.Finding) bool {
			return slices.ContainsFunc(paths, func(dir string) bool { return home.Within(f.Path, dir) })
		})
		s.unread = append(untouched, vault.Refresh(s.home, s.index, paths)...)
	}
	// Screens ask about files, so a folder's are named too.
	for _, dir := range b.Paths {
		for _, e := range slices.Concat(below(before, dir), below(s.files, dir)) {
			s.batch.Paths = append(s.batch.Paths, e.Path)
		}
	}
	slices.Sort(s.batch.Paths)
	s.batch.Paths = slices.Compact(s.batch.Paths)
	return s
}

// relists reports whether a change to path may add to the list of files or take from it.
func (s snapshot) relists(path string) bool {
	_, listed := locate(s.files, path)
	info, err := os.Lstat(s.home.Store.Abs(path))
	switch {
	case err != nil:
		return listed || len(below(s.files, path)) > 0
	case listed:
		return !info.Mode().IsRegular()
	}
	return !info.Mode().IsRegular() || s.home.Kind(path) != home.KindOther || path == home.CrewPath
}

func locate(files []store.Entry, path string) (int, bool) {
	return slices.BinarySearchFunc(files, path, func(e store.Entry, path string) int { return strings.Compare(e.Path, path) })
}

func below(files []store.Entry, dir string) []store.Entry {
	from, _ := locate(files, dir+"/")
	to, _ := locate(files, dir+string('/'+1))
	return files[from:to]
}
