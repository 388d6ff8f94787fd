package overview

import (
	"slices"
	"strconv"

	tea "charm.land/bubbletea/v2"

	"clawa/home"
	"clawa/home/check"
	"clawa/memory/plain"
	"clawa/tui/screen"
	"clawa/tui/theme"
	"clawa/tui/ui"
)

// leastDetail is the height that most findings need, with their fix.
const leastDetail = 7

// findings is what is wrong with the home.
type findings struct {
	folded           []home.Finding
	errors, warnings int
	loaded, whole    bool // Until it is whole, the vault has not been checked.
}

func (s *Screen) loadFindings() tea.Cmd {
	h, index, unread := s.env.Home, s.env.Index, s.env.Unread
	return screen.Latest(&s.findingsJob, func() (findings, error) {
		var all []home.Finding
		if index == nil {
			all = check.Quick(h)
		} else {
			all = s.checker.Run(h, index, unread...)
		}
		errors := check.Errors(all)
		return findings{check.Fold(all), errors, len(all) - errors, true, index != nil}, nil
	}, func(found findings, _ error) tea.Cmd {
		list := &s.lists[findingsPane]
		row, _ := list.Cursor()
		was, _ := s.finding()
		s.findings = found
		list.SetCount(len(found.folded))
		// A cursor that was moved stays on its finding; one at the top stays on the worst.
		if i := slices.Index(found.folded, was); i >= 0 && row > 0 {
			list.Select(i)
		}
		s.excerpt.wanted = home.Finding{} // Its file may have changed.
		return s.loadExcerpt()
	})
}

func (s *Screen) finding() (home.Finding, bool) {
	i, ok := s.lists[findingsPane].Cursor()
	if !ok {
		return home.Finding{}, false
	}
	return s.findings.folded[i], true
}

func (s *Screen) viewFindings(size ui.Size) []string {
	t, list, inner := s.env.Theme, &s.lists[findingsPane], ui.Inner(size)
	box := ui.Pane{Title: "Findings", Note: s.findings.tally(t), Focused: s.focus == findingsPane}
	if s.findings.loaded && !s.findings.whole {
		box.Foot = t.Muted.Render("checking the vault…")
	}
	selected, ok := s.finding()
	if !ok {
		var lines []string
		if s.findings.whole {
			lines = ui.Empty(t, inner, ui.Good(t, "")+" All is well", "Nothing is cut, exposed or broken.", "",
				ui.Hint(t, "c", "talk to "+plain.Line(s.env.Home.Clawa.Name))+"   "+ui.Hint(t, "4", "see what it is sent"))
		}
		return box.Render(t, size, lines)
	}
	// The detail keeps one height, so that the list does not jump as the cursor moves.
	detail := max(min(inner.H*3/5, leastDetail), inner.H/2)
	rows := ui.Size{W: inner.W, H: min(inner.H-detail, len(s.findings.folded))}
	column := 0
	for _, f := range s.findings.folded {
		column = max(column, ui.Width(where(f)))
	}
	column = min(column, inner.W*2/5)
	lines := list.Render(t, rows, box.Focused, func(i, width int) string {
		f := s.findings.folded[i]
		return ui.Clip(screen.Sign(t, f.Severity, "")+" "+ui.Fit(ui.Path(t, where(f), column), column)+"  "+t.Muted.Render(plain.Line(f.Message)), width)
	})
	if len(s.findings.folded) > rows.H {
		row, _ := list.Cursor()
		box.Foot = ui.Dots(t, box.Foot, t.Muted.Render(strconv.Itoa(row+1)+" of "+strconv.Itoa(len(s.findings.folded))))
	}
	lines = append(lines, explain(t, selected, inner.W)...)
	if s.excerpt.of == selected {
		lines = append(append(lines, ""), s.excerpt.view(t, ui.Size{W: inner.W, H: inner.H - len(lines) - 1})...)
	}
	return box.Render(t, size, lines)
}

// explain gives a finding whole, with what to do about it.
func explain(t *theme.Theme, f home.Finding, width int) []string {
	lines := []string{ui.Rule(t, t.Muted.Render(f.Rule), width)}
	lines = append(lines, ui.Wrap(t.Bold.Render(plain.Line(f.Path))+" "+plain.Line(f.Message), width)...)
	if f.Fix != "" {
		lines = append(lines, ui.Hang(t.Accent.Render("→ "), plain.Line(f.Fix), width)...)
	}
	return lines
}

func where(f home.Finding) string {
	if f.Line == 0 {
		return f.Path
	}
	return f.Path + ":" + strconv.Itoa(f.Line)
}

func (f findings) tally(t *theme.Theme) string {
	var parts []string
	if f.errors > 0 {
		parts = append(parts, t.Error.Render(plain.Count(f.errors, "error")))
	}
	if f.warnings > 0 {
		parts = append(parts, t.Warning.Render(plain.Count(f.warnings, "warning")))
	}
	return ui.Dots(t, parts...)
}
