package diffview

import (
	"slices"
	"strconv"

	tea "charm.land/bubbletea/v2"

	"clawa/tui/theme"
	"clawa/tui/ui"
)

// Model is a window on a Diff. The zero Model shows nothing.
type Model struct {
	diff          *Diff
	split, byLine bool
	hunk, line    int  // the cursor
	astray        bool // the next View must bring the cursor into sight

	top, bottom spot // the first and last screen rows in view
	height      int
	painter     painter
	painted     map[int][][]string
}

// A spot is one screen row of a row that may be wrapped.
type spot struct{ row, wrapped int }

// Show puts another diff in the window, with the cursor on a hunk. d may be nil.
func (m *Model) Show(d *Diff, hunk int) {
	m.top, m.line, m.byLine = spot{}, 0, false
	m.hunk = hunk
	m.Replace(d)
}

// Replace puts a later state of the same diff in the window. The cursor keeps
// its place, so after a hunk or a line has gone it is on the next.
func (m *Model) Replace(d *Diff) {
	m.diff, m.painted = d, nil
	if d != nil && len(d.sizes) > 0 {
		m.hunk = min(m.hunk, len(d.sizes)-1)
		if m.line >= d.sizes[m.hunk] && m.hunk+1 < len(d.sizes) { // Taking a line out has split the hunk.
			m.hunk, m.line = m.hunk+1, 0
		}
		m.line = min(m.line, d.sizes[m.hunk]-1)
	} else {
		m.diff, m.hunk, m.line = nil, 0, 0
	}
}

// Cursor returns the current hunk, and the current line of it, counting the removed lines first.
func (m *Model) Cursor() (hunk, line int) { return m.hunk, m.line }

// Split reports whether the two texts are side by side.
func (m *Model) Split() bool { return m.split }

// ToggleSplit switches between unified and side by side.
func (m *Model) ToggleSplit() { m.split, m.painted, m.top = !m.split, nil, spot{} }

// ByLine reports whether the cursor is on a line, and not on a whole hunk.
func (m *Model) ByLine() bool { return m.byLine }

// ToggleByLine switches between the two.
func (m *Model) ToggleByLine() { m.byLine, m.line, m.astray = !m.byLine, 0, true }

// Jump moves the cursor by some hunks, and reports whether it could.
func (m *Model) Jump(hunks int) bool {
	to := m.hunk + hunks
	if m.diff == nil || to < 0 || to >= len(m.diff.sizes) {
		return false
	}
	m.hunk, m.line, m.astray = to, 0, true
	return true
}

// Update takes the keys of ui.Motion and the wheel. A step goes to the next
// hunk or line only once all of the current one has been in view.
func (m *Model) Update(msg tea.Msg) {
	if m.painted == nil {
		return
	}
	const far = 1 << 30
	switch lines, _ := ui.Motion(msg, m.height, far); lines {
	case 0:
	case -far:
		m.Jump(-m.hunk)
		m.top = spot{}
	case far:
		m.Jump(len(m.diff.sizes) - 1 - m.hunk)
		m.top, m.astray = spot{len(m.layout().rows) - 1, 0}, false
		m.scroll(m.height)
		m.pullCursor()
	case -1, 1:
		if cursor := m.cursorRows(); !m.seenEnd(cursor, lines) || !m.step(lines) {
			m.scroll(lines)
		}
	default:
		m.scroll(lines)
		m.pullCursor()
	}
}

// Click puts the cursor on what is drawn at a cell of the window.
func (m *Model) Click(x, y int) {
	if m.painted == nil || y < 0 {
		return
	}
	at, moved := m.advance(m.top, y)
	if r := m.layout().rows[at.row]; moved == y && r.hunk >= 0 {
		m.rest(r, x >= m.painter.width/2)
	}
}

// rest puts the cursor on a row of a hunk.
func (m *Model) rest(r row, right bool) {
	m.hunk, m.line = r.hunk, 0
	for i, l := range r.lines {
		if l != nil && (i == 0 || right || r.lines[0] == nil) {
			m.line = l.place
		}
	}
}

func (m *Model) step(by int) bool {
	switch to := m.line + by; {
	case m.byLine && to >= 0 && to < m.diff.sizes[m.hunk]:
		m.line, m.astray = to, true
	case !m.Jump(by):
		return false
	case m.byLine && by < 0:
		m.line = m.diff.sizes[m.hunk] - 1
	}
	return true
}

func (m *Model) layout() *layout {
	if m.split {
		return &m.diff.split
	}
	return &m.diff.unified
}

func (m *Model) isCursor(l *line) bool { return l != nil && l.place == m.line }

func (m *Model) cursorRows() extent {
	hunk := m.layout().hunks[m.hunk]
	if !m.byLine {
		return hunk
	}
	at := hunk.first + slices.IndexFunc(m.layout().rows[hunk.first:], func(r row) bool { return slices.ContainsFunc(r.lines, m.isCursor) })
	if m.line == 0 { // With the notes above it.
		return extent{hunk.first, at}
	}
	return extent{at, at}
}

// Position says which rows the last View drew.
func (m *Model) Position() ui.Position {
	if m.painted == nil {
		return ui.Position{}
	}
	rows, shown := len(m.layout().rows), m.bottom.row-m.top.row+1
	if shown == rows {
		return ui.Position{}
	}
	total := max(m.height*rows/shown, m.height+1)
	return ui.Position{Top: (total - m.height) * m.top.row / (rows - shown), Total: total}
}

// View draws the window. The cursor is drawn only if it is asked for.
func (m *Model) View(t *theme.Theme, size ui.Size, cursor bool) []string {
	if m.diff == nil || size.H <= 0 {
		return nil
	}
	if p := (painter{t, size.W, max(len(strconv.Itoa(m.diff.lastNumber)), 2)}); p != m.painter || m.painted == nil {
		m.painter, m.painted, m.astray = p, map[int][][]string{}, true
		m.top.row = min(m.top.row, len(m.layout().rows)-1)
		m.top.wrapped = min(m.top.wrapped, m.rowHeight(m.top.row)-1)
	}
	m.height = size.H
	if m.scroll(0); m.astray {
		m.follow()
	}
	lines := make([]string, 0, size.H)
	for at, moved := m.top, 1; moved == 1 && len(lines) < size.H; at, moved = m.advance(at, 1) {
		r, text := m.layout().rows[at.row], ""
		for side, column := range m.columns(at.row) {
			mark := " "
			switch {
			case !cursor || r.hunk != m.hunk:
			case !m.byLine && side == 0:
				mark = t.Accent.Render("▌")
			case m.byLine && r.lines != nil && m.isCursor(r.lines[side]):
				mark = t.Key.Render("▶")
			}
			text += mark + column[at.wrapped]
		}
		lines = append(lines, text)
	}
	return lines
}
