package tui

import (
	tea "charm.land/bubbletea/v2"

	"clawa/tui/ui"
)

// hotspot is a stretch of the header or footer that can be clicked.
type hotspot struct {
	x, width int
	run      func() tea.Cmd
}

// area is a rectangle of the terminal.
type area struct {
	x, y int
	ui.Size
}

func (m *Model) mouse(msg tea.MouseMsg) tea.Cmd {
	at := msg.Mouse()
	_, click := msg.(tea.MouseClickMsg)
	if click {
		m.status.clear()
	}
	target := area{0, headerLines, m.env.Size}
	switch {
	case len(m.dialogs) > 0:
		target = m.box
	case click && at.Y < headerLines:
		return press(m.tabs, at.X)
	case click && at.Y >= m.size.H-footerLines:
		return press(m.hints, at.X)
	}
	at.X, at.Y = at.X-target.x, at.Y-target.y
	switch msg.(type) {
	case tea.MouseClickMsg:
		if at.X < 0 || at.Y < 0 || at.X >= target.W || at.Y >= target.H {
			return nil
		}
		return m.toFront(tea.MouseClickMsg(at))
	case tea.MouseReleaseMsg:
		return m.toFront(tea.MouseReleaseMsg(at))
	case tea.MouseWheelMsg:
		return m.toFront(tea.MouseWheelMsg(at))
	}
	return m.toFront(tea.MouseMotionMsg(at))
}

func press(spots []hotspot, x int) tea.Cmd {
	for _, s := range spots {
		if x >= s.x && x < s.x+s.width {
			return s.run()
		}
	}
	return nil
}
