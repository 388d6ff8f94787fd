package source

import "slices"

// Row is one screen row of a line.
type Row struct {
	Span
	Line   int
	indent int  // blank cells before a continued list item or quote
	last   bool // the line ends on this row
}

// RowAt returns the row on which the cursor at offset is drawn.
func (s *Sheet) RowAt(offset int) Row {
	n := s.LineAt(offset)
	line := s.Line(n)
	starts := s.breaks[line.Start]
	if starts == nil {
		starts = []int{line.Start}
	}
	i, _ := slices.BinarySearch(starts, offset+1)
	row := s.wrap(n, starts[max(i-1, 0)])
	for !row.last && row.End <= offset {
		starts = append(starts, row.End)
		row = s.wrap(n, row.End)
	}
	if len(starts) > 1 {
		s.breaks[line.Start] = starts
	}
	return row
}

// Below returns the row after r, or r and false at the end of the text.
func (s *Sheet) Below(r Row) (Row, bool) {
	switch {
	case !r.last:
		return s.wrap(r.Line, r.End), true
	case r.Line+1 < s.Lines():
		return s.wrap(r.Line+1, s.starts[r.Line+1]), true
	}
	return r, false
}

// Above returns the row before r, or r and false at the start of the text.
func (s *Sheet) Above(r Row) (Row, bool) {
	if r.Start == 0 {
		return r, false
	}
	return s.RowAt(r.Start - 1), true
}

// wrap lays out the row of line n that begins at start. It breaks after a space
// or a wide character where it can, and keeps the last cell for the cursor.
func (s *Sheet) wrap(n, start int) Row {
	line := s.Line(n)
	room := max(s.width-s.Gutter()-1, 1)
	row := Row{Span: Span{start, line.End}, Line: n}
	if start > line.Start && s.Markdown {
		row.indent = min(len(marker(s.Slice(line))), room/2)
	}
	col, gap := row.indent, 0
	for at := start; at < line.End; {
		if at >= s.cut && s.cut > start {
			row.End = at
			return row
		}
		g := firstGlyph(s.s[at:line.End], col)
		if col += g.width; col > room && at > start {
			switch {
			case g.shown == " ":
				row.End = at + 1
			case gap > 0 && g.width == 1:
				row.End = gap
			default:
				row.End = at
			}
			return row
		}
		if at += g.size; g.shown == " " || g.width > 1 {
			gap = at
		}
	}
	row.last = true
	return row
}

// Column returns the cell, from the pane's left edge, of offset on row r.
func (s *Sheet) Column(r Row, offset int) int {
	col := r.indent
	for at := r.Start; at < min(offset, r.End); {
		g := firstGlyph(s.s[at:r.End], col)
		at, col = at+g.size, col+g.width
	}
	return s.Gutter() + col
}

// Offset returns the cursor position on row r that is nearest to a cell.
func (s *Sheet) Offset(r Row, cell int) int {
	at, col := r.Start, r.indent
	for at < r.End {
		g := firstGlyph(s.s[at:r.End], col)
		if col += g.width; s.Gutter()+col > cell || (at+g.size == r.End && !r.last) {
			break
		}
		at += g.size
	}
	return at
}
