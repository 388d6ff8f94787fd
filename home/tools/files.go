package tools

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"clawa/home"
	"clawa/home/audience"
	"clawa/home/tools/shelf"
	"clawa/memory"
	"clawa/memory/store"
)

// folder is the Markdown under one folder of the home, as T1 may use it.
type folder struct {
	home *home.Home
	dir  string // the vault, or one chat's notes
}

// Pages is the vault as a model may use it at T1: Markdown only, and no link.
func Pages(h *home.Home) shelf.Files { return folder{h, h.Vault} }

// check refuses a path that is not a page of the folder, or that passes through a link.
func (f folder) check(file string) error {
	inside, ok := strings.CutPrefix(file, f.dir+"/")
	if !ok || !fs.ValidPath(file) || len(file) > maxPath || strings.ContainsFunc(file, isUnfit) {
		return errors.New(`the path must stay inside ` + f.dir + `/, with no empty, "." or ".." part and no backslash`)
	}
	if f.home.Kind(file) == home.KindOther || strings.Contains("/"+inside, "/.") {
		return fmt.Errorf("%s: only .md files can be used, and none that is hidden", file)
	}
	if !home.InVault(file) {
		return f.home.Store.Confine(file)
	}
	// The owner may keep the whole vault elsewhere. No link within it is followed.
	root, err := store.Resolve(f.home.Store.Abs(f.dir))
	if err != nil || store.New(root).Confine(inside) != nil {
		return fmt.Errorf("%s: leads through a link, or through a file", file)
	}
	return nil
}

const maxPath = 1024

func isUnfit(r rune) bool { return r < ' ' || r == '\\' }

func (f folder) Paths() (paths []string) {
	if !home.InVault(f.dir) && f.home.Store.Confine(f.dir) != nil {
		return nil
	}
	entries, _ := f.home.Store.Walk(f.dir, func(file string, isFolder bool) bool { // check reports what cannot be read
		return path.Base(file)[0] != '.' && (isFolder || f.home.Kind(file) != home.KindOther)
	})
	for _, entry := range entries {
		if !entry.Link {
			paths = append(paths, entry.Path)
		}
	}
	return paths
}

func (f folder) Text(file string, buf *[]byte) (string, bool) {
	text, _ := f.home.Store.Borrow(file, buf) // one bad file must not fail a search
	return text, text != ""
}

func (f folder) Read(file string) (store.File, error) {
	if err := f.check(file); err != nil {
		return store.File{}, err
	}
	return f.home.Store.Read(file)
}

func (f folder) Write(change store.Change) error {
	if err := f.check(change.Path); err != nil {
		return err
	}
	ledger, err := f.home.Ledger()
	if err != nil {
		return err
	}
	return ledger.Write("written by "+f.home.Clawa.Name+" with clawa_memory", change)
}

// shared is the vault as a room below T1 sees it. A withheld page, a link and a
// bad path are all simply missing: any difference would tell the room something.
type shared struct {
	vault folder
	view  *audience.View
	index func() *memory.Index
}

func sharedWith(r *request) shared {
	view := audience.For(r.home, r.room)
	return shared{folder{r.home, r.home.Vault}, view, sync.OnceValue(view.Index)}
}

func (s shared) Paths() []string {
	return slices.DeleteFunc(s.index().Paths(), func(file string) bool { return s.vault.check(file) != nil })
}

func (s shared) Text(file string, _ *[]byte) (string, bool) { return s.index().Page(file).Text, true }

func (s shared) Read(file string) (store.File, error) {
	if s.vault.check(file) == nil {
		if seen, err := s.view.Read(file); err == nil && seen.Text != "" {
			return store.File{Data: []byte(seen.Text), Version: seen.Version}, nil
		}
	}
	return store.File{}, nil
}

func (shared) Write(store.Change) error { return errReadOnly }

var errReadOnly = errors.New("in this room memory can only be listed, read and searched")
