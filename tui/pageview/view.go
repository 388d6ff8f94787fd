package pageview

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"clawa/tui/source"
	"clawa/tui/theme"
	"clawa/tui/ui"
)

// View draws the page. The cursor shows only when the page has the focus.
func (m *Model) View(focused bool) []string {
	if m.page == nil {
		return ui.Block(nil, m.size)
	}
	spots, y := m.window()
	marks := source.Marks{Line: -1}
	if focused {
		marks.Line = m.page.text.LineAt(m.cursor.at)
		if m.link > 0 {
			link := m.page.links[m.link-1]
			marks.Selected = source.Span{Start: link.Start, End: link.End}
		}
	}
	m.page.sheet.Reveal = m.reveal
	lines := make([]string, len(spots))
	for i, s := range spots {
		lines[i] = m.paint(s, marks)
		if focused && i == y {
			lines[i] = m.highlight(ui.Fit(lines[i], m.size.W))
		}
	}
	return ui.Block(lines, m.size)
}

func (m *Model) highlight(line string) string {
	if !m.theme.Tinted() {
		return ansi.Style{}.Underline(true).Styled(ansi.Strip(line))
	}
	return theme.Shade(line, m.theme.Colors.Surface)
}

func (m *Model) paint(s spot, marks source.Marks) string {
	r, colors := m.row(s), m.theme.Colors
	switch {
	case r.cut:
		return source.CutLine(m.theme, m.size.W)
	case r.raw != nil:
		return m.page.sheet.Paint(m.theme, *r.raw, marks)
	}
	lost := m.page.sheet.Cut() != source.NoCut && r.at >= m.page.sheet.Cut()
	var out strings.Builder
	for _, run := range r.runs {
		style := run.style
		switch {
		case marks.Selected.Has(run.at):
			style += ansi.Style{}.ForegroundColor(colors.Info).Reverse(true).String()
		case lost:
			style += ansi.Style{}.ForegroundColor(colors.Muted).String()
		case m.page.linkAt(run.at) >= 0:
			style += ansi.Style{}.ForegroundColor(colors.Info).Underline(true).String()
		}
		if out.WriteString(style + run.text); style != "" {
			out.WriteString(ansi.ResetStyle)
		}
	}
	return out.String()
}

// Position says which part of the page is in view, for a scroll bar.
func (m *Model) Position() ui.Position {
	if m.page == nil {
		return ui.Position{}
	}
	spots, _ := m.window()
	end := m.page.text.Len()
	if next, went := m.step(spots[len(spots)-1], 1); went > 0 {
		end = m.row(next).at
	}
	return m.page.text.Position(m.row(spots[0]).at, end, m.size.H)
}
