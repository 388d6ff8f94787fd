package review

import (
	tea "charm.land/bubbletea/v2"

	"clawa/home/desk"
	"clawa/tui/screen"
)

// loader loads the queue, one load at a time. Unlike a screen.Job it drops no
// result, so a busy writer cannot keep the screen from catching up.
type loader struct {
	desk           desk.Desk
	loading, again bool
	all            bool     // The next load must look at every file,
	paths          []string // or else at these.

	spent   map[showing]bool // Decided, though the screen may not say so yet.
	decided []showing        // Those of them that the next load will account for.
	saving  chan struct{}    // Closed once the latest decision is on disk; nil before the first.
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
		return loadQueue(&s.desk, h, index, all, paths), nil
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
