package review

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"clawa/memory/diff"
	"clawa/memory/store"
)

var (
	errDecided  = errors.New("was decided elsewhere since it was shown; look again")
	errConflict = errors.New("has changed where the proposal changes it; decide its hunks on the Review screen, or reject it")
	errFollows  = errors.New("this proposal builds on another for the same file; decide that one first")
	errLinked   = errors.New("has been replaced by a link, and rejecting would overwrite what that leads to; remove the link first")
)

// A Decision narrows an item: accepting moves its Before towards its After, and
// rejecting moves its After back. The item is done when the two meet.
type Decision struct {
	Item          Item
	Before, After store.File
	whole         bool
}

// A Part chooses lines of an item's hunks, as diff.Pick does.
type Part func(hunk, line int) bool

// Hunk is the part that is one hunk.
func Hunk(n int) Part { return func(hunk, _ int) bool { return hunk == n } }

// Line is the part that is one line of a hunk, counting the removed lines first.
func Line(n, i int) Part { return func(hunk, line int) bool { return hunk == n && line == i } }

// Accept accepts the whole item. Decide refuses that for one in conflict.
func (it Item) Accept() Decision { return Decision{it, it.After, it.After, true} }

// Reject rejects the whole item.
func (it Item) Reject() Decision { return Decision{it, it.Before, it.Before, false} }

// AcceptPart accepts some lines and leaves the rest waiting.
func (it Item) AcceptPart(part Part) Decision {
	return Decision{Item: it, Before: encode(diff.Pick(it.BeforeText, it.Hunks, part), it.After, it.Before), After: it.After}
}

// RejectPart rejects some lines and leaves the rest waiting.
func (it Item) RejectPart(part Part) Decision {
	rest := func(hunk, line int) bool { return !part(hunk, line) }
	return Decision{Item: it, Before: it.Before, After: encode(diff.Pick(it.BeforeText, it.Hunks, rest), it.Before, it.After)}
}

// Rewrite accepts hunk n with the owner's text in place of the lines it adds.
func (it Item) Rewrite(n int, text string) Decision {
	h, lines := it.Hunks[n], diff.Split(text)
	before := diff.Apply(it.BeforeText, []diff.Hunk{{OldStart: h.OldStart, Old: h.Old, New: lines}})
	after := diff.Apply(it.AfterText, []diff.Hunk{{OldStart: h.NewStart, Old: h.New, New: lines}})
	d := Decision{Item: it, After: encode(after, it.After, it.Before)}
	d.Before = encode(before, d.After, it.Before)
	return d
}

// Texts returns the two sides of the item as the decision would leave them.
func (d Decision) Texts() (before, after string) {
	before, _ = textOf(d.Before)
	after, _ = textOf(d.After)
	return before, after
}

// Decide carries out decisions, on different items, as one step that can be
// undone. If any file or item is no longer as it was shown, nothing is done.
func (l *Ledger) Decide(label string, decisions ...Decision) error {
	return l.decide(step{label: label, undoable: true}, decisions, true)
}

// Release writes proposals into their files unreviewed, as ordinary changes.
func (l *Ledger) Release(origin string, proposals ...Item) error {
	var decisions []Decision
	for _, it := range proposals {
		if it.Proposal != nil {
			decisions = append(decisions, it.Accept())
		}
	}
	return l.decide(step{label: origin}, decisions, false)
}

func (l *Ledger) decide(s step, decisions []Decision, byOwner bool) error {
	// A file's change comes before its proposals, and those in their order.
	decisions = slices.SortedStableFunc(slices.Values(decisions), func(a, b Decision) int {
		return cmp.Compare(a.Item.ProposalID(), b.Item.ProposalID())
	})
	return l.locked(func() error {
		d := l.draft()
		for _, decision := range decisions {
			d.expect(cell{path: decision.Item.Path, slot: disk}, decision.Item.Current.Version)
			if decision.Item.Proposal == nil {
				d.decideChange(decision)
			} else {
				d.decideProposal(decision, byOwner)
			}
		}
		return d.run(s)
	})
}

// ProposalID is the id of the item's proposal, or 0 for a change.
func (it Item) ProposalID() int64 {
	if it.Proposal == nil {
		return 0
	}
	return it.Proposal.ID
}

func (d *draft) decideChange(decision Decision) {
	it := decision.Item
	approved := cell{path: it.Path, slot: reviewed}
	d.expect(approved, it.Before.Version)
	d.set(approved, decision.Before)
	if decision.After.Version == it.After.Version {
		return
	}
	mode := d.at(approved).was.mode
	switch file := d.at(cell{path: it.Path, slot: disk}); {
	case !decision.After.Exists():
		file.now = value{}
	case file.was.link != "" && mode&fs.ModeSymlink == 0:
		d.fail(&store.FileError{Path: it.Path, Err: errLinked})
	case !file.was.Exists() && mode.IsRegular():
		file.now = value{File: decision.After, mode: mode.Perm()}
	default:
		file.now.File = decision.After
	}
}

func (d *draft) decideProposal(decision Decision, byOwner bool) {
	it := decision.Item
	at := func(s slot) cell { return cell{it.Path, s, it.Proposal.ID} }
	d.expect(at(base), it.base)
	d.expect(at(proposed), it.proposed)
	d.set(at(base), decision.Before)
	d.set(at(proposed), decision.After)
	if it.Conflict {
		d.set(at(clash), fileOf([]byte(strings.Join(slices.Sorted(maps.Keys(it.clashing)), "\n"))))
	}
	if decision.Before.Version == it.Before.Version {
		return
	}
	file, approved := cell{path: it.Path, slot: disk}, cell{path: it.Path, slot: reviewed}
	current := d.get(file)
	merged, clashes := merge(it.Before, current, decision.Before)
	switch {
	case it.Conflict && decision.whole:
		d.fail(&store.FileError{Path: it.Path, Err: errConflict})
	case clashes != nil:
		d.fail(&store.FileError{Path: it.Path, Err: errFollows})
	}
	d.set(file, merged)
	if byOwner {
		d.set(approved, carry(current, merged, d.get(approved)))
	}
}
