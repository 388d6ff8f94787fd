package draft

import (
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"clawa/home"
	"clawa/memory/store"
)

// Dir holds the copies that Copy makes, each in a folder of its own.
const Dir = home.StateDir + "/drafts"

// Copy writes data to a private file named like file, and returns its absolute
// name. It goes in Dir or, if the home cannot be written to, the temporary folder.
func Copy(h *home.Home, file string, data []byte) (string, error) {
	write := func(parent string) (string, error) {
		if err := os.MkdirAll(parent, 0o700); err != nil {
			return "", err
		}
		dir, err := os.MkdirTemp(parent, time.Now().Format("clawa-2006-01-02-"))
		if err != nil {
			return "", err
		}
		name := filepath.Join(dir, path.Base(file))
		return name, os.WriteFile(name, data, 0o600)
	}
	if _, err := os.Stat(h.Root); err == nil && h.MakeStateDir() == nil {
		if name, err := write(h.Store.Abs(Dir)); err == nil {
			return name, nil
		}
	}
	name, err := write(os.TempDir())
	if err != nil {
		return "", errors.Join(errors.New("cannot write a copy of "+file), err)
	}
	return name, nil
}

// Copies lists the copies in the home that nobody has discarded, oldest day first.
func Copies(h *home.Home) []store.Entry {
	// An editor's swap and backup files are no copies. Most homes have no Dir at all.
	copies, _ := h.Store.Walk(Dir, func(file string, _ bool) bool {
		return !strings.HasPrefix(path.Base(file), ".") && !strings.HasSuffix(file, "~")
	})
	copies = slices.DeleteFunc(copies, func(e store.Entry) bool { return !IsCopy(e.Path) })
	h.Store.Stat(copies)
	return copies
}

// IsCopy reports whether a path of the home is where Copy puts one.
func IsCopy(file string) bool { return path.Dir(path.Dir(file)) == Dir }

// Discard removes a copy, with whatever an editor has left beside it.
func Discard(name string) error { return os.RemoveAll(filepath.Dir(name)) }
