package review

import (
	"slices"
	"strings"

	"clawa/memory/diff"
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
func (l *Ledger) Queue() ([]Item, error) { return l.queue(l.suspects) }

// QueueAfter is Queue for a caller that knows which files, if any, have changed.
func (l *Ledger) QueueAfter(changed []string) ([]Item, error) {
	return l.queue(func() ([]store.Entry, error) { return l.entries(changed), nil })
}

func (l *Ledger) queue(suspects func() ([]store.Entry, error)) (items []Item, err error) {
	err = l.locked(func() error {
		if err := l.scan(originOutside, suspects); err != nil {
			return err
		}
		waiting, err := all(l.db, func(it *Item) []any {
			return []any{&it.Path, &it.Before.Version, &it.Before.Data, &it.After.Version, &it.After.Data}
		}, `SELECT path, reviewed, (SELECT data FROM review_blobs WHERE version = reviewed),
				seen, (SELECT data FROM review_blobs WHERE version = seen)
			FROM review_files WHERE seen != reviewed ORDER BY path`)
		if err != nil {
			return err
		}
		for _, it := range waiting {
			if l.scope.Covers(it.Path) {
				items = append(items, Compare(it.Path, it.Before, it.After))
			}
		}
		proposals, _, err := l.proposals()
		items = append(items, proposals...)
		return err
	})
	return items, err
}
