// Package overview is the Home screen: the portrait, the budgets, what waits
// for review and what is wrong, each one key from where it can be dealt with.
package overview

import (
	tea "charm.land/bubbletea/v2"

	"clawa/home/check"
	"clawa/home/desk"
	"clawa/tui/screen"
	"clawa/tui/ui"
)

// pane is one of the lists, in the order in which tab visits them.
type pane int

const (
	findingsPane pane = iota
	waitingPane
	budgetsPane
	paneCount
)

// Screen is the Home screen.
type Screen struct {
	env   *screen.Env
	focus pane
	lists [paneCount]ui.List

	budgets  budgets
	portrait likeness
	findings findings
	excerpt  excerpt
	waiting  []desk.Item
	queued   bool  // waiting has been loaded,
	queueErr error // unless this says why not.

	checker                                                  check.Checker
	budgetJob, callJob, portraitJob, findingsJob, excerptJob screen.Job
	stale                                                    bool
}

// New returns the screen, which loads once the home has been listed.
func New(env *screen.Env) *Screen {
	s := &Screen{env: env}
	s.lists[waitingPane].Shy, s.lists[budgetsPane].Shy = true, true
	return s
}

// Update implements screen.Screen.
func (s *Screen) Update(msg tea.Msg) tea.Cmd { return tea.Batch(s.update(msg), s.loadExcerpt()) }

func (s *Screen) update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case screen.Shown:
		// The documents need no listing, so they need not wait for the vault's.
		s.stale = s.stale || s.env.Files == nil
		return s.load()
	case screen.Changed, screen.Indexed:
		s.stale = true
		return s.load()
	case screen.Queued:
		s.waiting, s.queued, s.queueErr = msg.Items, true, msg.Err
		s.lists[waitingPane].SetCount(len(s.waiting))
	case tea.KeyPressMsg:
		s.lists[s.focus].Update(msg)
	case tea.MouseWheelMsg:
		if p, _, ok := s.layout().at(msg.X, msg.Y); ok {
			s.lists[p].Update(msg)
		}
	case tea.MouseClickMsg:
		return s.click(msg.X, msg.Y)
	}
	return nil
}

// click selects a row, and opens one that was selected already.
func (s *Screen) click(x, y int) tea.Cmd {
	p, line, ok := s.layout().at(x, y)
	if !ok {
		return nil
	}
	before, _ := s.lists[p].Cursor()
	hit := s.lists[p].Click(line)
	after, _ := s.lists[p].Cursor()
	if again := hit && p == s.focus && before == after; again {
		return s.open(screen.Open{})
	}
	s.focus = p
	return nil
}

func (s *Screen) load() tea.Cmd {
	if !s.stale || s.env.Showing != screen.Home {
		return nil
	}
	s.stale = false
	return tea.Batch(s.loadBudgets(), s.loadPortrait(), s.loadFindings())
}

// View implements screen.Screen.
func (s *Screen) View() []string {
	l := s.layout()
	budgets, waiting, findings := s.viewBudgets(l.panes[budgetsPane].Size), s.viewWaiting(l.panes[waitingPane].Size), s.viewFindings(l.panes[findingsPane].Size)
	if l.portrait.W == 0 {
		return append(append(budgets, waiting...), findings...)
	}
	return ui.Beside(append(s.viewPortrait(l.portrait), waiting...), append(budgets, findings...))
}
