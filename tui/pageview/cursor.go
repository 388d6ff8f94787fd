package pageview

import (
	"math"
	"sort"
)

const (
	// far is a move to either end of the page.
	far = math.MaxInt32
	// context is how many rows stay in view beyond the cursor.
	context = 3
)

// place is a position that outlives rendering, resizing and a change of view.
type place struct {
	at  int // an offset in the text
	nth int // which of the rows that start there
}

// spot is a row as the page is laid out now.
type spot struct{ chunk, row int }

func (m *Model) rows(chunk int) []row { return m.page.rows(chunk, m.look()) }

func (m *Model) row(s spot) row { return m.rows(s.chunk)[s.row] }

// locate returns the row that the cursor is on.
func (m *Model) locate() spot {
	chunk := m.page.chunkAt(m.cursor.at)
	for len(m.rows(chunk)) == 0 { // a sliver of a line, inside the row before
		chunk--
	}
	rows := m.rows(chunk)
	last := sort.Search(len(rows), func(i int) bool { return rows[i].at > m.cursor.at }) - 1
	if last < 0 || rows[last].at < m.cursor.at {
		return spot{chunk, max(last, 0)}
	}
	first := sort.Search(len(rows), func(i int) bool { return rows[i].at >= m.cursor.at })
	return spot{chunk, min(first+m.cursor.nth, last)}
}

// rest puts the cursor on a row, and that on a row of the screen.
func (m *Model) rest(s spot, y int) {
	rows := m.rows(s.chunk)
	at := rows[s.row].at
	first := sort.Search(len(rows), func(i int) bool { return rows[i].at >= at })
	m.cursor, m.y, m.link = place{at, s.row - first}, y, 0
}

// step goes up to n rows down, or up, and says how many it went.
func (m *Model) step(s spot, n int) (spot, int) {
	went := 0
	for next := s; went != n; {
		if n > 0 {
			if next.row++; next.row >= len(m.rows(next.chunk)) {
				if next = (spot{next.chunk + 1, 0}); next.chunk == len(m.page.chunks) {
					break
				}
			}
		} else if next.row--; next.row < 0 {
			if next.chunk--; next.chunk < 0 {
				break
			}
			next.row = len(m.rows(next.chunk)) - 1
		}
		if len(m.rows(next.chunk)) > 0 {
			s, went = next, went+min(max(n, -1), 1)
		}
	}
	return s, went
}

// window returns the rows in view, and which of them has the cursor.
func (m *Model) window() (spots []spot, y int) {
	cursor, height := m.locate(), max(m.size.H, 1)
	_, below := m.step(cursor, height-1)
	top, above := m.step(cursor, -max(m.y, height-1-below))
	for went := 1; went == 1 && len(spots) < height; top, went = m.step(top, 1) {
		spots = append(spots, top)
	}
	return spots, -above
}

// move takes the cursor one row through the screen. A longer move takes the
// screen along, as the wheel and the page keys should.
func (m *Model) move(rows int) {
	_, y := m.window()
	switch rows {
	case -far:
		m.cursor, m.y, m.link = place{}, 0, 0
	case far:
		m.cursor, m.y, m.link = place{at: m.page.text.Prev(m.page.text.Len())}, 0, 0
	case 1, -1:
		to, went := m.step(m.locate(), rows)
		margin := min(context, max(m.size.H-1, 0)/2)
		m.rest(to, max(min(y+went, max(m.size.H-1-margin, y)), min(margin, y)))
	default:
		to, _ := m.step(m.locate(), rows)
		m.rest(to, y)
	}
}
