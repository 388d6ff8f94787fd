package remember

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"clawa/home"
	"clawa/home/budget"
	"clawa/home/tools"
	"clawa/home/tools/shelf"
	"clawa/home/trust"
	"clawa/memory/review"
	"clawa/memory/scan"
	"clawa/memory/store"
)

// A draft is the files that the consolidator may reach, as the waiting proposals
// and its own writes would leave them. It is a shelf.Files that writes no file.
type draft struct {
	home      *home.Home
	vault     shelf.Files
	documents []string // the acting Clawa's, with a shared one under the path that it really has
	scanner   *scan.Scanner
	limits    budget.Limits

	mu      sync.RWMutex          // a search reads on several goroutines
	bases   map[string]store.File // fixed when first read; Review merges what changes after that
	written map[string]store.File
}

func newDraft(h *home.Home, ledger *review.Ledger, room string) (*draft, error) {
	pending, err := ledger.Pending()
	if err != nil {
		return nil, err
	}
	items, err := ledger.Proposed()
	if err != nil {
		return nil, err
	}
	// Another room's words could be copied into this proposal, and lose their mark.
	for _, it := range items {
		if from := it.Proposal; from.Tier != "" && from.Tier != trust.T1.String() && from.Room != room {
			delete(pending, it.Path)
		}
	}
	d := &draft{
		home: h, vault: tools.Pages(h), documents: h.Documents(), scanner: h.Scanner(), limits: h.Settings().Budgets,
		bases: pending, written: map[string]store.File{},
	}
	for i, name := range home.DocumentNames() {
		// These two are the crew's in common: a specialist's is a link to the home's.
		if real := h.Canonical(d.documents[i]); (name == "HUMAN.md" || name == "CLAWAS.md") && strings.EqualFold(real, name) {
			d.documents[i] = real
		}
	}
	return d, nil
}

// resolve lets a document's bare name, in any case, stand for the acting Clawa's own.
func (d *draft) resolve(name string) string {
	for _, document := range d.documents {
		if strings.EqualFold(name, path.Base(document)) {
			return document
		}
	}
	return name
}

// covers judges a path by its name alone.
func (d *draft) covers(file string) bool {
	return slices.Contains(d.documents, file) ||
		home.Within(file, d.home.Vault) && d.home.Kind(file) == home.KindPage && d.home.Owner(file).IsMain()
}

// fromDisk is the one way in which the consolidator reaches the home.
func (d *draft) fromDisk(file string) (store.File, error) {
	switch {
	case !d.covers(file):
		return store.File{}, fmt.Errorf("that path is out of reach: use one of %s, or a .md page under %s/ other than an AGENTS.md",
			strings.Join(d.documents, ", "), d.home.Vault)
	case d.home.Canonical(file) != file:
		return store.File{}, fmt.Errorf("%s: leads through a link", file)
	case home.InVault(file):
		return d.vault.Read(file)
	}
	if err := d.home.Store.Confine(file); err != nil {
		return store.File{}, err
	}
	return d.home.Store.Read(file)
}

// held returns a file that the draft has a version of.
func (d *draft) held(file string) (store.File, bool) {
	d.mu.RLock()
	defer d.mu.RUnlock()
	if version, ok := d.written[file]; ok {
		return version, true
	}
	version, ok := d.bases[file]
	return version, ok
}

func (d *draft) Read(file string) (store.File, error) {
	current, err := d.fromDisk(file)
	if err != nil {
		return store.File{}, err
	}
	if version, ok := d.held(file); ok {
		return version, nil
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.bases[file] = current
	return current, nil
}

func (d *draft) Paths() []string {
	d.mu.RLock()
	paths := slices.Concat(d.vault.Paths(), slices.Collect(maps.Keys(d.written)))
	held := slices.AppendSeq(slices.Clone(d.documents), maps.Keys(d.bases))
	d.mu.RUnlock()
	for _, file := range held {
		if version, err := d.Read(file); err == nil && version.Exists() {
			paths = append(paths, file)
		}
	}
	paths = slices.DeleteFunc(paths, func(file string) bool { return !d.covers(file) })
	slices.Sort(paths)
	return slices.Compact(paths)
}

func (d *draft) Text(file string, buf *[]byte) (string, bool) {
	if version, ok := d.held(file); ok {
		text, _ := store.Decode(version.Data)
		return text, text != ""
	}
	return d.vault.Text(file, buf)
}

// Write relies on the shelf, which reads a file, and so checks its path, first.
func (d *draft) Write(change store.Change) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, files := range []map[string]store.File{d.written, d.bases} {
		for other, version := range files {
			if version.Exists() && other != change.Path && (home.Within(other, change.Path) || home.Within(change.Path, other)) {
				return fmt.Errorf("%s: cannot exist beside %s, since one would be the other's folder", change.Path, other)
			}
		}
	}
	d.written[change.Path] = store.File{Data: change.Data, Version: store.VersionOf(change.Data)}
	return nil
}

// edits returns what the consolidator changed, by path.
func (d *draft) edits() (edits []review.Edit) {
	for _, file := range slices.Sorted(maps.Keys(d.written)) {
		if base, now := d.bases[file], d.written[file]; base.Version != now.Version {
			edits = append(edits, review.Edit{Path: file, Base: base, Data: now.Data})
		}
	}
	return edits
}
