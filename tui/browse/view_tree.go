package browse

import (
	"cmp"
	"slices"
	"strings"

	"clawa/home"
	"clawa/memory/plain"
	"clawa/tui/theme"
	"clawa/tui/ui"
)

const (
	tabGap = "  "
	// deepest is the most levels that are indented, so that names keep their room.
	deepest = 5
)

// View implements screen.Screen.
func (s *Screen) View() []string { return s.arranged().Render(s.env.Size, s.viewTree, s.viewPage) }

func (s *Screen) viewTree(size ui.Size) []string {
	t, tree, inner := s.env.Theme, &s.shelf.tree, ui.Inner(size)
	inner.H = max(inner.H-s.tabHeight(), 0)
	rows := tree.list.Render(t, inner, !s.panes.InDetail, func(i, width int) string { return s.viewRow(tree.rows[i], width) })
	pane := ui.Pane{Title: plain.Line(s.env.Home.Clawa.Name), Focused: !s.panes.InDetail, Scroll: tree.list.Position()}
	switch {
	case !s.shelf.listed():
		rows = []string{t.Muted.Render("Reading…")}
	case len(tree.rows) > 0:
		pane.Foot = t.Muted.Render(tree.summary)
	case size == s.env.Size:
		rows = ui.Empty(t, inner, s.shelf.empty[0], s.shelf.empty[1:]...)
	}
	if s.tabHeight() > 0 {
		pane.Title, rows = s.id.String(), append(s.viewTabs(inner.W), rows...)
	}
	return pane.Render(t, size, rows)
}

func (s *Screen) viewTabs(width int) []string {
	t := s.env.Theme
	var names, rule string
	for _, sh := range s.shelves {
		if sh != s.shelf {
			names += t.Muted.Render(sh.name) + tabGap
			continue
		}
		rule = t.Faint.Render(strings.Repeat("─", ui.Width(names))) + t.Accent.Render(strings.Repeat("━", len(sh.name)))
		names += t.Bold.Render(sh.name) + tabGap
	}
	return []string{strings.TrimSuffix(names, tabGap), rule + ui.Rule(t, "", max(width-ui.Width(rule), 0))}
}

func (s *Screen) viewRow(r row, width int) string {
	t, label := s.env.Theme, plain.Line(r.label)
	if r.key == "" {
		return ui.Heading(t, label, width)
	}
	note, lead := t.Muted.Render(plain.Line(r.note)), ""
	switch {
	case s.shelf.tree.isOpen(r.node):
		lead, label = t.Accent.Render("▾ "), t.Bold.Render(label)
	case r.branch():
		lead, label = t.Accent.Render("▸ "), t.Bold.Render(label)
	case r.missing:
		label = t.Muted.Render(label)
	case r.gauge != nil:
		note = viewGauge(t, *r.gauge, width)
	case slices.ContainsFunc(s.env.Unread, func(f home.Finding) bool { return f.Path == r.key }):
		note = ui.Error(t, "")
	}
	if r.note == "" && ui.Width(note) == 0 {
		note = ""
	}
	return ui.Spread(t.Faint.Render(strings.Repeat("│ ", min(r.depth, deepest)))+lead+label, note, width)
}

// viewGauge draws a document's budget at the end of a row of some width.
func viewGauge(t *theme.Theme, g gauge, width int) string {
	size := cmp.Or(ui.Overrun(t, g.used, g.limit), t.Muted.Render(plain.Number(g.used)))
	return ui.Bar(t, g.used, g.limit, min(width-21, 16)) + ui.Right(size, len(" dropped"))
}
