package source

import (
	"strings"

	"clawa/memory"
)

const (
	// longestMarker bounds the indent, quote marks and bullet that start a line.
	longestMarker = 40
	// longestColoured keeps a frame cheap: a longer line is drawn plain.
	longestColoured = 8 << 10
)

// kind says what line n is part of. That depends on every line above it, so
// the text is read only a little further than has been asked for.
func (s *Sheet) kind(n int) memory.LineKind {
	if n >= len(s.kinds) {
		s.kinds = append(s.kinds[:0], make([]memory.LineKind, min(2*n+256, s.Lines()))...)
		for line := range memory.Lines(s.s) {
			if line.Number > len(s.kinds) {
				break
			}
			s.kinds[line.Number-1] = line.Kind
		}
	}
	return s.kinds[n]
}

// marker returns the indent, quote marks and bullet or number that start a line.
func marker(line string) string {
	line = line[:min(len(line), longestMarker)]
	i := 0
	for i < len(line) && (line[i] == ' ' || line[i] == '\t' || line[i] == '>') {
		i++
	}
	j := i
	for j < len(line) && line[j] >= '0' && line[j] <= '9' {
		j++
	}
	ends := "-*+"
	if j > i {
		ends = ".)"
	}
	if j+1 < len(line) && line[j+1] == ' ' && strings.IndexByte(ends, line[j]) >= 0 {
		return line[:j+2]
	}
	return line[:i]
}

// stroke is a span drawn in one ink.
type stroke struct {
	Span
	ink ink
}

// colour returns the strokes of line n, in order.
func (s *Sheet) colour(n int) []stroke {
	span := s.Line(n)
	if !s.Markdown || span.End-span.Start > longestColoured {
		return nil
	}
	line := s.Slice(span)
	switch kind := s.kind(n); {
	case kind == memory.CodeLine:
		return []stroke{{span, inkCode}}
	case kind == memory.CommentLine || kind == memory.FrontLine:
		return []stroke{{span, inkAside}}
	case strings.HasPrefix(line, "#") && strings.HasPrefix(strings.TrimLeft(line, "#"), " "):
		return []stroke{{span, inkHeading}}
	}
	at := len(marker(line))
	strokes := []stroke{{Span{span.Start, span.Start + at}, inkMarker}}
	for at < len(line) {
		size, ink := inline(line[at:])
		if ink != inkPlain {
			strokes = append(strokes, stroke{Span{span.Start + at, span.Start + at + size}, ink})
		}
		at += size
	}
	return strokes
}

// inline measures the code, emphasis, link or tag that starts s.
func inline(s string) (int, ink) {
	through := func(opener, closer string, ink ink) (int, ink) {
		if i := strings.Index(s[len(opener):], closer); i > 0 {
			return len(opener) + i + len(closer), ink
		}
		return len(opener), inkPlain
	}
	switch {
	case s[0] == '\\':
		return 2, inkPlain
	case s[0] == '`':
		ticks := s[:len(s)-len(strings.TrimLeft(s, "`"))]
		return through(ticks, ticks, inkCode)
	case strings.HasPrefix(s, "**"):
		return through("**", "**", inkStrong)
	case strings.HasPrefix(s, "[["):
		return through("[[", "]]", inkLink)
	case strings.HasPrefix(s, "<!--"):
		return through("<!--", "-->", inkAside)
	case s[0] == '[':
		if i := strings.IndexByte(s, ']'); i > 0 && strings.HasPrefix(s[i:], "](") {
			return through(s[:i+2], ")", inkLink)
		}
	}
	return 1, inkPlain
}
