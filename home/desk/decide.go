package desk

import (
	"errors"
	"slices"

	"clawa/home"
	"clawa/home/audience"
	"clawa/home/crew"
	"clawa/memory/diff"
	"clawa/memory/plain"
	"clawa/memory/review"
)

// owned returns the ledger for an act that the agent must not do for itself.
func owned(h *home.Home, act string) (*review.Ledger, error) {
	if err := home.OwnerOnly(act); err != nil {
		return nil, err
	}
	return h.Ledger()
}

// Decide carries out the owner's decisions, all or none, as one step that can
// be undone. The label names it, as in "accept a hunk of HUMAN.md".
func Decide(h *home.Home, label string, decisions ...review.Decision) error {
	ledger, err := owned(h, "accept or reject a change")
	if err != nil {
		return err
	}
	return ledger.Decide(label, decisions...)
}

// Widening says who would newly see what after a decision. An item's flags tell
// that for whole hunks; a single line, or the owner's rewording, may go further.
func Widening(h *home.Home, d review.Decision) audience.Widened {
	it := d.Item
	before, after := d.Texts()
	edit := audience.Edit{Path: it.Path, Reviewed: it.BeforeText, Current: it.AfterText, NewReviewed: before, NewCurrent: after}
	if it.Proposal != nil {
		edit.Reviewed, _ = h.ReviewedText(it.Path) // With nothing reviewed, every shared line counts as new.
		edit.Current, edit.NewCurrent, edit.NewReviewed = it.BeforeText, before, diff.Carry(it.BeforeText, before, edit.Reviewed)
	}
	return audience.Widening(h, edit)
}

// Accept accepts whole items, all or none.
func Accept(h *home.Home, items ...Item) error {
	return Decide(h, "accept "+Name(items), each(items, Item.Accept)...)
}

// Reject rejects whole items, all or none.
func Reject(h *home.Home, items ...Item) error {
	return Decide(h, "reject "+Name(items), each(items, Item.Reject)...)
}

func each[T any](items []Item, of func(Item) T) []T {
	out := make([]T, len(items))
	for i, it := range items {
		out[i] = of(it)
	}
	return out
}

// Paths returns the files of the items, sorted, each once.
func Paths(items []Item) []string {
	paths := each(items, func(it Item) string { return it.Path })
	slices.Sort(paths)
	return slices.Compact(paths)
}

// Name names the file of the items, or counts their files.
func Name(items []Item) string {
	paths := Paths(items)
	if len(paths) == 1 {
		return paths[0]
	}
	return plain.Count(len(paths), "file")
}

// Release writes a proposal's unflagged edits into their files, where they wait
// as ordinary changes, and returns them. It approves nothing, so a job may call it.
func Release(h *home.Home, proposal int64) ([]Item, error) {
	items, err := Open(h, nil)
	if err != nil {
		return nil, err
	}
	items, _ = Unflagged(slices.DeleteFunc(items, func(it Item) bool { return it.Proposal == nil || it.Proposal.ID != proposal || it.Follows }))
	ledger, err := h.Ledger()
	if err != nil || len(items) == 0 {
		return nil, err
	}
	return items, ledger.Release(items[0].Origin(), each(items, func(it Item) review.Item { return it.Item })...)
}

// Last returns the step that is next to be undone.
func Last(h *home.Home) (review.Step, error) {
	ledger, err := owned(h, "undo a step")
	if err != nil {
		return review.Step{}, err
	}
	return ledger.Last()
}

// UndoStep takes back the step that Last returned, if it is still the last.
func UndoStep(h *home.Home, step review.Step) error {
	ledger, err := owned(h, "undo a step")
	if err != nil {
		return err
	}
	return errors.Join(ledger.Undo(step), crew.Tidy(h, step.Paths))
}

// Undo takes back the owner's last step, and returns it even if it could not.
func Undo(h *home.Home) (review.Step, error) {
	last, err := Last(h)
	if err != nil {
		return last, err
	}
	return last, UndoStep(h, last)
}

// Skip gives up undoing a step that later work has overtaken.
func Skip(h *home.Home, step review.Step) error {
	ledger, err := owned(h, "undo a step")
	if err != nil {
		return err
	}
	return ledger.Skip(step)
}
