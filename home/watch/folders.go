package watch

import (
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"clawa/home"
	"clawa/memory/store"
)

// wanted reports whether a folder holds files that clawa shows or obeys.
func (w *Watcher) wanted(dir string) bool {
	if !home.Skipped(dir) || dir == home.StateDir || home.Within(dir, home.NotesDir) {
		return true
	}
	own := strings.TrimPrefix(dir, w.home.Owner(dir).Dir+"/")
	return own == ".pi" || own == path.Dir(home.NotesDir) || own == home.DiscordDir
}

func (w *Watcher) addAll() {
	w.addTree(".")
	for _, dir := range w.sessions {
		w.addNearest(dir)
	}
}

// addNew starts following a new folder or link. It reports whether file is of interest.
func (w *Watcher) addNew(file string) bool {
	info, err := os.Lstat(w.home.Store.Abs(file))
	switch {
	case err != nil:
	case info.Mode()&os.ModeSymlink != 0:
		w.addLink(file)
	case info.IsDir() && w.wanted(file):
		w.addTree(file)
	case info.IsDir():
		return false
	}
	return true
}

// addTree watches each folder before it is listed, so that no new file falls between the two.
func (w *Watcher) addTree(dir string) {
	var mu sync.Mutex
	w.add(w.home.Store.Abs(dir))
	files, _ := w.home.Store.Walk(dir, func(file string, folder bool) bool {
		if !folder {
			return true
		}
		if !w.wanted(file) {
			return false
		}
		mu.Lock()
		defer mu.Unlock()
		w.add(w.home.Store.Abs(file))
		return true
	})
	for _, f := range files {
		if f.Link {
			w.addLink(f.Path)
		}
	}
}

// dropTree forgets a folder that has moved. Its watches move with it, and would
// go on reporting under the old name.
func (w *Watcher) dropTree(name string) {
	for _, dir := range w.events.WatchList() {
		if home.Within(dir, name) {
			_ = w.events.Remove(dir) // The kernel may have dropped it first.
		}
	}
}

// addLink follows a vault or a file that really lives outside the home.
func (w *Watcher) addLink(link string) {
	target, err := store.Resolve(w.home.Store.Abs(link))
	if _, inside := w.home.Store.Rel(target); err != nil || inside {
		return
	}
	if link == w.home.Vault {
		w.addTree(link)
	} else if w.home.Kind(link) != home.KindOther {
		w.links[target] = append(w.links[target], link)
		w.add(filepath.Dir(target))
	}
}

// addNearest watches dir or, until it exists, the folder that it will appear in.
func (w *Watcher) addNearest(dir string) {
	for {
		if _, err := os.Stat(dir); err == nil || dir == filepath.Dir(dir) {
			w.add(dir)
			return
		}
		dir = filepath.Dir(dir)
	}
}

func (w *Watcher) add(dir string) {
	if err := w.events.Add(dir); err != nil && w.problem == nil {
		w.problem = unseen(err)
	}
}
