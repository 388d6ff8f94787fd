package ui

import (
	tea "charm.land/bubbletea/v2"

	"clawa/tui/action"
)

// Panes is a list beside the detail of its selected row, and which has the
// focus. When there is no room for both, only that one is drawn.
type Panes struct {
	InDetail bool
	Wide     bool // The detail takes all the room while it has the focus.
}

// Sizes divides size between the panes. One that is not drawn has no room.
func (p Panes) Sizes(size Size) (list, detail Size) {
	switch narrow := size.W < Narrow; {
	case p.InDetail && (narrow || p.Wide):
		return Size{}, size
	case narrow:
		return size, Size{}
	}
	return Split(size)
}

// Render draws whichever panes have room.
func (p Panes) Render(size Size, list, detail func(Size) []string) []string {
	switch left, right := p.Sizes(size); {
	case left.W == 0:
		return detail(right)
	case right.W == 0:
		return list(left)
	default:
		return Beside(list(left), detail(right))
	}
}

// ToDetail reports whether msg is for the detail: the mouse goes to the pane under it, and a key to the focus.
func (p Panes) ToDetail(msg tea.Msg, size Size) bool {
	if mouse, ok := msg.(tea.MouseMsg); ok {
		list, _ := p.Sizes(size)
		return mouse.Mouse().X >= list.W
	}
	return p.InDetail
}

// Click takes a click at x and y from the panes' corner, and reports whether it was on the detail.
// It focuses the pane and selects the row, and a click on the selected row goes in.
func (p *Panes) Click(x, y int, size Size, rows *List) (onDetail bool) {
	if list, _ := p.Sizes(size); x >= list.W {
		p.InDetail = true
		return true
	}
	was := rows.cursor
	p.InDetail = rows.Click(y-PaneTop) && rows.cursor == was && !p.InDetail
	return false
}

// In is the action that goes to the detail. Its hint is a verb, usually "read".
func (p *Panes) In(hint, title string) action.Action {
	return action.Action{Keys: action.Keys("enter", "right", "l", "tab"), Hint: hint, Title: title, Run: action.Do(func() { p.InDetail = true })}
}

// Out is the action that goes back to the list.
func (p *Panes) Out() action.Action {
	return action.Action{Keys: action.Keys("esc", "left", "h", "tab"), Hint: "back", Title: "Go back to the list", Run: action.Do(func() { p.InDetail = false })}
}
