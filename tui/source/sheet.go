package source

import (
	"slices"
	"strconv"

	"clawa/memory"
)

// NoCut is the cut of a text that is sent whole.
const NoCut = -1

// Sheet is a text laid out in rows. It is not safe for concurrent use.
type Sheet struct {
	Text
	// Markdown turns on colouring and hanging indents.
	Markdown bool
	// Secrets are masked unless Reveal is set. They are in order and apart.
	Secrets []Span
	Reveal  bool

	width  int
	cut    int
	breaks map[int][]int     // by line start: where its rows start, as far as was needed
	kinds  []memory.LineKind // of the first lines
}

// NewSheet lays out text, uncut, for a pane of 80 cells.
func NewSheet(text string, markdown bool) *Sheet {
	return &Sheet{Text: NewText(text), Markdown: markdown, width: 80, cut: NoCut, breaks: map[int][]int{}}
}

// SetWidth sets the width of the pane, line numbers included.
func (s *Sheet) SetWidth(width int) {
	if width != s.width {
		s.width = width
		clear(s.breaks)
	}
}

// Gutter returns the cells left of the text, where the line numbers are.
func (s *Sheet) Gutter() int {
	if s.width < 20 {
		return 0
	}
	return max(len(strconv.Itoa(s.Lines())), 3) + 1
}

// Cut returns the offset of the first byte that is not sent, or NoCut.
func (s *Sheet) Cut() int { return s.cut }

// SetCut moves the cut, which always starts a row.
func (s *Sheet) SetCut(offset int) {
	if offset < 0 || offset >= s.Len() {
		offset = NoCut
	} else if offset = s.Snap(offset); offset > 0 && offset == s.Line(s.LineAt(offset)).End {
		offset = s.Next(offset)
	}
	if offset == s.cut {
		return
	}
	for _, at := range []int{s.cut, offset} {
		if at != NoCut {
			s.unwrap(at)
		}
	}
	s.cut = offset
}

// Edit replaces a span. Secrets move with their text, and one that is typed
// into grows, so that it stays masked until the text is scanned again.
func (s *Sheet) Edit(old Span, with string) {
	gutter := s.Gutter()
	s.unwrap(old.Start)
	s.Text, s.kinds = s.Replace(old, with), s.kinds[:0]
	if s.Gutter() != gutter {
		clear(s.breaks)
	}

	grown := len(with) - (old.End - old.Start)
	var kept []Span
	for _, secret := range s.Secrets {
		switch {
		case secret.End <= old.Start:
		case secret.Start >= old.End:
			secret = Span{secret.Start + grown, secret.End + grown}
		case old.Start <= secret.Start && secret.End <= old.End:
			continue
		default:
			secret = Span{min(secret.Start, old.Start), max(secret.End, old.End) + grown}
		}
		kept = append(kept, secret)
	}
	s.Secrets = Join(kept)
}

// unwrap forgets the layout from offset on. It goes two rows further back,
// because a word that has shrunk may now fit on the row above.
func (s *Sheet) unwrap(offset int) {
	start := s.Line(s.LineAt(offset)).Start
	rows := s.breaks[start]
	clear(s.breaks)
	// Near the start of a line, an edit can also change its hanging indent.
	if i, _ := slices.BinarySearch(rows, offset); i > 4 && offset-start > longestMarker {
		s.breaks[start] = rows[:i-3]
	}
}

// Join sorts spans and joins those that overlap.
func Join(spans []Span) []Span {
	slices.SortFunc(spans, func(a, b Span) int { return a.Start - b.Start })
	var joined []Span
	for _, span := range spans {
		if last := len(joined) - 1; last >= 0 && span.Start < joined[last].End {
			joined[last].End = max(joined[last].End, span.End)
		} else {
			joined = append(joined, span)
		}
	}
	return joined
}

// from drops the spans that end at or before offset.
func from(spans []Span, offset int) []Span {
	i, _ := slices.BinarySearchFunc(spans, offset+1, func(s Span, at int) int { return s.End - at })
	return spans[i:]
}
