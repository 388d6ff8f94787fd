package browse

import (
	tea "charm.land/bubbletea/v2"

	"clawa/tui/ui"
)

const (
	// roomyWidth is the width from which the tree stays beside the editor.
	roomyWidth = 120
	// tabLines are the shelves' names and the rule under them.
	tabLines = 2
)

// arranged is the panes, with an editor given all the room unless there is plenty.
func (s *Screen) arranged() ui.Panes {
	if s.edit != nil && s.env.Size.W < roomyWidth {
		return ui.Panes{InDetail: true, Wide: true}
	}
	return s.panes
}

func (s *Screen) sizes() (tree, page ui.Size) { return s.arranged().Sizes(s.env.Size) }

// pageSize is the room for the text, under any findings.
func (s *Screen) pageSize() ui.Size {
	_, page := s.sizes()
	if page.W == 0 {
		page = s.env.Size // Rendered ahead, for when it gets the focus.
	}
	inner := ui.Inner(page)
	inner.H = max(inner.H-len(s.banner(inner.W)), 0)
	return inner
}

// layout tells the widgets their room. Call it after anything that may change that.
func (s *Screen) layout() tea.Cmd {
	if _, page := s.sizes(); s.edit != nil {
		s.edit.editor.SetSize(ui.Inner(page))
		return nil
	}
	return s.page.SetLook(s.env.Theme, s.pageSize())
}

func (s *Screen) tabHeight() int {
	if len(s.shelves) > 1 {
		return tabLines
	}
	return 0
}

func (s *Screen) mouse(msg tea.MouseMsg) tea.Cmd {
	tree, page := s.sizes()
	at := msg.Mouse()
	_, click := msg.(tea.MouseClickMsg)
	click = click && at.Button == tea.MouseLeft
	inTree := at.X < tree.W
	at.X, at.Y = at.X-ui.PaneLeft, at.Y-ui.PaneTop
	if !inTree || s.edit != nil && !click {
		at.X -= tree.W
	}
	switch {
	case s.held != nil:
		return nil
	case inTree && click:
		return s.Leave(func() tea.Cmd { return s.clickTree(at.X, at.Y) })
	case s.edit != nil:
		return s.edit.editor.Update(movedTo(msg, at))
	case inTree:
		if !s.shelf.tree.list.Update(msg) {
			return nil
		}
		return tea.Batch(s.showSelected(), s.focus(false))
	case !click:
		return s.page.Update(msg)
	}
	onLink := s.page.Click(at.X, at.Y-len(s.banner(ui.Inner(page).W)))
	cmd := s.focus(true)
	if onLink {
		return tea.Batch(cmd, s.follow())
	}
	return cmd
}

func (s *Screen) clickTree(x, y int) tea.Cmd {
	if y >= 0 && y < s.tabHeight() {
		for i, sh := range s.shelves {
			if x -= ui.Width(sh.name) + len(tabGap); x < 0 {
				return s.turnTo(i)
			}
		}
	}
	t := &s.shelf.tree
	was := t.selected()
	if !t.list.Click(y - s.tabHeight()) {
		return s.focus(false)
	}
	if t.selected().branch() || t.selected() == was && !s.panes.InDetail {
		s.panes.InDetail = false
		return s.enter()
	}
	return tea.Batch(s.showSelected(), s.focus(false))
}

func movedTo(msg tea.MouseMsg, at tea.Mouse) tea.Msg {
	switch msg.(type) {
	case tea.MouseClickMsg:
		return tea.MouseClickMsg(at)
	case tea.MouseReleaseMsg:
		return tea.MouseReleaseMsg(at)
	case tea.MouseWheelMsg:
		return tea.MouseWheelMsg(at)
	}
	return tea.MouseMotionMsg(at)
}
