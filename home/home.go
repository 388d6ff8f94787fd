// Package home finds, opens and creates the folder that an agent lives in. It
// knows what each file there is for; its subpackages act on them.
package home

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"clawa/memory/store"
)

// Where things are in a home.
const (
	StateDir     = ".clawa"
	ConfigPath   = StateDir + "/config.jsonc"
	StatePath    = StateDir + "/state.sqlite"
	CrewPath     = ".pi/claw.jsonc"
	NotesDir     = ".pi/context/notes"
	DiscordDir   = ".pi/clawa-discord"
	MemoryDir    = "memory"
	OldVaultDir  = "vault"
	Instructions = "AGENTS.md"
)

// ErrNoHome says that there is no home where one was looked for.
var ErrNoHome = errors.New("no home")

// Home is a home as it was when opened. It never changes, so goroutines may
// share it; Reload gives a newer one.
type Home struct {
	Root     string // Absolute, with no link in it.
	Store    *store.Store
	Vault    string // MemoryDir, or OldVaultDir in a home that has only that.
	Runtime  Runtime
	Human    string    // What the owner is called, if known.
	CrewDir  string    // Where new specialists go.
	Crew     []Clawa   // The main Clawa, then the specialists.
	Clawa    Clawa     // The one acting.
	Findings []Finding // What was wrong with the files that describe the home.

	state *connections
}

// Options says which home to open, and as whom.
type Options struct {
	Dir string // Any folder in the home. Blank means as Locate says.
	As  string // A Clawa's id or name. Blank means the one whose folder Dir is in.
}

// Locate returns the absolute folder to look for a home in: dir, else
// $CLAWA_HOME, else the current folder if it is in a home, else ~/clawa-home.
func Locate(dir string) (string, error) {
	if dir = cmp.Or(dir, os.Getenv("CLAWA_HOME")); dir != "" {
		return filepath.Abs(dir)
	}
	if cwd, err := os.Getwd(); err == nil {
		if _, _, err := find(cwd); err == nil {
			return cwd, nil
		}
	}
	user, err := os.UserHomeDir()
	return filepath.Join(user, "clawa-home"), err
}

// Open opens a home and writes nothing. Broken files in it become Findings.
func Open(opts Options) (*Home, error) {
	dir, err := Locate(opts.Dir)
	if err != nil {
		return nil, err
	}
	root, start, err := find(dir)
	if err != nil {
		return nil, err
	}
	h := load(store.New(root), &connections{})
	if opts.As != "" {
		return h.As(opts.As)
	}
	start, _ = h.Store.Rel(start)
	h.Clawa = h.Owner(start)
	return h, nil
}

// Reload returns the home as it is now, acting as the same Clawa if that still exists.
func (h *Home) Reload() *Home {
	fresh := load(h.Store, h.state)
	if same, err := fresh.As(h.Clawa.ID); err == nil {
		return same
	}
	return fresh
}

func load(files *store.Store, state *connections) *Home {
	h := &Home{Root: files.Root(), Store: files, Vault: MemoryDir, state: state}
	if isFolder(files.Abs(OldVaultDir)) && !holdsFiles(files.Abs(MemoryDir)) {
		h.Vault = OldVaultDir
	}
	h.loadCrew()
	h.loadRuntime()
	h.Clawa = h.Crew[0]
	return h
}

// find returns the root of the home that holds dir, and dir's real path.
func find(dir string) (root, start string, err error) {
	start, err = filepath.EvalSymlinks(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", "", err
	}
	if err == nil {
		// A specialist has a CLAW.md too, so the crew file is looked for first.
		for _, marker := range []string{CrewPath, "CLAW.md"} {
			if root, ok := nearest(start, marker); ok {
				return root, start, nil
			}
		}
	}
	return "", "", fmt.Errorf("%w at %s: it has no CLAW.md or %s; run `clawa` to set one up, or name one with --home", ErrNoHome, dir, CrewPath)
}

func nearest(dir, marker string) (string, bool) {
	for ; ; dir = filepath.Dir(dir) {
		if _, err := os.Lstat(filepath.Join(dir, marker)); err == nil {
			return dir, true
		}
		if dir == filepath.Dir(dir) {
			return "", false
		}
	}
}

func isFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

// holdsFiles looks past empty folders, which undoing a move leaves behind.
func holdsFiles(dir string) bool {
	entries, _ := os.ReadDir(dir)
	return slices.ContainsFunc(entries, func(e os.DirEntry) bool {
		return !e.IsDir() || holdsFiles(filepath.Join(dir, e.Name()))
	})
}

// Tilde shortens an absolute path in the user's own folder, for showing.
func Tilde(name string) string {
	if user, err := os.UserHomeDir(); err == nil && strings.HasPrefix(name, user+"/") {
		return "~" + name[len(user):]
	}
	return name
}
