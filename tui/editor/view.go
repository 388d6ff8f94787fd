package editor

import (
	"fmt"

	"clawa/memory/plain"
	"clawa/tui/source"
	"clawa/tui/theme"
	"clawa/tui/ui"
)

// View draws the text and, under it, the status line.
func (m *Model) View(t *theme.Theme) []string {
	b := m.buf
	row := b.RowAt(m.top)
	marks := source.Marks{Line: b.LineAt(b.cursor), Selected: b.selection()}
	if b.cursor == b.anchor {
		marks.Selected.End++ // the cursor is a selection of one cell
	}
	if m.find != nil {
		marks.Matches = m.find.within(source.Span{Start: row.Start, End: m.step(row, m.room()).End})
	}
	var lines []string
	cursorRow, cursorY := b.RowAt(b.cursor), 0
	for more := true; more && len(lines) < m.room(); row, more = b.Below(row) {
		if row.Start == b.Cut() && m.room() > 1 {
			lines = append(lines, source.CutLine(t, m.width))
		}
		if row == cursorRow {
			cursorY = len(lines)
		}
		lines = append(lines, b.Paint(t, row, marks))
	}
	lines = ui.Block(lines, ui.Size{W: m.width, H: m.room()})
	if m.completing() {
		lines = m.overlay(t, lines, b.Column(cursorRow, max(m.completion.query.Start, cursorRow.Start)), cursorY)
	}
	return append(lines, m.status(t))[:max(m.height, 0)]
}

// Position says which lines are in view, for a scroll bar.
func (m *Model) Position() ui.Position {
	return m.buf.Position(m.buf.RowAt(m.top).Start, m.step(m.buf.RowAt(m.top), m.room()-1).End, m.height)
}

// overlay draws the completions under the cursor, or over it when there is no room.
func (m *Model) overlay(t *theme.Theme, lines []string, x, y int) []string {
	c, width := m.completion, 0
	for _, choice := range c.choices {
		width = min(max(width, ui.Width(plain.Line(choice))+3), m.width)
	}
	var list []string
	for i, choice := range c.choices {
		mark, shade := " ", t.Colors.Surface
		if i == c.chosen {
			mark, shade = t.Key.Render(theme.MarkCursor), t.Colors.Selection
		}
		list = append(list, theme.Shade(ui.Fit(mark+" "+ui.Path(t, choice, width-3), width), shade))
	}
	top := y + 1
	if top+len(list) > len(lines) && y >= len(list) {
		top = y - len(list)
	}
	return ui.Over(lines, list, max(min(x-2, m.width-width), 0), top)
}

func (m *Model) status(t *theme.Theme) string {
	if m.find != nil {
		return m.findBar(t)
	}
	b := m.buf
	var secrets string
	if n := len(b.Secrets); n > 0 {
		does := "reveal"
		if b.Reveal {
			does = "mask"
		}
		secrets = ui.Error(t, plain.Count(n, "secret")) + " " + ui.Hint(t, "ctrl+r", does)
	}
	right := t.Muted.Render("line " + plain.Number(m.Line()))
	if m.opts.Budget == nil {
		return ui.Spread(secrets, right, m.width)
	}
	if secrets != "" {
		right = secrets
	}
	return ui.Spread(m.meter(t, m.width-ui.Width(right)-2), right, m.width)
}

// meter shows the budget in at most width cells. The bar gives way first.
func (m *Model) meter(t *theme.Theme, width int) string {
	used, limit := m.budget.Used, m.budget.Limit
	verdict := t.Muted.Render(plain.Number(limit-used) + " left")
	if used > limit {
		verdict = t.Warning.Render(plain.Number(used-limit) + " over")
	}
	words := ui.Dots(t, plain.Number(used)+t.Muted.Render(" of "+plain.Number(limit)), verdict)
	if bar := min(width-ui.Width(words)-1, 24); bar >= 4 {
		return ui.Bar(t, used, limit, bar) + " " + words
	}
	if ui.Width(words) > width {
		return verdict
	}
	return words
}

func (m *Model) findBar(t *theme.Theme) string {
	query, tally := plain.Line(m.find.query), ""
	if query != "" {
		tally = t.Error.Render("not found")
		if upTo, all := m.find.count(m.buf.selection().End); all > 0 {
			tally = t.Muted.Render(fmt.Sprintf("%s of %s", plain.Number(upTo), plain.Number(all)))
		}
	}
	if query = ui.ClipPath(query, m.width-ui.Width(tally)-9); m.find.stale {
		query = t.Muted.Render(query)
	}
	return ui.Spread(t.Key.Render("Find ❯ ")+query+t.Accent.Render("▏"), tally, m.width)
}
