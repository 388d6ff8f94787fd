package search

import (
	"slices"

	"clawa/memory/plain"
	"clawa/tui/dialog"
	"clawa/tui/theme"
	"clawa/tui/ui"
)

const (
	boxWidth = 150
	boxLines = 37

	scopeLine = 1 // under the field

	previewFrom = 104 // the width from which a result's page shows beside it
	airyFrom    = 24  // the height from which results stand a line apart
	dividerCols = 3
)

// layout is where things were last drawn, for the mouse.
type layout struct {
	list               ui.Size
	top, rowLines      int
	firstTab, bothTabs int // widths
}

// View implements screen.Dialog. The box keeps its size, so that nothing jumps while typing.
func (o *overlay) View(t *theme.Theme, room ui.Size) []string {
	inner := dialog.Room(ui.Size{W: room.W, H: min(room.H, boxLines)}, boxWidth)
	lines := []string{o.field.Render(t, inner.W), o.scopes(t, inner.W)}
	o.layout.rowLines = 2
	if inner.H >= airyFrom {
		lines, o.layout.rowLines = append(lines, ""), 3
	}
	body := ui.Size{W: inner.W, H: max(inner.H-len(lines), 0)}
	o.layout.list, o.layout.top = body, len(lines)
	hints := []string{ui.Hint(t, "tab", o.scope.other().noun()+"s"), ui.Hint(t, "esc", "close")}
	if r, ok := o.selected(); !ok || o.shown.scope != o.scope {
		lines = append(lines, o.nothing(t, body)...)
	} else {
		lines = append(lines, o.found(t, body, r)...)
		hints = slices.Insert(hints, 0, ui.Hint(t, "↑↓", "move"), ui.Hint(t, "enter", "open"))
	}
	return dialog.Box(t, "Search", inner.W, lines, hints...)
}

func (o *overlay) found(t *theme.Theme, size ui.Size, selected result) []string {
	if size.W < previewFrom {
		return o.rows(t)
	}
	o.layout.list.W = size.W * 9 / 20
	page := ui.Size{W: size.W - o.layout.list.W - dividerCols, H: size.H}
	divider := slices.Repeat([]string{t.Faint.Render(" │ ")}, size.H)
	return ui.Beside(o.rows(t), divider, o.preview.render(t, page, selected, o.shown.query))
}

// scopes draws the two tabs and the count on one rule.
func (o *overlay) scopes(t *theme.Theme, width int) string {
	tab := func(s scope, name string) string {
		switch {
		case s != o.scope:
			return t.Muted.Render(" " + name + " ")
		case t.Colorless:
			return t.Chip.Render("[" + name + "]")
		}
		return t.Chip.Render(" " + name + " ")
	}
	first := tab(pages, "Pages")
	tabs := first + tab(conversations, "Conversations")
	o.layout.firstTab, o.layout.bothTabs = ui.Width(first), ui.Width(tabs)
	count := o.count(t)
	if count != "" {
		count = " " + count
	}
	return ui.Fit(tabs+ui.Rule(t, "", width-ui.Width(tabs)-ui.Width(count))+count, width)
}

func (o *overlay) count(t *theme.Theme) string {
	a := o.shown
	if a.scope != o.scope || a.limit == 0 {
		return ""
	}
	count := plain.Count(a.total, a.scope.noun())
	if a.more() {
		count = "best " + plain.Number(len(a.results)) + " of " + count
	} else if a.query != "" {
		count = plain.Number(len(a.results)) + " of " + count
	}
	if a.scope == pages {
		a.unread = len(o.env.Unread)
	}
	if a.unread > 0 {
		return ui.Dots(t, ui.Warning(t, plain.Number(a.unread)+" unreadable"), t.Muted.Render(count))
	}
	return t.Muted.Render(count)
}
