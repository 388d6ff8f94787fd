package browse

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"clawa/home"
	"clawa/memory"
	"clawa/memory/store"
	"clawa/tui/screen"
)

// A shelf is one way to fill the tree. It is listed only while it is in sight.
type shelf struct {
	name       string
	empty      []string // A headline, and what to do next.
	needsIndex bool
	list       func(holdings) (listing, error)
	outdated   func(*shelf, *screen.Env, screen.Changed) bool

	tree    tree
	from    holdings // What it was last listed from.
	stale   bool
	listing screen.Job
}

// holdings is the part of Env that a listing needs.
type holdings struct {
	home  *home.Home
	files []store.Entry
	index *memory.Index
}

// The shelves of the Memory screen.
const (
	pages = iota
	notes
	chats
)

func (sh *shelf) listed() bool { return sh.tree.nodes != nil }

// relisted reports whether a file has come or gone: only then does Env get a new list.
func (sh *shelf) relisted(env *screen.Env) bool {
	was, now := sh.from.files, env.Files
	return len(was) != len(now) || len(now) > 0 && &was[0] != &now[0]
}

// fill lists the current shelf, if it needs that.
func (s *Screen) fill() tea.Cmd {
	sh := s.shelf
	if !sh.stale || sh.needsIndex && s.env.Index == nil {
		return nil
	}
	from := holdings{s.env.Home, s.env.Files, s.env.Index}
	sh.from, sh.stale = from, false
	return screen.Latest(&sh.listing, func() (listing, error) { return sh.list(from) }, func(l listing, err error) tea.Cmd {
		s.env.Fail(err)
		followed := s.subject.kind == noSubject || sh.tree.nodes[s.subject.key] != nil
		if sh.tree.set(l); sh != s.shelf {
			return nil
		}
		// The page that is being read stays, even when its row has gone.
		if found := sh.tree.reveal(s.subject.key); (found || followed) && !s.panes.InDetail {
			return s.showSelected()
		}
		if n := sh.tree.nodes[s.subject.key]; s.subject.finding != (home.Finding{}) && (n == nil || n.subject.finding != s.subject.finding) {
			s.subject.finding = home.Finding{} // It has been mended.
			return s.load()
		}
		return nil
	})
}

// turn goes to the next shelf, or the one before.
func (s *Screen) turn(step int) tea.Cmd {
	return s.turnTo((slices.Index(s.shelves, s.shelf) + step + len(s.shelves)) % len(s.shelves))
}

func (s *Screen) turnTo(i int) tea.Cmd {
	s.shelf, s.panes.InDetail = s.shelves[i], false
	return tea.Batch(s.fill(), s.showSelected())
}

// shelfOf returns the shelf that lists a subject.
func (s *Screen) shelfOf(sub subject) *shelf {
	switch {
	case s.id == screen.Documents:
		return s.shelf
	case sub.kind == chatSubject:
		return s.shelves[chats]
	case s.env.Home.Kind(sub.path) == home.KindNote:
		return s.shelves[notes]
	}
	return s.shelves[pages]
}

// showSelected shows what the tree's cursor is on.
func (s *Screen) showSelected() tea.Cmd {
	if s.edit != nil {
		return nil // Only Leave takes the editor's file away.
	}
	var sub subject
	if n := s.shelf.tree.selected(); n != nil {
		sub = n.subject
		sub.key, sub.node = n.key, n
	}
	if sub.key == s.subject.key && sub.kind != groupSubject && sub.finding == s.subject.finding {
		return nil
	}
	return s.show(sub)
}

// enter opens or closes a branch, or goes into a page.
func (s *Screen) enter() tea.Cmd {
	if t := &s.shelf.tree; t.selected() != nil && t.selected().branch() {
		t.setOpen(t.selected(), !t.isOpen(t.selected()))
		return s.showSelected()
	}
	if n := s.shelf.tree.selected(); n != nil && n.missing {
		return tea.Batch(s.showSelected(), s.startEditing())
	}
	return tea.Batch(s.showSelected(), s.focus(true))
}

// stepIn is enter, except that it goes down into a branch that is open already.
func (s *Screen) stepIn() tea.Cmd {
	t := &s.shelf.tree
	if i, ok := t.list.Cursor(); ok && t.isOpen(t.selected()) {
		t.list.Select(i + 1)
		return s.showSelected()
	}
	return s.enter()
}

// stepOut closes the branch that the cursor is on, or goes up to the one it is in.
func (s *Screen) stepOut() tea.Cmd {
	t := &s.shelf.tree
	switch n := t.selected(); {
	case n == nil:
	case t.isOpen(n):
		t.setOpen(n, false)
	case t.parents[n] != nil:
		t.reveal(t.parents[n].key)
	}
	return s.showSelected()
}

func (s *Screen) focus(page bool) tea.Cmd {
	s.panes.InDetail = page && s.subject.readable() || s.edit != nil
	return s.layout()
}

func (s *Screen) leavePage() tea.Cmd {
	if from := s.subject.from; from != 0 {
		return tea.Batch(s.focus(false), s.env.Show(from, nil))
	}
	return s.focus(false)
}
