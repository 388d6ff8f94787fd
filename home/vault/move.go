package vault

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"clawa/home"
	"clawa/home/audience"
	"clawa/memory"
	"clawa/memory/store"
)

// Move plans the move of a page, attachment or folder within the vault, with
// every link to and from it repaired. Like mv, it moves into a folder that
// exists or is named with a closing "/". A page may leave out its ".md".
func Move(h *home.Home, ix *memory.Index, from, to string) (*Plan, error) {
	if from = path.Clean(from); ix.Page(asPage(from)) != nil && checkFree(h, from) == nil {
		from = asPage(from)
	}
	if err := checkFound(h, from); err != nil {
		return nil, err
	}
	files, err := contents(h, from)
	if err != nil {
		return nil, err
	}
	if to, err = destination(h, from, to); err != nil {
		return nil, err
	}
	moves := map[string]string{}
	for _, file := range files {
		if file.Link {
			return nil, fmt.Errorf("%s is a symbolic link; move it in your shell", file.Path)
		}
		// Folders count too, since a link may lead to one.
		for name := file.Path; home.Within(name, from); name = path.Dir(name) {
			moves[name] = to + name[len(from):]
		}
	}
	repair, err := ix.Repair(moves)
	if err != nil {
		return nil, err
	}

	p := &Plan{Label: "move " + from + " to " + to, Path: to, Links: repair.Links, Unsure: repair.Ambiguous, h: h, ix: ix}
	for _, file := range files {
		if err := p.carry(file.Path, moves[file.Path], repair); err != nil {
			return nil, err
		}
	}
	for _, file := range slices.Sorted(maps.Keys(repair.Texts)) {
		if p.Repaired = append(p.Repaired, cmp.Or(moves[file], file)); moves[file] != "" {
			continue
		}
		page, err := p.read(file)
		if err = cmp.Or(err, p.checkIndexed(page)); err != nil {
			return nil, err
		}
		p.rewrite(page, repair.Texts[file])
	}
	return p.weigh()
}

func destination(h *home.Home, from, to string) (string, error) {
	there, err := os.Stat(h.Store.Abs(to))
	if strings.HasSuffix(to, "/") || err == nil && there.IsDir() {
		to = path.Join(to, path.Base(from))
	}
	if to = path.Clean(to); memory.IsPage(from) {
		to = asPage(to)
	}
	switch err := checkFree(h, to); {
	case to == from:
		return "", fmt.Errorf("%s is already there", from)
	case home.Within(to, from):
		return "", fmt.Errorf("%s cannot move into itself", from)
	case err != nil && strings.EqualFold(to, from):
		return "", fmt.Errorf("%s already exists; if this disk ignores letter case, rename by way of another name", to)
	default:
		return to, cmp.Or(checkPlace(h, to), err)
	}
}

// carry adds the move of one file, with its mode and, but for its links, its bytes.
func (p *Plan) carry(from, to string, repair memory.Repair) error {
	file, err := p.read(from)
	text, repaired := repair.Texts[from]
	if !readable(err) || err != nil && repaired {
		return err
	}
	info, err := os.Stat(p.h.Store.Abs(from))
	if err = cmp.Or(err, p.checkIndexed(file)); err != nil {
		return err
	}
	data := file.Data
	if repaired {
		data = store.Encode(text, file.Data)
	}
	p.changes = append(p.changes,
		store.Change{Path: to, Data: data, Mode: info.Mode().Perm()},
		store.Change{Path: from, Expect: file.Version, Remove: true})
	if memory.IsPage(to) {
		p.edits = append(p.edits, audience.Edit{Path: to, From: from, Current: file.text, NewCurrent: cmp.Or(text, file.text)})
	}
	return nil
}

// checkIndexed makes sure that a repair made from the index would overwrite no newer text.
func (p *Plan) checkIndexed(file source) error {
	if page := p.ix.Page(file.path); page != nil && page.Text != file.text {
		Refresh(p.h, p.ix, []string{file.path})
		return fmt.Errorf("%s has just changed; nothing was moved, so try again", file.path)
	}
	return nil
}
