package setup

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"clawa/home"
	"clawa/memory/scan"
	"clawa/memory/store"
)

// Plan is a home to be created.
type Plan struct {
	Dir     string // Absolute.
	Answers Answers

	// Brought are files from elsewhere, by path. They take the place of templates
	// and, unlike those, approve no sharing.
	Brought map[string][]byte
}

// Created says what Create did.
type Created struct {
	Root    string   `json:"root"`
	Written []string `json:"written"`
	Kept    []string `json:"kept"`            // Were there already, and are untouched.
	Notes   []string `json:"notes,omitempty"` // What could not be done, though the home works.
}

// CheckDir says why dir, which is absolute, cannot become a home, if it cannot.
func CheckDir(dir string) error {
	real, err := store.Resolve(dir)
	if err != nil {
		return err
	}
	if info, err := os.Stat(real); err == nil && !info.IsDir() {
		return fmt.Errorf("%s is a file; name a folder", dir)
	}
	// Its crew file would make a second root, and hide part of the outer home from it.
	parent := filepath.Dir(real)
	for _, err := os.Stat(parent); err != nil; _, err = os.Stat(parent) {
		parent = filepath.Dir(parent)
	}
	if outer, err := home.Open(home.Options{Dir: parent}); err == nil {
		return fmt.Errorf("%s is inside the home at %s; name a folder outside it", dir, outer.Root)
	}
	return nil
}

// Create writes whatever of the plan is missing and overwrites nothing, so
// running it again finishes one that was cut short.
func Create(p Plan) (*Created, error) {
	if err := CheckDir(p.Dir); err != nil {
		return nil, err
	}
	ours, err := p.Answers.Files()
	if err != nil {
		return nil, err
	}
	for _, name := range []string{p.Answers.Name, p.Answers.Human} {
		if found := new(scan.Scanner).Secrets(name); len(found) > 0 {
			return nil, fmt.Errorf("that name looks like a secret (%s), which would be sent with every call; give another", found[0].Rule)
		}
	}
	if err := os.MkdirAll(p.Dir, 0o700); err != nil {
		return nil, err
	}
	root, err := filepath.EvalSymlinks(p.Dir)
	if err != nil {
		return nil, err
	}
	done := &Created{Root: root, Written: []string{}, Kept: []string{}}

	// These go in before the baseline, which leaves their sharing waiting for review.
	first := map[string][]byte{home.CrewPath: ours[home.CrewPath]}
	maps.Copy(first, p.Brought)
	maps.DeleteFunc(ours, func(path string, _ []byte) bool { _, taken := first[path]; return taken })
	files := store.New(root)
	if err := files.Write(done.missing(files, first)...); err != nil {
		return nil, err
	}
	h, err := home.Open(home.Options{Dir: root})
	if err != nil {
		return nil, err
	}
	defer h.Close()
	if h.Vault != home.MemoryDir { // A new memory/ would hide the older vault.
		maps.DeleteFunc(ours, func(path string, _ []byte) bool { return home.InVault(path) })
	}
	if err := Seed(h, done.missing(files, ours)...); err != nil {
		return nil, err
	}
	slices.Sort(done.Written)
	slices.Sort(done.Kept)
	if p.Answers.Git {
		if err := done.track(h, ours); err != nil {
			done.Notes = append(done.Notes, "git is not fully set up: "+err.Error())
		}
	}
	return done, nil
}

// missing returns the changes that create those of files which are not there, in any letter case.
func (c *Created) missing(s *store.Store, files map[string][]byte) (changes []store.Change) {
	listed := map[string][]os.DirEntry{}
	for path, data := range files {
		dir, name := filepath.Split(s.Abs(path))
		if _, ok := listed[dir]; !ok {
			listed[dir], _ = os.ReadDir(dir) // Write reports a folder that cannot be used.
		}
		if slices.ContainsFunc(listed[dir], func(e os.DirEntry) bool { return strings.EqualFold(e.Name(), name) }) {
			c.Kept = append(c.Kept, path)
			continue
		}
		c.Written = append(c.Written, path)
		changes = append(changes, store.Change{Path: path, Data: data})
	}
	return changes
}

// Seed saves a home's first files as reviewed, but not as a step that undo could take back.
func Seed(h *home.Home, changes ...store.Change) error {
	ledger, err := h.Ledger()
	if err != nil || len(changes) == 0 {
		return err
	}
	if err := h.Save("create the home", changes...); err != nil || home.InsidePi() {
		return err
	}
	step, err := ledger.Last()
	if err != nil {
		return err
	}
	return ledger.Skip(step)
}
