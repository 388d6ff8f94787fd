package home

import (
	"slices"

	"clawa/home/pulse/spec"
	"clawa/home/trust"
	"clawa/memory/review"
	"clawa/memory/store"
)

// Ledger returns the record of what has been reviewed, for writing. The first
// call in a home takes the baseline.
func (h *Home) Ledger() (*review.Ledger, error) {
	db, err := h.State()
	if err != nil {
		return nil, err
	}
	return review.Open(h.Store, db, h.reviewScope())
}

// PeekLedger returns the record for reading, and writes nothing. Before the
// baseline, nothing in it is reviewed.
func (h *Home) PeekLedger() (*review.Ledger, error) {
	db, err := h.PeekState()
	if err != nil {
		return nil, err
	}
	return review.Peek(h.Store, db, h.reviewScope()), nil
}

// Save is how commands and screens write: all or nothing, with the old versions
// kept. The owner's edit counts as reviewed and can be undone; the same from
// inside Pi waits for review. The label names the step, as in "edit HUMAN.md".
func (h *Home) Save(label string, changes ...store.Change) error {
	ledger, err := h.Ledger()
	if err != nil {
		return err
	}
	if InsidePi() {
		return ledger.Write(label+", by the agent", changes...)
	}
	return ledger.Edit(label, changes...)
}

func (h *Home) reviewScope() review.Scope {
	covers := func(path string) bool { return h.Kind(path).Reviewed() }
	return review.Scope{
		Lock: StateDir + "/review.lock",
		List: func() []store.Entry {
			files, _ := h.Files() // the findings are check's to report
			return slices.DeleteFunc(files, func(e store.Entry) bool { return !covers(e.Path) })
		},
		Covers:    covers,
		Canonical: h.Canonical,
		Baseline:  h.withoutGrants,
	}
}

// withoutGrants returns a file less all that gives a room or a pulse access, so
// that those lines wait in the queue like any other change.
func (h *Home) withoutGrants(path string, data []byte) []byte {
	kind := h.Kind(path)
	if kind == KindConfig {
		return StripSettings(data)
	}
	text, err := store.Decode(data)
	if err != nil {
		text = string(data) // as the ledger compares it
	}
	stripped := trust.StripSharing(text)
	if kind == KindPulse {
		stripped = spec.StripGrants(stripped)
	}
	if stripped == text {
		return data
	}
	return store.Encode(stripped, data)
}
