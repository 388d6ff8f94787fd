package rooms

import (
	"slices"
	"strings"

	"clawa/home/audience"
	"clawa/home/trust"
	"clawa/memory/plain"
	"clawa/memory/scan"
	"clawa/tui/theme"
	"clawa/tui/ui"
)

const (
	tableHead = 1 // Lines above the table's rows.
	tableFoot = 3

	// roomyTable is the width from which each column is named. The table grows no
	// wider, so that the columns stay near their rows.
	roomyTable = 84
)

var columnNames = [trust.T5]string{trust.T1: "you", trust.T2: "small", trust.T3: "groups", trust.T4: "public"}

// cell is one row of the table of who sees what: a file, or at line > 0 a section.
type cell struct {
	path    string
	line    int
	label   string
	lines   [trust.T5]int // That each tier sees; a section counts as one.
	awaits  [trust.T5]bool
	waiting int
}

func cells(survey []audience.Shared, scanner *scan.Scanner) (table []cell) {
	for _, file := range survey {
		whole := cell{path: file.Path, waiting: file.Waiting}
		for tier := trust.T1; tier <= trust.T4; tier++ {
			whole.lines[tier] = file.Count(tier)
		}
		table = append(table, whole)
		for _, section := range file.Sections {
			c := cell{path: file.Path, line: section.Line, label: ui.Spaces(section.Level) + plain.Line(scanner.Screen(section.Text))}
			for tier := trust.T1; tier <= trust.T4; tier++ {
				if c.awaits[tier] = file.Awaits(tier, section); file.Shows(tier, section.Line) {
					c.lines[tier] = 1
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
	pane := ui.Pane{Title: "Who sees what", Focused: s.InDetail}
	selected, found := s.cell()
	switch {
	case s.sharing == nil:
		return pane.Render(t, size, []string{t.Muted.Render("Reading the home…")})
	case !found:
		return pane.Render(t, size, ui.Empty(t, inner, "Nothing to share yet", "Write CLAW.md on the Documents screen first."))
	}
	rows := ui.Size{W: inner.W, H: inner.H - tableHead - tableFoot}
	column, heading := 4, func(tier trust.Tier) string { return t.Bold.Render(tier.String()) }
	if rows.W >= roomyTable {
		column, heading = 11, func(tier trust.Tier) string {
			return t.Muted.Render(columnNames[tier]) + " " + t.Bold.Render(tier.String())
		}
	}
	lines := []string{ui.Spread(t.Muted.Render("  Lines seen by"), columns(column, heading), min(rows.W, roomyTable))}
	lines = append(lines, ui.Block(s.table.Render(t, rows, s.InDetail, func(i, width int) string {
		return s.sharing.table[i].view(t, min(width, roomyTable-2), column)
	}), rows)...)
	lines = append(append(lines, ui.Rule(t, "", inner.W)), ui.Wrap(s.whoSees(selected), inner.W)...)
	pane.Foot = t.Muted.Render("no other page is shared")
	pane.Scroll = s.table.Position()
	pane.Scroll.Total += tableHead + tableFoot
	return pane.Render(t, size, lines)
}

// whoSees says in words what a row's marks mean, and so stands in for a legend.
func (s *Screen) whoSees(c cell) string {
	t := s.env.Theme
	if c.waiting > 0 || slices.Contains(c.awaits[:], true) {
		return ui.Warning(t, "") + " Some sharing here is not in force until you accept it in Review."
	}
	var keys []string
	for _, room := range s.door.rooms {
		if room.Tier != trust.T1 && room.Tier.Heard() && c.lines[room.Tier] > 0 {
			keys = append(keys, room.Key)
		}
	}
	for _, pulse := range s.door.pulses {
		if c.lines[trust.T2] > 0 || pulse.Granted(c.path) {
			keys = append(keys, pulse.Key)
		}
	}
	switch {
	case c.lines[trust.T2] == 0 && keys == nil:
		return t.Muted.Render("Private: only you see this.")
	case c.lines[trust.T2] == 0:
		return t.Muted.Render("Not shared, but you have granted it to ") + audience.Describe(keys)
	case keys == nil:
		return t.Muted.Render("Shared, but no room that would see it is admitted.")
	}
	verb := "Seen by "
	if c.line == 0 && c.lines[trust.T2] < c.lines[trust.T1] {
		verb = "Partly seen by "
	}
	return t.Muted.Render(verb) + plain.Line(audience.Name(s.door.settings.Trust, keys))
}

func (c cell) view(t *theme.Theme, width, column int) string {
	marks := columns(column, func(tier trust.Tier) string {
		mark, style := theme.MarkGood, t.Good
		if c.line == 0 {
			mark = short(c.lines[tier])
		}
		switch {
		case c.awaits[tier]:
			mark, style = theme.MarkWarning, t.Warning
		case c.lines[tier] == 0:
			mark, style = "·", t.Faint
		case tier == trust.T1: // What is shared is what should catch the eye.
			style = t.Muted
		}
		return style.Render(mark)
	})
	if c.line > 0 {
		return ui.Spread(c.label, marks, width)
	}
	if c.waiting > 0 {
		marks = ui.Warning(t, "") + marks
	}
	return ui.Spread(t.Bold.Render(ui.ClipPath(plain.Line(c.path), width-ui.Width(marks)-1)), marks, width)
}

// short keeps a count within a narrow column.
func short(n int) string {
	if n >= 1000 {
		return plain.Number(n/1000) + "k"
	}
	return plain.Number(n)
}

func columns(width int, text func(trust.Tier) string) string {
	var b strings.Builder
	for tier := trust.T1; tier <= trust.T4; tier++ {
		b.WriteString(ui.Right(text(tier), width))
	}
	return b.String() + " "
}
