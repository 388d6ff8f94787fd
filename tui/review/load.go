package review

import (
	"time"

	tea "charm.land/bubbletea/v2"

	"clawa/home"
	"clawa/home/desk"
	"clawa/memory"
	"clawa/memory/plain"
	"clawa/memory/scan"
	"clawa/memory/store"
	"clawa/tui/screen"
)

// queue is all that waits, ready to be listed.
type queue struct {
	items     []desk.Item
	groups    []group
	unflagged []desk.Item
	scanner   *scan.Scanner
	err       error
}

// A group is the entries of one origin.
type group struct {
	origin, when string
	entries      []*entry
}

// loader loads the queue, one load at a time. Unlike a screen.Job it drops no
// result, so a busy writer cannot keep the screen from catching up.
type loader struct {
	loading, again bool
	all            bool     // The next load must look at every file,
	paths          []string // or else at these.

	spent   map[showing]bool // Decided, though the screen may not say so yet.
	decided []showing        // Those of them that the next load will account for.
}

// A showing is an item in one state.
type showing struct {
	desk.Key
	before, after store.Version
}

// load brings the queue up to date, and then the history if one is open.
func (s *Screen) load() tea.Cmd {
	if s.loading {
		s.again = true
		return nil
	}
	h, index, paths := s.env.Home, s.env.Index, s.paths
	all := s.all || s.queue == nil || s.queue.err != nil
	decided, wanted := s.decided, s.wanted
	s.loading, s.again, s.all, s.paths, s.decided = true, false, false, nil, nil
	found := wanted
	return screen.Go(func() (*queue, error) {
		found.path = h.Canonical(wanted.path)
		return loadQueue(h, index, all, paths), nil
	}, func(q *queue, _ error) tea.Cmd {
		s.loading = false
		for _, it := range decided {
			delete(s.spent, it)
		}
		s.setQueue(q)
		if wanted == s.wanted && wanted.path != "" {
			s.grant(found)
		}
		cmds := []tea.Cmd{func() tea.Msg { return screen.Queued{Items: q.items, Err: q.err} }}
		if s.history != nil {
			cmds = append(cmds, s.history.load())
		}
		if s.again {
			cmds = append(cmds, s.load())
		}
		return tea.Batch(cmds...)
	})
}

func loadQueue(h *home.Home, index *memory.Index, all bool, paths []string) *queue {
	q := &queue{}
	if all {
		q.items, q.err = desk.Open(h, index)
	} else {
		q.items, q.err = desk.Refresh(h, index, paths)
	}
	q.scanner = h.Scanner()
	q.unflagged, _ = desk.Unflagged(q.items)
	for _, items := range desk.Groups(q.items) {
		g := group{origin: plain.Line(q.scanner.Screen(items[0].Origin()))}
		if p := items[0].Proposal; p != nil {
			g.when = plain.When(p.Time, time.Now())
		}
		for _, it := range items {
			g.entries = append(g.entries, newEntry(it, q.scanner))
		}
		q.groups = append(q.groups, g)
	}
	return q
}
