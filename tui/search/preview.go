package search

import (
	"clawa/memory"
	"clawa/tui/source"
	"clawa/tui/theme"
	"clawa/tui/ui"
)

// preview shows the selected result's text around its line. The zero preview has none laid out.
type preview struct {
	path  string
	size  ui.Size
	sheet *source.Sheet
	top   source.Row
	marks source.Marks
}

func (p *preview) render(t *theme.Theme, size ui.Size, r result, query string) []string {
	if p.path != r.Path || p.size != size {
		*p = layOut(size, r, query)
	}
	var lines []string
	for row, ok := p.top, true; ok && len(lines) < size.H; row, ok = p.sheet.Below(row) {
		lines = append(lines, p.sheet.Paint(t, row, p.marks))
	}
	return ui.Block(lines, size)
}

// layOut puts the first mark of the result's line a third of the way down.
func layOut(size ui.Size, r result, query string) preview {
	text := r.Source
	if r.File != "" {
		text = r.Transcript()
	}
	sheet := source.NewSheet(text, true)
	sheet.SetWidth(size.W)
	p := preview{path: r.Path, size: size, sheet: sheet, marks: source.Marks{Line: r.Line - 1}}

	// Only the lines that could be in view are marked.
	line := sheet.Line(r.Line - 1)
	near := source.Span{Start: sheet.Line(r.Line - 1 - size.H).Start, End: sheet.Line(r.Line + size.H).End}
	focus := -1
	for _, mark := range memory.Marks(query, sheet.Slice(near)) {
		span := source.Span{Start: near.Start + mark.Start, End: near.Start + mark.End}
		if p.marks.Matches = append(p.marks.Matches, span); focus < 0 && line.Has(span.Start) {
			focus = span.Start
		}
	}
	p.top = sheet.RowAt(max(focus, line.Start))
	for range size.H / 3 {
		p.top, _ = sheet.Above(p.top)
	}
	return p
}
