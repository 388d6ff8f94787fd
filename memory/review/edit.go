package review

import (
	"errors"
	"path"
	"path/filepath"
	"strings"

	"clawa/memory/diff"
	"clawa/memory/store"
)

// Edit makes the owner's changes as one step that can be undone. The lines that
// they touch count as reviewed; other unreviewed lines go on waiting, even if
// the edit moves them to another place or file. Any file of the home may be
// changed, text or not. The label names the step, as in "edit HUMAN.md".
func (l *Ledger) Edit(label string, changes ...store.Change) error {
	return l.locked(func() error {
		d := l.draft()
		d.approve(d.change(changes))
		return d.run(step{label: label, undoable: true})
	})
}

// EditAs is Edit for one file whose structure matters more than its lines: the
// caller makes the same edit to the reviewed version, and returns the result.
func (l *Ledger) EditAs(label string, change store.Change, edit func(reviewed store.File) ([]byte, error)) error {
	return l.locked(func() error {
		d := l.draft()
		for _, e := range d.change([]store.Change{change}) {
			at := cell{path: e.path, slot: reviewed}
			data, err := edit(d.get(at))
			d.fail(err)
			d.set(at, fileOf(data))
		}
		return d.run(step{label: label, undoable: true})
	})
}

// Write makes an agent's changes. Their versions are kept under origin, and
// they wait for review.
func (l *Ledger) Write(origin string, changes ...store.Change) error {
	return l.locked(func() error {
		d := l.draft()
		d.change(changes)
		return d.run(step{label: origin})
	})
}

// change drafts the changes to the files, and returns their effects.
func (d *draft) change(changes []store.Change) []effect {
	for _, c := range changes {
		if !filepath.IsLocal(c.Path) {
			d.fail(&store.FileError{Path: c.Path, Err: errors.New("is outside the home")})
			return nil
		}
		at := cell{path: path.Clean(c.Path), slot: disk}
		// Removing a link leaves the file that it leads to alone.
		if !c.Remove || d.l.mode(at.path).IsRegular() {
			at.path = d.l.scope.Canonical(at.path)
		}
		if _, twice := d.index[at]; twice {
			d.fail(&store.FileError{Path: c.Path, Err: errors.New("is changed twice in one step")})
		}
		d.expect(at, c.Expect)
		if e := d.at(at); c.Remove {
			e.now = value{}
		} else if e.now.File = fileOf(c.Data); c.Mode != 0 {
			e.now.mode = c.Mode
		}
	}
	return d.effects[:len(d.effects):len(d.effects)]
}

// approve drafts the reviewed versions that follow from the owner's edits.
func (d *draft) approve(edits []effect) {
	// Unreviewed lines that leave their place must not arrive anywhere as reviewed.
	unreviewed := map[string]bool{}
	var removed []effect
	for _, e := range edits {
		if !d.l.scope.Covers(e.path) {
			continue
		}
		approved, _ := textOf(d.get(cell{path: e.path, slot: reviewed}))
		was, _ := textOf(e.was.File)
		for _, h := range diff.Hunks(approved, was) {
			for _, line := range h.New {
				unreviewed[strings.TrimSpace(line)] = true
			}
		}
		if e.was.Exists() && !e.now.Exists() {
			removed = append(removed, e)
		}
	}
	delete(unreviewed, "")
	sources := moves(edits, removed)
	for _, e := range edits {
		at := cell{path: e.path, slot: reviewed}
		if !d.l.scope.Covers(e.path) {
			// It never waits in the queue; this only tells Commit of the edit.
			if !hidden(e.path) {
				d.at(at).was.File = e.was.File
				d.set(at, e.now.File)
			}
			continue
		}
		from := e
		if source, moved := sources[e.path]; moved {
			from = source
		}
		approved := d.at(cell{path: from.path, slot: reviewed}).was.File
		edited := without(from.was.File, e.now.File, unreviewed, len(sources) > 0)
		d.set(at, carry(from.was.File, edited, approved))
	}
}

// hidden reports whether a file belongs to some tool, such as Pi or git.
func hidden(file string) bool { return strings.Contains("/"+file, "/.") }

// without returns the edit from before to after, less the unreviewed lines that
// it adds. In a move the rewritten lines are repaired links, not the owner's
// words, so there a rewritten unreviewed line is left out too.
func without(before, after store.File, unreviewed map[string]bool, move bool) store.File {
	was, _ := textOf(before)
	now, isText := textOf(after)
	if len(unreviewed) == 0 || !after.Exists() || !isText {
		return after
	}
	hunks := diff.Hunks(was, now)
	waits := func(lines []string, i int) bool { return i < len(lines) && unreviewed[strings.TrimSpace(lines[i])] }
	text := diff.Pick(was, hunks, func(n, i int) bool {
		h := hunks[n]
		if i < len(h.Old) {
			return !move || !waits(h.Old, i)
		}
		i -= len(h.Old)
		return !waits(h.New, i) && (!move || !waits(h.Old, i))
	})
	return encode(text, after, before)
}

// moves finds, for each file that the edits create, the removed one that it
// continues: the one with the same bytes, or else with the most lines in common.
func moves(edits, removed []effect) map[string]effect {
	byVersion := map[store.Version]effect{}
	byName := map[string][]effect{}
	for _, e := range removed {
		byVersion[e.was.Version] = e
		byName[path.Base(e.path)] = append(byName[path.Base(e.path)], e)
	}
	sources := map[string]effect{}
	for _, e := range edits {
		if e.was.Exists() || !e.now.Exists() {
			continue
		}
		if source, same := byVersion[e.now.Version]; same {
			sources[e.path] = source
			continue
		}
		// One file may get a new name; the files of a folder keep theirs.
		candidates := removed
		if len(removed) > 1 {
			candidates = byName[path.Base(e.path)]
		}
		now, _ := textOf(e.now.File)
		fewest := len(now) + 1
		for _, source := range candidates {
			was, _ := textOf(source.was.File)
			if added, _ := diff.Count(diff.Hunks(was, now)); added < fewest {
				sources[e.path], fewest = source, added
			}
		}
	}
	return sources
}
