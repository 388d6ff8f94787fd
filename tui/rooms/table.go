package rooms

import (
	"strings"

	"clawa/home"
	"clawa/home/audience"
	"clawa/home/trust"
	"clawa/memory/plain"
	"clawa/memory/scan"
	"clawa/tui/theme"
	"clawa/tui/ui"
)

const (
	tableHead   = 1 // Lines above the table's rows.
	tableFoot   = 2
	columnWidth = 6
)

// cell is one row of the table of who sees what: a file, or at line > 0 a section.
type cell struct {
	path  string
	line  int
	label string
	marks [trust.T5]mark
	lines [trust.T5]int
}

type mark int

const (
	hidden mark = iota
	seen
	waiting
)

func cells(survey []audience.Shared, scanner *scan.Scanner) (table []cell) {
	for _, file := range survey {
		whole := cell{path: file.Path}
		for tier := trust.T1; tier <= trust.T4; tier++ {
			whole.lines[tier] = file.Count(tier)
		}
		if file.Waiting > 0 {
			whole.label = plain.Number(file.Waiting) + " waiting"
		}
		table = append(table, whole)
		for _, section := range file.Sections {
			c := cell{path: file.Path, line: section.Line, label: ui.Spaces(2*section.Level) + plain.Line(scanner.Screen(section.Text))}
			for tier := trust.T1; tier <= trust.T4; tier++ {
				switch {
				case file.Shows(tier, section.Line):
					c.marks[tier] = seen
				case tier.Sees(section.Tier) && (tier != trust.T4 || !home.InVault(file.Path)):
					c.marks[tier] = waiting
				}
			}
			table = append(table, c)
		}
	}
	return table
}

func (s *Screen) cell() (cell, bool) {
	if i, ok := s.table.Cursor(); ok {
		return s.sharing.table[i], true
	}
	return cell{}, false
}

func (s *Screen) tableView(size ui.Size) []string {
	t, inner := s.env.Theme, ui.Inner(size)
	pane := ui.Pane{Title: "Who sees what", Focused: s.inDetail}
	switch {
	case s.sharing == nil:
		return pane.Render(t, size, []string{t.Muted.Render("Reading the home…")})
	case len(s.sharing.table) == 0:
		return pane.Render(t, size, ui.Empty(t, inner, "Nothing to share yet", "Write CLAW.md on the Documents screen first."))
	}
	// On a wide screen the columns stay near their rows.
	width := min(inner.W, 84)
	lines := []string{ui.Spread(t.Muted.Render("  Lines and sections"), columns(func(tier trust.Tier) string { return t.Bold.Render(tier.String()) }), width)}
	lines = append(lines, ui.Block(s.table.Render(t, ui.Size{W: width, H: inner.H - tableHead - tableFoot}, s.inDetail, func(i, width int) string {
		return s.sharing.table[i].view(t, width)
	}), ui.Size{W: width, H: inner.H - tableHead - tableFoot})...)
	lines = append(lines, "", "  "+t.Good.Render(theme.MarkGood)+t.Muted.Render(" sees it   ")+t.Warning.Render(theme.MarkWarning)+t.Muted.Render(" once reviewed   · private"))
	pane.Scroll = s.table.Position()
	pane.Scroll.Total += tableHead + tableFoot
	return pane.Render(t, size, lines)
}

func (c cell) view(t *theme.Theme, width int) string {
	if c.line > 0 {
		marks := [...]string{hidden: t.Muted.Render("·"), seen: t.Good.Render(theme.MarkGood), waiting: t.Warning.Render(theme.MarkWarning)}
		return ui.Spread(c.label, columns(func(tier trust.Tier) string { return marks[c.marks[tier]] }), width)
	}
	counts := columns(func(tier trust.Tier) string {
		if c.lines[tier] == 0 {
			return t.Muted.Render("·")
		}
		return plain.Number(c.lines[tier])
	})
	name := t.Bold.Render(ui.ClipPath(plain.Line(c.path), width-ui.Width(counts)-1))
	if c.label != "" {
		name += " " + t.Warning.Render(c.label)
	}
	return ui.Spread(name, counts, width)
}

func columns(text func(trust.Tier) string) string {
	var b strings.Builder
	for tier := trust.T1; tier <= trust.T4; tier++ {
		b.WriteString(ui.Right(text(tier), columnWidth))
	}
	return b.String() + " "
}
