package hometest

import (
	"testing"

	"clawa/home"
	"clawa/memory/review"
)

// Reviewed is New with every file accepted, sharing and the trust list included.
func Reviewed(t testing.TB, files Files) *home.Home {
	t.Helper()
	h := New(t, files)
	AcceptAll(t, h)
	return h
}

// AcceptAll accepts everything that waits for review, as the owner would.
func AcceptAll(t testing.TB, h *home.Home) {
	t.Helper()
	ledger, err := h.Ledger()
	if err != nil {
		t.Fatal(err)
	}
	queue, err := ledger.Queue()
	if err != nil {
		t.Fatal(err)
	}
	var decisions []review.Decision
	for _, item := range queue {
		decisions = append(decisions, item.Accept())
	}
	if err := ledger.Decide("accept everything", decisions...); err != nil {
		t.Fatal(err)
	}
}
