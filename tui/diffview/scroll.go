package diffview

// keptRows bounds the rows that stay painted while the user scrolls.
const keptRows = 2000

func (m *Model) columns(row int) [][]string {
	if m.painted[row] == nil {
		if len(m.painted) >= keptRows {
			clear(m.painted)
		}
		m.painted[row] = m.painter.columns(m.layout().rows[row])
	}
	return m.painted[row]
}

func (m *Model) rowHeight(row int) int { return len(m.columns(row)[0]) }

// advance returns the spot some screen rows below or above at, and how far that
// is: less than was asked at either end of the diff.
func (m *Model) advance(at spot, by int) (to spot, moved int) {
	for ; moved < by; moved++ {
		switch {
		case at.wrapped+1 < m.rowHeight(at.row):
			at.wrapped++
		case at.row+1 < len(m.layout().rows):
			at = spot{at.row + 1, 0}
		default:
			return at, moved
		}
	}
	for ; moved > by && at != (spot{}); moved-- {
		if at.wrapped--; at.wrapped < 0 {
			at = spot{at.row - 1, m.rowHeight(at.row-1) - 1}
		}
	}
	return at, moved
}

// scroll moves the window, which stays full if the diff can fill it.
func (m *Model) scroll(by int) {
	m.top, _ = m.advance(m.top, by)
	m.bottom, _ = m.advance(m.top, m.height-1)
	m.top, _ = m.advance(m.bottom, 1-m.height)
}

// seenEnd reports whether the window reaches the end of some rows: their bottom
// if direction is positive, and otherwise their top.
func (m *Model) seenEnd(rows extent, direction int) bool {
	if direction > 0 {
		return m.bottom.row > rows.last || m.bottom == spot{rows.last, m.rowHeight(rows.last) - 1}
	}
	return m.top.row < rows.first || m.top == spot{rows.first, 0}
}

// follow brings the cursor into view: all of it if it fits, and otherwise its start.
func (m *Model) follow() {
	cursor := m.cursorRows()
	m.astray = false
	if !m.seenEnd(cursor, 1) {
		m.top = spot{cursor.last, m.rowHeight(cursor.last) - 1}
		m.scroll(min(context, m.height/4) + 1 - m.height)
	}
	if !m.seenEnd(cursor, -1) || m.diff.onward[m.hunk] && !m.byLine {
		m.top = spot{cursor.first, 0}
		m.scroll(-min(context, m.height/4))
	}
}

// Recall brings the cursor back if it has scrolled out of the window, and reports whether it had.
func (m *Model) Recall() bool {
	if m.painted == nil {
		return false
	}
	cursor := m.cursorRows()
	gone := cursor.first > m.bottom.row || cursor.last < m.top.row
	m.astray = m.astray || gone
	return gone
}

// Top names the first row in view. It changes when the window moves.
func (m *Model) Top() int { return m.top.row }

// pullCursor moves the cursor into the window, so that no key acts on what has scrolled away.
func (m *Model) pullCursor() {
	cursor, rows := m.cursorRows(), m.layout().rows
	from, by := m.top.row, 1
	if cursor.first > m.bottom.row {
		from, by = m.bottom.row, -1
	} else if cursor.last >= m.top.row {
		return
	}
	for i := from; i >= m.top.row && i <= m.bottom.row; i += by {
		if rows[i].hunk >= 0 {
			m.rest(rows[i], false)
			return
		}
	}
}
