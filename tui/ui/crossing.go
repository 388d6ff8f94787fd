package ui

import (
	"slices"

	"clawa/tui/action"
)

// Crossing puts the groups that lead from pane to pane between a screen's others.
// Where only one pane is drawn they come first, so that the footer keeps them.
func (p Panes) Crossing(size Size, before, crossing, after []action.Group) []action.Group {
	if list, detail := p.Sizes(size); list.W == 0 || detail.W == 0 {
		return slices.Concat(crossing, before, after)
	}
	return slices.Concat(before, crossing, after)
}
