package overview

import "clawa/tui/ui"

// place is where a pane is drawn.
type place struct {
	x, y int
	ui.Size
}

// layout has two columns, or in a narrow terminal one, without the portrait.
type layout struct {
	portrait ui.Size
	panes    [paneCount]place
}

const (
	frame        = 2 * ui.PaneTop
	leastWaiting = frame + 6
)

func (s *Screen) layout() (l layout) {
	size := s.env.Size
	budgets := min(frame+budgetRows, size.H)
	if size.W < ui.Narrow {
		waiting := min(frame+min(max(len(s.waiting), 1), 3), size.H-budgets)
		l.panes[budgetsPane] = place{0, 0, ui.Size{W: size.W, H: budgets}}
		l.panes[waitingPane] = place{0, budgets, ui.Size{W: size.W, H: waiting}}
		l.panes[findingsPane] = place{0, budgets + waiting, ui.Size{W: size.W, H: size.H - budgets - waiting}}
		return l
	}
	left, right := ui.Split(size)
	// A cell is about twice as tall as it is wide, so this is a square.
	l.portrait = ui.Size{W: left.W, H: max(min(ui.Inner(left).W/2+frame, size.H-leastWaiting), 0)}
	l.panes[waitingPane] = place{0, l.portrait.H, ui.Size{W: left.W, H: size.H - l.portrait.H}}
	l.panes[budgetsPane] = place{left.W, 0, ui.Size{W: right.W, H: budgets}}
	l.panes[findingsPane] = place{left.W, budgets, ui.Size{W: right.W, H: size.H - budgets}}
	return l
}

// at returns the pane under a cell, and which line of its content that is.
func (l layout) at(x, y int) (p pane, line int, ok bool) {
	for p, place := range l.panes {
		if x >= place.x && x < place.x+place.W && y >= place.y && y < place.y+place.H {
			return pane(p), y - place.y - ui.PaneTop, true
		}
	}
	return 0, 0, false
}
