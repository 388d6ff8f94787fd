// Package review is the Review screen: the changes and proposals that wait, and
// the kept versions of any file.
package review

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"clawa/home/desk"
	"clawa/memory/plain"
	"clawa/tui/screen"
)

// Screen lists what waits, with the diff of the selected item beside it.
type Screen struct {
	panes
	loader

	queue   *queue // Nil until it is first loaded.
	rows    []row
	seen    seen
	wanted  wish     // A file to select once the queue has been loaded.
	history *history // Set while it is shown in place of the queue.
	draft   *draft   // Set while a hunk is being edited.
}

// A wish is a file to go to.
type wish struct {
	path string
	open bool // The user asked to see its diff.
}

// New returns the screen. It loads from the first screen.Changed, even out of
// sight: that takes the baseline, and its tab and the Home screen show the count.
func New(env *screen.Env) *Screen {
	s := &Screen{env: env, spent: map[showing]bool{}}
	s.list.Skip = func(i int) bool { return !s.rows[i].selectable() }
	return s
}

// Badge implements screen.Badged.
func (s *Screen) Badge() int { return len(s.items()) }

func (s *Screen) items() []desk.Item {
	if s.queue == nil {
		return nil
	}
	return s.queue.items
}

// Update implements screen.Screen.
func (s *Screen) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case screen.Changed:
		if msg.All || msg.State || len(msg.Paths) > 0 {
			s.all, s.paths = s.all || msg.All, append(s.paths, msg.Paths...)
			return s.load()
		}
	case screen.Shown:
		s.history, s.seen = nil, seen{}
		s.setReveal(false)
		if s.queue != nil { // Nothing says when pi-clawa's jobs move on.
			return s.load()
		}
	case screen.OpenChange:
		return s.Leave(func() tea.Cmd {
			s.history, s.wanted, s.paths = nil, wish{msg.Path, true}, append(s.paths, msg.Path)
			return s.load()
		})
	case screen.OpenHistory:
		return s.Leave(func() tea.Cmd {
			return s.openHistory(msg.Path, func() tea.Cmd { return s.env.Open(screen.Open{Path: msg.Path}) })
		})
	case pickedHistory:
		return s.Leave(func() tea.Cmd { return s.openHistory(msg.path, stay) })
	case undone:
		if s.paths = append(s.paths, msg.paths...); len(msg.paths) == 1 && s.draft == nil {
			s.wanted = wish{path: msg.paths[0]}
		}
		return s.load()
	default:
		return s.input(msg)
	}
	return nil
}

func (s *Screen) input(msg tea.Msg) tea.Cmd {
	switch {
	case s.draft != nil:
		return s.editDraft(msg)
	case s.history != nil:
		return s.history.input(msg)
	case s.move(msg):
		s.showSelected()
	}
	return nil
}

// showSelected shows the entry under the list's cursor, at its riskiest hunk.
func (s *Screen) showSelected() {
	i, ok := s.list.Cursor()
	if !ok || s.rows[i].entry == nil {
		s.InDetail = false
		s.show(nil, 0)
		return
	}
	e, hunk := s.rows[i].entry, 0
	if flags := e.Warnings(); len(flags) > 0 {
		hunk = flags[0].Hunk
	}
	s.show(e, hunk)
}

// setQueue lists a newly loaded queue. The cursor stays on its row, so that
// nothing slides under a key press, or else goes to the item that came next. From
// the last it steps back: the top is the riskiest, and was passed over on purpose.
func (s *Screen) setQueue(q *queue) {
	at, _ := s.list.Cursor()
	at = min(at, len(s.rows))
	before := slices.Clone(s.rows[:at])
	slices.Reverse(before)
	nearest := slices.Concat(s.rows[at:], before)
	s.queue, s.rows = q, q.rows
	s.list.SetCount(len(s.rows))
	s.list.Select(0)
	for i, r := range nearest {
		if place, ok := q.places[r.key()]; ok && (i == 0 || r.job == nil) {
			s.list.Select(place)
			break
		}
	}
	if i, ok := s.list.Cursor(); ok && s.shown != nil && s.rows[i].key() == (row{entry: s.shown}).key() {
		s.refresh(s.rows[i].entry)
	} else {
		s.showSelected()
	}
}

// grant goes to the file that was wished for, if anything waits on it.
func (s *Screen) grant(wanted wish) {
	s.wanted = wish{}
	i := slices.IndexFunc(s.rows, func(r row) bool { return r.entry != nil && r.entry.Path == wanted.path })
	switch {
	case i >= 0 && (wanted.open || s.shown == nil || s.shown.Path != wanted.path):
		s.list.Select(i)
		s.showSelected()
		s.InDetail = s.InDetail || wanted.open
	case wanted.open:
		s.env.Say("Nothing waits for review in " + plain.Line(wanted.path))
	}
}

// jump goes to the next or the previous hunk, in this file or the one beside it.
func (s *Screen) jump(by int) {
	if s.diff.Jump(by) {
		return
	}
	at, _ := s.list.Cursor()
	for i := at + by; i >= 0 && i < len(s.rows); i += by {
		if e := s.rows[i].entry; e != nil {
			s.list.Select(i)
			if s.show(e, 0); by < 0 {
				s.diff.Jump(len(e.Hunks) - 1)
			}
			return
		}
	}
}
