package review_test

import (
	"os"
	"slices"
	"testing"

	"clawa/home"
	"clawa/home/desk"
	"clawa/home/hometest"
	"clawa/memory/git/gittest"
	"clawa/memory/review"
	"clawa/tui/tuitest"
)

const (
	human    = "# Ada\n\nFlies when it is cheaper.\n\n## Food\n\nLikes olives.\n\n## Work\n\nStarts at nine.\n"
	proposed = "# Ada\n\nFlies when it is faster.\n\n## Food\n\nLikes figs.\n\n## Work\n\nStarts at ten.\n"
	allClear = "Nothing waits for review"
	// In two halves, so that no scanner takes this file for a leak.
	token = "ghp_" + "aB3dE5fG7hJ9kL1mN2pQ4rS6tU8vW0xYz1Ab"
)

// A sitting is a home whose baseline is taken, and then its Review screen.
type sitting struct {
	*tuitest.Terminal
	t testing.TB
	h *home.Home
}

func sit(t testing.TB, files hometest.Files) *sitting {
	t.Helper()
	s := &sitting{t: t, h: hometest.New(t, files)}
	s.queue()
	return s
}

func sitInGit(t *testing.T, files hometest.Files) *sitting {
	t.Helper()
	s := sit(t, files)
	gittest.Init(t, s.h.Root)
	gittest.CommitAll(t, s.h.Root)
	return s
}

func (s *sitting) ok(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *sitting) open(width, height int, texts ...string) {
	s.t.Helper()
	s.Terminal = tuitest.Start(s.t, hometest.Open(s.t, s.h.Root), width, height)
	s.Press("5")
	s.Wait(append(texts, "Waiting")...)
}

// Press looks before each key that decides.
func (s *sitting) Press(keys ...string) {
	for _, key := range keys {
		if slices.Contains([]string{"a", "A", "x", "X", "y", "D"}, key) {
			s.Look()
		}
		s.Terminal.Press(key)
	}
}

func (s *sitting) queue() []desk.Item {
	s.t.Helper()
	items, err := desk.Open(s.h, nil)
	s.ok(err)
	return items
}

func (s *sitting) write(path, text string) { hometest.Write(s.t, s.h, path, text) }

func (s *sitting) propose(session string, files hometest.Files) {
	s.t.Helper()
	ledger, err := s.h.Ledger()
	s.ok(err)
	var edits []review.Edit
	for path, text := range files {
		base, err := s.h.Store.Read(path)
		s.ok(err)
		edits = append(edits, review.Edit{Path: path, Base: base, Data: []byte(text)})
	}
	_, err = ledger.Propose(review.Proposal{Title: "Lisbon trip", Session: session}, edits...)
	s.ok(err)
}

// holds waits until a file has exactly this text.
func (s *sitting) holds(path, text string) {
	s.t.Helper()
	s.Until(path+" holding "+text, func() bool {
		data, err := os.ReadFile(s.h.Store.Abs(path))
		return err == nil && string(data) == text
	})
}

func (s *sitting) git(args ...string) string { return gittest.Run(s.t, s.h.Root, args...) }
