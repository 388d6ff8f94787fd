package review

import (
	"errors"
	"hash/maphash"

	tea "charm.land/bubbletea/v2"

	"clawa/home/desk"
	"clawa/memory/store"
	"clawa/tui/ui"
)

var errScrolledAway = errors.New("the hunk was out of view, so nothing was done: look, and press again")

// A showing is an item in one state.
type showing struct {
	desk.Key
	before, after store.Version
}

func showingOf(it desk.Item) showing { return showing{it.Key(), it.Before.Version, it.After.Version} }

// A batch stands for several items, each in one state.
type batch uint64

var batchSeed = maphash.MakeSeed()

func batchOf(items []desk.Item) (b batch) {
	for _, it := range items {
		b += batch(maphash.Comparable(batchSeed, showingOf(it)))
	}
	return b
}

// A sight is what the screen shows of the selected item.
type sight struct {
	showing
	diff bool
	top  int
}

// seen is what the owner has had time to look at.
type seen struct {
	item      ui.Glance[sight]
	unflagged ui.Glance[batch]
}

func (s *Screen) sight() sight {
	if s.shown == nil {
		return sight{}
	}
	return sight{showingOf(s.shown.Item), s.diffInView(), s.diff.Top()}
}

// onceSeen guards a decision on the selected item.
func (s *Screen) onceSeen(decide func() tea.Cmd) func() tea.Cmd {
	return func() tea.Cmd {
		if err := s.seen.item.Check(s.sight()); err != nil {
			return s.env.Fail(err)
		}
		return decide()
	}
}

// onceInView guards a decision on the hunk or line under the cursor.
func (s *Screen) onceInView(decide func() tea.Cmd) func() tea.Cmd {
	return s.onceSeen(func() tea.Cmd {
		if s.diff.Recall() {
			return s.env.Fail(errScrolledAway)
		}
		return decide()
	})
}
