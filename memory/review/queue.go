package review

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"clawa/memory/diff"
	"clawa/memory/state"
	"clawa/memory/store"
)

// An Item is one file's change, or one proposal's edit to one file.
type Item struct {
	Path     string
	Proposal *Proposal // nil for a change

	// A change leads from the reviewed version to the file. A proposal leads
	// from the file to what accepting would make it.
	Before, After         store.File
	BeforeText, AfterText string
	Current               store.File // the file itself

	// Hunks is empty when only the encoding differs, or a side is not text.
	Hunks  []diff.Hunk
	Binary bool

	Follows  bool // it builds on an earlier proposal, which Before includes
	Conflict bool // the file has changed where the proposal changes it

	base, proposed store.Version
	clashing       map[string]bool
}

// Compare returns the item that leads from one version of a file to another.
func Compare(path string, before, after store.File) Item {
	item := Item{Path: path, Before: before, After: after, Current: after}
	was, wasText := textOf(before)
	now, isText := textOf(after)
	if item.Binary = !wasText || !isText; !item.Binary {
		item.BeforeText, item.AfterText, item.Hunks = was, now, diff.Hunks(was, now)
	}
	return item
}

// markConflicts notes the lines found to clash now, and those found before some
// other hunk was decided, which moved the proposal onto the newer file.
func (it *Item) markConflicts(lines []string, known store.File) {
	it.clashing = map[string]bool{}
	earlier, _ := textOf(known)
	for _, line := range append(diff.Split(earlier), lines...) {
		it.clashing[strings.TrimSpace(line)] = true
	}
	delete(it.clashing, "")
	it.Conflict = slices.ContainsFunc(it.Hunks, it.Clashes) || lines != nil && len(it.Hunks) == 0
}

// Clashes reports whether accepting one of the item's hunks would replace text
// that was written after the proposal was made.
func (it Item) Clashes(h diff.Hunk) bool {
	clashes := func(line string) bool { return it.clashing[strings.TrimSpace(line)] }
	return len(it.clashing) > 0 && (slices.ContainsFunc(h.Old, clashes) || slices.ContainsFunc(h.New, clashes))
}

// Queue returns all that waits: the changes by path, then the proposals in
// order. It looks at every file for new changes.
func (l *Ledger) Queue() ([]Item, error) { return l.queue(l.suspects, nil) }

// QueueAfter is Queue for a caller that knows which files, if any, have changed
// since it got an earlier queue. What still waits of that is not compared again.
func (l *Ledger) QueueAfter(earlier []Item, changed []string) ([]Item, error) {
	return l.queue(func() ([]store.Entry, error) { return l.entries(changed), nil }, earlier)
}

func (l *Ledger) queue(suspects func() ([]store.Entry, error), earlier []Item) (items []Item, err error) {
	err = l.locked(func() (err error) {
		if err = l.scan(originOutside, suspects); err == nil {
			items, err = l.waiting(earlier, nil)
		}
		return err
	})
	if !state.Unwritable(err) {
		return items, err
	}
	// What has changed cannot be kept, but it can be shown.
	unkept, err := l.suspects()
	if err != nil {
		return nil, err
	}
	return l.waiting(earlier, unkept)
}

// waiting lists the changes as they were last kept, but reads those of unkept afresh.
func (l *Ledger) waiting(earlier []Item, unkept []store.Entry) ([]Item, error) {
	changes, err := l.keptChanges(earlier)
	if err != nil {
		return nil, err
	}
	for _, e := range unkept {
		reviewed, err := l.Reviewed(e.Path)
		if err != nil {
			return nil, err
		}
		if file, err := l.files.Read(e.Path); err == nil {
			changes[e.Path] = Compare(e.Path, reviewed, file)
		}
	}
	items := make([]Item, 0, len(changes))
	for _, path := range slices.Sorted(maps.Keys(changes)) {
		if it := changes[path]; it.Before.Version != it.After.Version && l.scope.Covers(path) {
			items = append(items, it)
		}
	}
	proposals, _, err := l.proposals()
	return append(items, proposals...), err
}

// keptChanges compares each file's reviewed version with the one last seen, unless earlier has.
func (l *Ledger) keptChanges(earlier []Item) (map[string]Item, error) {
	kept, err := all(l.db, func(it *Item) []any { return []any{&it.Path, &it.Before.Version, &it.After.Version} },
		`SELECT path, reviewed, seen FROM review_files WHERE seen != reviewed`)
	if err != nil {
		return nil, err
	}
	known := make(map[string]*Item, len(earlier))
	for i, it := range earlier {
		if it.Proposal == nil {
			known[it.Path] = &earlier[i]
		}
	}
	changes := make(map[string]Item, len(kept))
	for _, it := range kept {
		if was := known[it.Path]; was != nil && was.Before.Version == it.Before.Version && was.After.Version == it.After.Version {
			changes[it.Path] = *was
			continue
		}
		before, err1 := l.Kept(it.Before.Version)
		after, err2 := l.Kept(it.After.Version)
		if err := cmp.Or(err1, err2); err != nil {
			return nil, err
		}
		changes[it.Path] = Compare(it.Path, before, after)
	}
	return changes, nil
}
