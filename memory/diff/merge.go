package diff

import (
	"slices"
	"strings"
	"unicode"
)

// A Conflict is a place that both sides changed, differently.
type Conflict struct {
	Base, A, B []string
}

// Merge joins the edits that a and b each made to base. An edit made on both
// sides counts once, and lines added at the same place are all kept, a's first.
// Where the edits clash, ok is false and the text holds both versions between
// git-style markers, so neither is lost.
func Merge(base, a, b string) (merged string, ok bool) {
	eol := ending(a, b, base)
	return Resolve(base, a, b, func(c Conflict) []string {
		return slices.Concat([]string{"<<<<<<<" + eol}, c.A, []string{"=======" + eol}, c.B, []string{">>>>>>>" + eol})
	})
}

// Resolve is Merge with the lines that stand for each conflict chosen by settle.
func Resolve(base, a, b string, settle func(Conflict) []string) (merged string, ok bool) {
	ok = true
	merged = combine(base, a, b, func(s stretch) []string {
		if lines, clean := s.merge(); clean {
			return lines
		}
		ok = false
		return settle(Conflict{s.base, s.with(s.a), s.with(s.b)})
	})
	return merged, ok
}

// Carry makes in target the edit that turned before into after, and brings
// along no other line of before. It cannot fail: lines that the edit removed go
// if target has them, and lines that it added arrive at the nearest place.
func Carry(before, after, target string) string {
	return combine(before, target, after, func(s stretch) []string {
		if lines, clean := s.merge(); clean {
			return lines
		}
		return s.overlay()
	})
}

// combine walks the edits of both sides and asks both for the text of each
// stretch where they meet.
func combine(base, a, b string, both func(stretch) []string) string {
	switch {
	case a == b || base == b:
		return a
	case base == a:
		return b
	}
	// A missing final newline is merged apart from the lines. Otherwise any
	// two appends to such a file would clash over its last line.
	eol := ending(a, b, base)
	open := func(text string) bool { return text != "" && !strings.HasSuffix(text, "\n") }
	closed := func(text string) []string {
		if open(text) {
			text += eol
		}
		return Split(text)
	}
	lines := closed(base)
	x, y := Lines(lines, closed(a)), Lines(lines, closed(b))
	var edits []Hunk
	for len(x)+len(y) > 0 {
		s := nextStretch(lines, x, y)
		x, y = x[len(s.a):], y[len(s.b):]
		if len(s.a) == 0 || len(s.b) == 0 {
			edits = append(append(edits, s.a...), s.b...)
		} else {
			edits = append(edits, Hunk{OldStart: s.start, Old: s.base, New: both(s)})
		}
	}
	merged := join(patch(lines, 0, edits))
	if open(a) && open(b) || open(a) != open(b) && !open(base) {
		merged = strings.TrimSuffix(merged, eol)
	}
	return merged
}

// A stretch is a part of the base covered by hunks that overlap or touch.
type stretch struct {
	start int
	base  []string
	a, b  []Hunk
	blank bool // the whole base is empty
}

func nextStretch(base []string, x, y []Hunk) stretch {
	start := len(base)
	for _, side := range [][]Hunk{x, y} {
		if len(side) > 0 {
			start = min(start, side[0].OldStart)
		}
	}
	for i, j, end := 0, 0, start; ; {
		switch {
		case i < len(x) && x[i].OldStart <= end:
			end, i = max(end, x[i].OldEnd()), i+1
		case j < len(y) && y[j].OldStart <= end:
			end, j = max(end, y[j].OldEnd()), j+1
		default:
			return stretch{start, base[start:end], x[:i], y[:j], len(base) == 0}
		}
	}
}

func (s stretch) with(hunks []Hunk) []string { return patch(s.base, s.start, hunks) }

func (s stretch) merge() ([]string, bool) {
	a, b := s.with(s.a), s.with(s.b)
	switch {
	case includes(a, s.a, b, s.b):
		return a, true
	case includes(b, s.b, a, s.a):
		return b, true
	case s.blank:
		return nil, false // two different files, not two additions to one
	case len(s.base) == 0:
		return union(a, b), true
	}
	hunks := slices.Concat(s.a, s.b)
	slices.SortStableFunc(hunks, func(p, q Hunk) int { return p.OldStart + p.OldEnd() - q.OldStart - q.OldEnd() })
	for i := 1; i < len(hunks); i++ {
		if hunks[i].OldStart < hunks[i-1].OldEnd() {
			return nil, false
		}
		hunks[i].New = hunks[i].New[seam(hunks[i-1], hunks[i]):]
	}
	return s.with(hunks), true
}

// includes reports whether the larger edit is the smaller one and then some.
// Rewriting a line does not count as including its deletion.
func includes(large []string, largeEdit []Hunk, small []string, smallEdit []Hunk) bool {
	added, removed := Count(largeEdit)
	smallAdded, smallRemoved := Count(smallEdit)
	moreAdded, moreRemoved := Count(Lines(small, large))
	return added == smallAdded+moreAdded && removed == smallRemoved+moreRemoved &&
		(smallAdded > 0 || added == 0)
}

// union keeps two insertions made at one place. Words that both begin or end
// with, such as a heading, are written once.
func union(a, b []string) []string {
	worded := func(lines []string) bool { return strings.ContainsFunc(strings.Join(lines, ""), unicode.IsLetter) }
	if n := commonHead(a, b); worded(b[:n]) {
		b = b[n:]
	}
	if n := commonTail(a, b); worded(a[len(a)-n:]) {
		a = a[:len(a)-n]
	}
	return slices.Concat(a, b)
}

// seam counts the lines that both of two touching hunks add where they meet.
func seam(p, q Hunk) int {
	for n := min(len(p.New)-len(p.Old), len(q.New)-len(q.Old)); n > 0; n-- {
		if slices.Equal(p.New[len(p.New)-n:], q.New[:n]) {
			return n
		}
	}
	return 0
}

// overlay settles a clash line by line: what either side removed is gone, and
// what either added is there. Only where b rewrote all the lines that a hunk of
// a replaces does b's text take the place of a's.
func (s stretch) overlay() []string {
	gone := make([]bool, len(s.base))
	added := make([][]string, len(s.base)+1)
	for _, h := range s.b {
		for i := range h.Old {
			gone[h.OldStart-s.start+i] = true
		}
		added[h.OldStart-s.start] = h.New
	}
	for _, h := range s.a {
		at := h.OldStart - s.start
		lines := gone[at : at+len(h.Old)]
		if len(lines) == 0 || slices.Contains(lines, false) {
			added[at] = union(h.New, added[at])
		}
		for i := range lines {
			lines[i] = true
		}
	}
	var out []string
	for i, line := range s.base {
		if out = append(out, added[i]...); !gone[i] {
			out = append(out, line)
		}
	}
	return append(out, added[len(s.base)]...)
}
