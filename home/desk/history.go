package desk

import (
	"clawa/home"
	"clawa/home/check"
	"clawa/memory"
	"clawa/memory/review"
	"clawa/memory/store"
)

// A Past is the kept versions of one file.
type Past struct {
	Revisions []review.Revision // newest first
	Current   store.File

	h      *home.Home
	ledger *review.Ledger
	path   string
}

// Changed lists the files that have a history, the latest changed first.
func Changed(h *home.Home) ([]string, error) {
	ledger, err := h.PeekLedger()
	if err != nil {
		return nil, err
	}
	return ledger.Changed()
}

// History returns the past of a file, which need not exist any more.
func History(h *home.Home, path string) (p *Past, err error) {
	p = &Past{h: h, path: h.Canonical(path)}
	if p.ledger, err = h.PeekLedger(); err != nil {
		return nil, err
	}
	if p.Current, err = h.Store.Read(p.path); err != nil {
		return nil, err
	}
	p.Revisions, err = p.ledger.History(p.path)
	scanner := h.Scanner()
	for i, r := range p.Revisions { // An origin may quote a conversation's title.
		p.Revisions[i].Origin = scanner.Screen(r.Origin)
	}
	return p, err
}

// Between returns the difference between two versions. The zero Revision is no file.
func (p *Past) Between(from, to review.Revision) (Item, error) {
	before, err := p.ledger.Kept(from.Version)
	if err != nil {
		return Item{}, err
	}
	after, err := p.ledger.Kept(to.Version)
	return newItem(review.Compare(p.path, before, after), nil), err
}

// Restoring returns what Restore would do, flagged as a proposal would be.
func (p *Past) Restoring(to review.Revision, index *memory.Index) (Item, error) {
	after, err := p.ledger.Kept(to.Version)
	if err != nil {
		return Item{}, err
	}
	it := review.Compare(p.path, p.Current, after)
	it.Proposal, it.Current = &review.Proposal{}, p.Current
	return newItem(it, new(check.Flagger).Flags(p.h, []review.Item{it}, index)[0]), nil
}

// Restore makes the file, which must still be Current, what it was before.
func (p *Past) Restore(to review.Revision) error {
	ledger, err := owned(p.h, "restore an old version")
	if err != nil {
		return err
	}
	return ledger.Restore(p.path, p.Current.Version, to)
}
