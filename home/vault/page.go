package vault

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"strings"
	"unicode"

	"clawa/home"
	"clawa/memory"
	"clawa/memory/store"
)

// Create plans a new page that holds only a title. The path, from the home's
// root, may leave out its ".md".
func Create(h *home.Home, ix *memory.Index, file string) (*Plan, error) {
	file = asPage(file)
	if err := cmp.Or(checkPlace(h, file), checkFree(h, file)); err != nil {
		return nil, err
	}
	title := []rune(strings.ReplaceAll(strings.TrimSuffix(path.Base(file), path.Ext(file)), "-", " "))
	title[0] = unicode.ToTitle(title[0])
	p := &Plan{Label: "create " + file, Path: file, h: h, ix: ix}
	p.rewrite(source{path: file}, "# "+string(title)+"\n\n")
	return p, nil
}

// Delete plans the removal of a page, a note or a folder of the vault. The
// links that this breaks are in the plan's Unsure.
func Delete(h *home.Home, ix *memory.Index, name string) (*Plan, error) {
	if h.Kind(name) != home.KindNote {
		if err := checkFound(h, name); err != nil {
			return nil, err
		}
	}
	files, err := contents(h, name)
	if err != nil {
		return nil, err
	}
	p := &Plan{Label: "delete " + name, Path: name, h: h, ix: ix}
	var gone []string
	for _, entry := range files {
		file, err := h.Store.Read(entry.Path)
		if err != nil {
			return nil, err
		}
		p.changes = append(p.changes, store.Change{Path: entry.Path, Expect: file.Version, Remove: true})
		gone = append(gone, entry.Path)
	}
	p.Unsure = ix.Backlinks(gone...)
	return p, nil
}

// contents lists the file at name, or every file in the folder.
func contents(h *home.Home, name string) ([]store.Entry, error) {
	info, err := os.Lstat(h.Store.Abs(name))
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s: no such page or folder", name)
	case !info.IsDir():
		return []store.Entry{{Path: name, Link: info.Mode()&os.ModeSymlink != 0}}, nil
	}
	files, failures := h.Store.Walk(name, func(string, bool) bool { return true })
	if len(files) == 0 && failures == nil {
		return nil, fmt.Errorf("%s is an empty folder", name)
	}
	return files, cmp.Or(failures...)
}
