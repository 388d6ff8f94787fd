package ui

import (
	tea "charm.land/bubbletea/v2"

	"clawa/tui/theme"
)

// wheelStep is how many lines one notch of the wheel scrolls.
const wheelStep = 3

// Motion returns how many lines a key or the wheel asks to move, in a view of
// height lines over total. It gives arrows and vim keys the same meaning everywhere.
func Motion(msg tea.Msg, height, total int) (lines int, ok bool) {
	switch msg := msg.(type) {
	case tea.MouseWheelMsg:
		switch msg.Button {
		case tea.MouseWheelUp:
			return -wheelStep, true
		case tea.MouseWheelDown:
			return wheelStep, true
		}
	case tea.KeyPressMsg:
		switch msg.String() {
		case "up", "k", "ctrl+p":
			return -1, true
		case "down", "j", "ctrl+n":
			return 1, true
		case "ctrl+u":
			return -max(height/2, 1), true
		case "ctrl+d":
			return max(height/2, 1), true
		case "pgup", "ctrl+b":
			return -max(height-1, 1), true
		case "pgdown", "ctrl+f":
			return max(height-1, 1), true
		case "home", "g":
			return -total, true
		case "end", "G":
			return total, true
		}
	}
	return 0, false
}

// List is a cursor over rows that its owner keeps. Only rows in view are drawn,
// so its cost does not grow with their number. The zero List is empty.
type List struct {
	// Skip reports rows that the cursor passes over, such as headings. It may be nil.
	Skip func(row int) bool
	// Shy hides the cursor while the list is not focused, for one that nothing else follows.
	Shy bool

	count, cursor, top, height int
}

// SetCount says how many rows there are now. The cursor stays as near as it can.
func (l *List) SetCount(count int) {
	l.count = count
	l.Select(l.cursor)
}

// Cursor returns the selected row, and whether there is one.
func (l *List) Cursor() (int, bool) { return l.cursor, l.selectable(l.cursor) }

// Select moves the cursor to row, or to the nearest one that it may rest on.
func (l *List) Select(row int) { l.seek(row, 1) }

func (l *List) seek(row, direction int) {
	row = max(min(row, l.count-1), 0)
	l.cursor = row
	for _, step := range []int{direction, -direction} {
		for i := row; i >= 0 && i < l.count; i += step {
			if l.selectable(i) {
				l.cursor = i
				return
			}
		}
	}
}

func (l *List) selectable(row int) bool {
	return row >= 0 && row < l.count && (l.Skip == nil || !l.Skip(row))
}

// Update moves the cursor for a key or the wheel, and reports whether msg was one of those.
func (l *List) Update(msg tea.Msg) bool {
	lines, ok := Motion(msg, l.height, l.count)
	if _, wheel := msg.(tea.MouseWheelMsg); wheel {
		lines /= wheelStep
	}
	if lines < 0 {
		l.seek(l.cursor+lines, -1)
	} else if lines > 0 {
		l.seek(l.cursor+lines, 1)
	}
	return ok
}

// Click selects the row drawn on line y of the list, and reports whether there was one.
func (l *List) Click(y int) bool {
	if y < 0 || y >= l.height || !l.selectable(l.top+y) {
		return false
	}
	l.cursor = l.top + y
	return true
}

// Position says which rows the last Render drew.
func (l *List) Position() Position { return Position{l.top, l.count} }

// Render draws the rows in view. row is given the width that it may fill;
// rows that the cursor may rest on are set in by two cells for its mark.
func (l *List) Render(t *theme.Theme, size Size, focused bool, row func(i, width int) string) []string {
	l.height = size.H
	margin := min(2, max(size.H-1, 0)/2)
	l.top = min(max(l.top, l.cursor+margin+1-size.H), l.cursor-margin)
	l.top = max(min(l.top, l.count-size.H), 0)

	var lines []string
	for i := l.top; i < min(l.top+size.H, l.count); i++ {
		switch {
		case !l.selectable(i):
			lines = append(lines, row(i, size.W))
		case i != l.cursor || l.Shy && !focused:
			lines = append(lines, "  "+row(i, max(size.W-2, 0)))
		default:
			mark, shade := t.Muted, t.Colors.Surface
			if focused {
				mark, shade = t.Key, t.Colors.Selection
			}
			line := mark.Render(theme.MarkCursor) + " " + row(i, max(size.W-2, 0))
			lines = append(lines, theme.Shade(Fit(line, size.W), shade))
		}
	}
	return lines
}

// Scroller is a window on lines that its owner keeps. The zero Scroller is at the top.
type Scroller struct {
	Top           int
	total, height int
}

// Update scrolls for a key or the wheel, and reports whether msg was one of those.
func (s *Scroller) Update(msg tea.Msg) bool {
	lines, ok := Motion(msg, s.height, s.total)
	s.Top = max(s.Top+lines, 0)
	return ok
}

// Window returns the lines in view.
func (s *Scroller) Window(lines []string, height int) []string {
	s.total, s.height = len(lines), max(height, 0)
	s.Top = max(min(s.Top, s.total-s.height), 0)
	return lines[s.Top:min(s.Top+s.height, s.total)]
}

// Overflows reports whether the last Window left lines out.
func (s *Scroller) Overflows() bool { return s.total > s.height }

// Position says which lines the last Window returned.
func (s *Scroller) Position() Position { return Position{s.Top, s.total} }
