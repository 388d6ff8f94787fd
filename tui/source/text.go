// Package source draws a text exactly as it is written: soft-wrapped, lightly
// coloured as Markdown, with secrets masked and a line where a budget cuts it.
// The editor and the page view share it, so the two always agree.
//
// Every position is a byte offset, and only the rows asked for are laid out, so
// the cost of a frame does not grow with the text.
package source

import (
	"slices"
	"strings"
)

// Span is the bytes from Start up to End.
type Span struct{ Start, End int }

// Has reports whether the byte at offset lies in the span.
func (s Span) Has(offset int) bool { return s.Start <= offset && offset < s.End }

// Text is an immutable string that knows where its lines start. Lines count
// from 0 and end in LF or CRLF; a final newline is followed by an empty line.
type Text struct {
	s      string
	starts []int
}

// NewText indexes s.
func NewText(s string) Text {
	starts := make([]int, 1, strings.Count(s, "\n")+1)
	return Text{s, appendStarts(starts, s, 0)}
}

func appendStarts(starts []int, s string, base int) []int {
	for {
		i := strings.IndexByte(s, '\n')
		if i < 0 {
			return starts
		}
		base, s = base+i+1, s[i+1:]
		starts = append(starts, base)
	}
}

// String returns the text.
func (t Text) String() string { return t.s }

// Len returns the size in bytes.
func (t Text) Len() int { return len(t.s) }

// Slice returns the bytes of a span.
func (t Text) Slice(s Span) string { return t.s[s.Start:s.End] }

// Lines returns the number of lines, which is at least one.
func (t Text) Lines() int { return len(t.starts) }

// LineAt returns the line that holds offset.
func (t Text) LineAt(offset int) int {
	line, _ := slices.BinarySearch(t.starts, offset+1)
	return max(line-1, 0)
}

// Line returns the nearest line to n, without its ending.
func (t Text) Line(n int) Span {
	if n = max(n, 0); n >= len(t.starts)-1 {
		return Span{t.starts[len(t.starts)-1], len(t.s)}
	}
	line := Span{t.starts[n], t.starts[n+1] - 1}
	if line.End > line.Start && t.s[line.End-1] == '\r' {
		line.End--
	}
	return line
}

// Replace returns the text with a span replaced. It copies the whole string,
// which for a page is faster than a frame and makes every snapshot free.
func (t Text) Replace(old Span, with string) Text {
	first, last := t.LineAt(old.Start), t.LineAt(old.End)
	starts := make([]int, 0, len(t.starts)+strings.Count(with, "\n"))
	starts = appendStarts(append(starts, t.starts[:first+1]...), with, old.Start)
	grown := len(with) - (old.End - old.Start)
	for _, start := range t.starts[last+1:] {
		starts = append(starts, start+grown)
	}
	return Text{t.s[:old.Start] + with + t.s[old.End:], starts}
}
