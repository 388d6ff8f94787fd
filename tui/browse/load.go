package browse

import (
	"cmp"

	tea "charm.land/bubbletea/v2"

	"clawa/tui/pageview"
	"clawa/tui/screen"
)

// A place is a line of a page, and the row of the screen that it was on.
type place struct{ line, row int }

// open answers another screen's request for a file.
func (s *Screen) open(request screen.Open) tea.Cmd {
	if s.edit != nil && s.edit.base.Path == request.Path && !request.External {
		if request.Line > 0 {
			s.edit.editor.GoTo(request.Line, s.env.Size.H/3)
		}
		return nil
	}
	var then func() tea.Cmd
	if request.External {
		then = s.editOutside
	} else if request.Edit {
		then = s.startEditing
	}
	return s.visit(subject{kind: fileSubject, path: request.Path, line: request.Line}, then)
}

// visit goes to a subject from anywhere, once nothing is unsaved. then may be nil.
func (s *Screen) visit(sub subject, then func() tea.Cmd) tea.Cmd {
	s.trail = s.trailToHere()
	return s.Leave(func() tea.Cmd {
		sub.key, s.shelf, s.panes.InDetail = sub.path, s.shelfOf(sub), true
		s.shelf.tree.reveal(sub.key)
		cmd := tea.Batch(s.fill(), s.show(sub))
		if then != nil {
			return tea.Batch(cmd, then())
		}
		return cmd
	})
}

func (s *Screen) show(sub subject) tea.Cmd {
	if s.subject = sub; s.waiting != nil {
		s.waiting, s.held = nil, nil // They were meant for the subject before.
	}
	return s.load()
}

// load reads the subject, and renders its first screen, in the background.
func (s *Screen) load() tea.Cmd {
	s.stale = false
	h, ix, sub, look, before := s.env.Home, s.env.Index, s.subject, s.page.Look(), s.shown
	line := s.places[sub.path].line
	if before.path == sub.path {
		line, _ = s.page.Place()
	}
	return screen.Latest(&s.loading, func() (content, error) {
		c := read(h, ix, sub)
		if c.page = before.page; c.text.Text == "" {
			c.page = nil
		} else if before.path != sub.path || !sameText(before.text, c.text) {
			c.page = pageview.NewPage(c.text, look, cmp.Or(c.line, line))
		}
		return c, nil
	}, func(c content, _ error) tea.Cmd { return s.loaded(c) })
}

func (s *Screen) loaded(c content) tea.Cmd {
	before := s.shown
	if before.page != nil {
		line, row := s.page.Place()
		s.places[before.path] = place{line, row}
	}
	s.shown = c
	s.subject.line, s.subject.find = 0, "" // From now on the reader's place counts.
	cmds := []tea.Cmd{s.layout()}
	at, moved := s.places[c.path], before.path != c.path
	switch {
	case moved || c.page == nil:
		s.backlinks = 0
		cmds = append(cmds, s.page.Show(c.page), s.page.GoTo(at.line, at.row), s.countBacklinks())
	case c.page != before.page:
		cmds = append(cmds, s.page.Reload(c.page))
	}
	if c.line > 0 && c.line != at.line {
		cmds = append(cmds, s.page.GoTo(c.line, s.pageSize().H/4))
	}
	if s.edit != nil {
		cmds = append(cmds, s.followDisk())
	}
	if run := s.waiting; run != nil {
		s.waiting = nil
		cmds = append(cmds, run())
	}
	return tea.Batch(cmds...)
}

// once makes an action wait for the subject, so that a quick key is neither
// lost nor applied to the page before.
func (s *Screen) once(run func() tea.Cmd) func() tea.Cmd {
	return func() tea.Cmd {
		if !s.loading.Busy() {
			return run()
		}
		s.waiting = run
		return nil
	}
}

// line is the line that an action applies to, or 0 for the whole file.
func (s *Screen) line() int {
	if !s.panes.InDetail {
		return 0
	}
	line, _ := s.page.Place()
	return line
}
