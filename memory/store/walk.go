package store

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"clawa/memory/parallel"
)

// Entry is one listed file. Size and the times are zero until Stat fills them in.
type Entry struct {
	Path       string
	Link       bool
	Size       int64
	ModTime    time.Time
	ChangeTime time.Time // Unlike ModTime, no editor can set it back.
}

// Walk lists everything below dir that is not a folder and that keep accepts,
// sorted by path. It enters the folders that keep accepts, but no link to a
// folder, so it cannot loop. keep is called concurrently. Folders that could
// not be read come back as *FileError values beside the rest.
func (s *Store) Walk(dir string, keep func(path string, folder bool) bool) ([]Entry, []error) {
	var (
		mu       sync.Mutex
		wg       sync.WaitGroup
		entries  []Entry
		failures []error
		slots    = make(chan struct{}, runtime.GOMAXPROCS(0))
		visit    func(dir string)
	)
	visit = func(dir string) {
		slots <- struct{}{}
		defer func() { <-slots }()
		children, err := os.ReadDir(s.Abs(dir))
		var found []Entry
		for _, child := range children {
			name := path.Join(dir, child.Name())
			switch {
			case !keep(name, child.IsDir()):
			case child.IsDir():
				wg.Go(func() { visit(name) })
			default:
				found = append(found, Entry{Path: name, Link: child.Type()&fs.ModeSymlink != 0})
			}
		}
		mu.Lock()
		defer mu.Unlock()
		entries = append(entries, found...)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			failures = append(failures, fileError(dir, err))
		}
	}
	visit(dir)
	wg.Wait()
	SortEntries(entries)
	return entries, failures
}

// SortEntries orders entries by path.
func SortEntries(entries []Entry) {
	slices.SortFunc(entries, func(a, b Entry) int { return strings.Compare(a.Path, b.Path) })
}

// Stat fills in each entry's size and times, following links. They stay zero
// for a file that has gone or cannot be reached.
func (s *Store) Stat(entries []Entry) {
	parallel.Each(len(entries), func(i int) {
		var st unix.Stat_t
		if e := &entries[i]; unix.Stat(s.Abs(e.Path), &st) == nil {
			e.Size, e.ModTime, e.ChangeTime = st.Size, time.Unix(st.Mtim.Unix()), time.Unix(st.Ctim.Unix())
		}
	})
}
