package overview

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"clawa/home"
	"clawa/home/prompt"
	"clawa/memory"
	"clawa/memory/store"
	"clawa/tui/screen"
	"clawa/tui/source"
	"clawa/tui/theme"
	"clawa/tui/ui"
)

// leastExcerpt is the height below which an excerpt is only clutter.
const leastExcerpt = 3

// excerpt is the text around a finding.
type excerpt struct {
	wanted, of home.Finding
	sheet      *source.Sheet // Nil for a finding that has no line.
}

func (s *Screen) loadExcerpt() tea.Cmd {
	h := s.env.Home
	f, ok := s.finding()
	if !ok || f == s.excerpt.wanted {
		return nil
	}
	s.excerpt.wanted = f
	return screen.Latest(&s.excerptJob, func() (*source.Sheet, error) {
		return sheetFor(h, f)
	}, func(sheet *source.Sheet, err error) tea.Cmd {
		if err == nil { // A file that cannot be read has a finding of its own.
			s.excerpt.of, s.excerpt.sheet = f, sheet
		}
		return nil
	})
}

func sheetFor(h *home.Home, f home.Finding) (*source.Sheet, error) {
	if f.Line == 0 || !memory.IsPage(f.Path) {
		return nil, nil
	}
	if f.Rule == prompt.RuleCut {
		owner, err := h.As(h.Owner(f.Path).ID)
		if err != nil {
			return nil, err
		}
		parts, _ := prompt.Documents(owner, nil)
		if i := slices.IndexFunc(parts, func(p prompt.Part) bool { return p.Path == f.Path }); i >= 0 {
			sheet := source.NewSheet(parts[i].Text+parts[i].Lost, true)
			sheet.SetCut(len(parts[i].Text))
			return sheet, nil
		}
	}
	file, err := h.Store.Read(f.Path)
	if err != nil {
		return nil, err
	}
	text, err := store.Decode(file.Data)
	return source.NewSheet(h.Scanner().Screen(text), true), err
}

func (e excerpt) view(t *theme.Theme, size ui.Size) (lines []string) {
	if e.sheet == nil || size.H < leastExcerpt {
		return nil
	}
	e.sheet.SetWidth(size.W)
	row := e.sheet.RowAt(e.sheet.Line(e.of.Line - 1).Start)
	for range (size.H - 1) / 3 {
		row, _ = e.sheet.Above(row)
	}
	for more := true; more && len(lines) < size.H; row, more = e.sheet.Below(row) {
		line := e.sheet.Paint(t, row, source.Marks{Line: e.of.Line - 1})
		if row.Start == e.sheet.Cut() {
			lines = append(lines, source.CutLine(t, size.W))
		} else if row.Line == e.of.Line-1 {
			line = theme.Shade(ui.Fit(line, size.W), t.Colors.Surface)
		}
		lines = append(lines, line)
	}
	return lines
}
