package vault

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path"
	"strings"
	"unicode"

	"golang.org/x/sys/unix"

	"clawa/home"
	"clawa/home/audience"
	"clawa/memory"
	"clawa/memory/diff"
	"clawa/memory/store"
)

// Plan is a step that has been worked out but not taken, so that it can be
// shown first. It applies only to the versions that it was made from.
type Plan struct {
	Label string // names the step in the history, as in "move a.md to b.md"
	Path  string // the page or folder that it makes or removes

	Links    int              // how many links it repairs
	Repaired []string         // the pages that hold them, by their new paths
	Unsure   []memory.Mention // links that it leaves broken or ambiguous
	Widened  audience.Widened // the lines that it takes to new rooms: ask first

	h       *home.Home
	ix      *memory.Index
	changes []store.Change
	edits   []audience.Edit
}

// Apply takes the step, all or nothing, and brings the index up to date.
func (p *Plan) Apply() error {
	err := p.h.Save(p.Label, p.changes...)
	paths := make([]string, len(p.changes))
	for i, change := range p.changes {
		if paths[i] = change.Path; change.Remove && err == nil {
			p.prune(path.Dir(change.Path))
		}
	}
	Refresh(p.h, p.ix, paths) // after a failure too, since a stale index is the likely cause
	return err
}

// prune removes the folders that the step has emptied. Undo makes them again.
func (p *Plan) prune(dir string) {
	for strings.Contains(dir, "/") && home.InVault(dir) && unix.Rmdir(p.h.Store.Abs(dir)) == nil {
		dir = path.Dir(dir)
	}
}

// source is a file as it is on disk, for rewriting.
type source struct {
	store.File
	path, text string
}

func (p *Plan) read(file string) (source, error) {
	onDisk, err := p.h.Store.Read(file)
	if err != nil {
		return source{}, err
	}
	text, err := store.Decode(onDisk.Data)
	if err != nil {
		err = &store.FileError{Path: file, Err: err}
	}
	return source{onDisk, file, text}, err
}

// rewrite adds the change of a file, which may not exist yet, to a new text.
func (p *Plan) rewrite(from source, text string) {
	p.changes = append(p.changes, store.Change{Path: from.path, Expect: from.Version, Data: store.Encode(text, from.Data)})
	p.edits = append(p.edits, audience.Edit{Path: from.path, Current: from.text, NewCurrent: text})
}

// weigh finds out whether the edits take a line to a new room.
func (p *Plan) weigh() (*Plan, error) {
	if home.InsidePi() {
		return p, nil // the agent's edits stay unreviewed, and so reach no room
	}
	for i := range p.edits {
		edit := &p.edits[i]
		var err error
		if edit.Reviewed, err = p.h.ReviewedText(cmp.Or(edit.From, edit.Path)); err != nil {
			return nil, err
		}
		edit.NewReviewed = diff.Carry(edit.Current, edit.NewCurrent, edit.Reviewed)
	}
	p.Widened = audience.Widening(p.h, p.edits...)
	return p, nil
}

// checkPlace refuses a path that is no place for a new page.
func checkPlace(h *home.Home, file string) error {
	if strings.ContainsFunc(file, unicode.IsControl) {
		return fmt.Errorf("%q would be hard to link to; choose a name with no control character", file)
	}
	return checkFound(h, file)
}

// checkFound refuses a path at which the vault would not find a page.
func checkFound(h *home.Home, file string) error {
	switch {
	case !fs.ValidPath(file) || !home.InVault(file) || !strings.Contains(file, "/"):
		return fmt.Errorf("%s is not inside %s/, where pages live", file, h.Vault)
	case h.Kind(file+".md") != home.KindPage && h.Kind(file) == home.KindOther:
		return fmt.Errorf("%q would be hidden from the vault; choose a name with no leading dot", file)
	}
	return nil
}

// checkFree refuses to put a file where something is, even a dangling link.
func checkFree(h *home.Home, file string) error {
	if _, err := os.Lstat(h.Store.Abs(file)); err == nil {
		return fmt.Errorf("%s already exists; choose another name", file)
	}
	return nil
}

// asPage gives a name its ".md".
func asPage(file string) string {
	if memory.IsPage(file) {
		return file
	}
	return file + ".md"
}
