package editor

import (
	"time"

	tea "charm.land/bubbletea/v2"

	"clawa/tui/source"
)

const (
	wheelRows   = 3
	doubleClick = 400 * time.Millisecond
)

// move handles a key that moves the cursor, and with shift selects.
func (m *Model) move(key string, extend bool) bool {
	b := m.buf
	to, column := b.cursor, 0
	switch collapse := !extend && b.cursor != b.anchor; key {
	case "left":
		if to = b.Prev(to); collapse {
			to = b.selection().Start
		}
	case "right":
		if to = b.Next(to); collapse {
			to = b.selection().End
		}
	case "ctrl+left", "alt+left", "alt+b":
		to = b.wordLeft(to)
	case "ctrl+right", "alt+right", "alt+f":
		to = b.wordRight(to)
	case "home":
		to = b.Line(b.LineAt(to)).Start
	case "end", "ctrl+e":
		to = b.Line(b.LineAt(to)).End
	case "ctrl+home":
		to = 0
	case "ctrl+end":
		to = b.Len()
	case "up":
		to, column = m.vertical(-1)
	case "down":
		to, column = m.vertical(1)
	case "pgup":
		m.scroll(-m.room())
		to, column = m.vertical(-m.room())
	case "pgdown":
		m.scroll(m.room())
		to, column = m.vertical(m.room())
	default:
		return false
	}
	b.moveTo(to, extend)
	m.column = column
	return true
}

// vertical returns the position some rows away, and the column that it aims for.
func (m *Model) vertical(rows int) (offset, column int) {
	b := m.buf
	from := b.RowAt(b.cursor)
	if column = m.column; column == 0 {
		column = b.Column(from, b.cursor)
	}
	switch to := m.step(from, rows); {
	case to != from:
		return b.Offset(to, column), column
	case rows < 0:
		return 0, column
	}
	return b.Len(), column
}

// step returns the row so many below r, or above it, stopping at either end.
func (m *Model) step(r source.Row, rows int) source.Row {
	for ; rows > 0; rows-- {
		r, _ = m.buf.Below(r)
	}
	for ; rows < 0; rows++ {
		r, _ = m.buf.Above(r)
	}
	return r
}

// room is the number of screen rows that hold text.
func (m *Model) room() int { return max(m.height-1, 1) }

// topFor returns the top row of a screen that ends with r.
func (m *Model) topFor(r source.Row, room int) source.Row {
	top := m.step(r, 1-room)
	if cut := m.buf.Cut(); top.Start <= cut && cut <= r.Start && top != r {
		top = m.step(top, 1) // the cut line takes a row
	}
	return top
}

func (m *Model) scroll(rows int) {
	top := m.step(m.buf.RowAt(m.top), rows)
	m.top = m.topFor(m.step(top, m.room()-1), m.room()).Start
	m.top = min(m.top, top.Start)
}

// follow scrolls as little as will show the cursor.
func (m *Model) follow() {
	row := m.buf.RowAt(m.buf.cursor)
	m.top = max(min(m.top, row.Start), m.topFor(row, m.room()).Start)
}

func (m *Model) mouse(msg tea.MouseMsg) {
	b, at := m.buf, msg.Mouse()
	switch at.Button {
	case tea.MouseWheelUp:
		m.scroll(-wheelRows)
	case tea.MouseWheelDown:
		m.scroll(wheelRows)
	case tea.MouseLeft:
		if _, released := msg.(tea.MouseReleaseMsg); released {
			return
		}
		_, pressed := msg.(tea.MouseClickMsg)
		top := b.RowAt(m.top)
		row := m.step(top, at.Y)
		if cut := b.Cut(); top.Start <= cut && cut < row.Start && m.step(top, at.Y-1) != row {
			row = m.step(row, -1)
		}
		offset := b.Offset(row, at.X)
		again := pressed && offset == b.cursor && time.Since(m.clicked) < doubleClick
		b.moveTo(offset, !pressed || at.Mod.Contains(tea.ModShift))
		if again {
			b.selectWord()
		}
		m.clicked, m.column, m.completion = time.Now(), 0, nil
		m.follow()
	}
}
