package memory

import (
	"strings"
	"unicode"
)

// inline finds the links, and if asked the #tags, in the prose of a page.
type inline struct {
	text     string
	wantTags bool
	links    []Link
	tags     []string

	openers  []int        // the "[" not yet closed in this paragraph
	unclosed map[int]bool // lengths of backtick runs that nothing further in it closes
	noCloser bool         // no "-->" is left in it
	line, at int          // a known line number, and an offset on that line
}

// scan goes by paragraph, because a label or a code span may run over a line end.
func (s *inline) scan() {
	start, end := 0, 0
	for line := range Lines(s.text) {
		content := line.Text[line.content:]
		alone := content != "" && (content[0] == '|' || atxLevel(content) > 0)
		if line.Kind != ProseLine || line.item || alone {
			s.paragraph(start, end)
			start = end
		}
		if line.Kind != ProseLine && line.Kind != FrontLine {
			continue
		}
		if start == end {
			start, s.line, s.at = line.Start+line.content, line.Number, line.Start
		}
		end = line.Start + len(line.Text)
		switch {
		case line.Kind == FrontLine:
			s.frontLinks(start, end)
			start = end
		case alone:
			s.paragraph(start, end)
			start = end
		}
	}
	s.paragraph(start, end)
}

func (s *inline) frontLinks(i, end int) {
	for ; i+1 < end; i++ {
		if s.text[i] == '[' && s.text[i+1] == '[' {
			if link, ok := wikiLink(s.text, i, end); ok {
				s.add(link)
			}
		}
	}
}

func (s *inline) paragraph(start, end int) {
	text := s.text[:end]
	if p := text[start:]; strings.IndexByte(p, '[') < 0 && !strings.Contains(p, `="`) && (!s.wantTags || strings.IndexByte(p, '#') < 0) {
		return
	}
	s.openers, s.unclosed, s.noCloser = s.openers[:0], nil, false
	for i := start; i < end; i++ {
		switch text[i] {
		case '\\':
			i++
		case '`':
			i = s.codeSpan(i, end) - 1
		case '<':
			i = s.html(i, end) - 1
		case '[':
			i = s.open(i, end) - 1
		case ']':
			i = s.close(i, start, end) - 1
		case '#':
			if s.wantTags && (i == start || text[i-1] <= ' ') {
				s.tag(text[i+1:])
			}
		}
	}
}

// codeSpan returns where the span that opens at i ends, or just its backticks if it never does.
func (s *inline) codeSpan(i, end int) int {
	ticks := func(at int) int { return end - at - len(strings.TrimLeft(s.text[at:end], "`")) }
	n := ticks(i)
	for at := i + n; !s.unclosed[n]; {
		next := strings.IndexByte(s.text[at:end], '`')
		if next < 0 {
			break
		}
		run := ticks(at + next)
		if at += next + run; run == n {
			return at
		}
	}
	if s.unclosed == nil {
		s.unclosed = map[int]bool{}
	}
	s.unclosed[n] = true
	return i + n
}

// html passes a comment, and takes the href or src of a tag.
func (s *inline) html(i, end int) int {
	rest := s.text[i:end]
	if strings.HasPrefix(rest, "<!--") && !s.noCloser {
		n := strings.Index(rest, "-->")
		if s.noCloser = n < 0; !s.noCloser {
			return i + n + len("-->")
		}
	}
	n := strings.IndexAny(rest[1:], "<>`[") + 1
	if n < 2 || rest[n] != '>' || !isLetter(rest[1]) {
		return i + 1
	}
	for _, name := range [...]string{`href="`, `src="`} {
		before, value, ok := strings.Cut(rest[:n], name)
		if length := strings.IndexByte(value, '"'); ok && length > 0 && before[len(before)-1] <= ' ' {
			from := i + len(before) + len(name)
			link := addressed(s.text, from, from+length)
			link.Start, link.End, link.Embed = i, i+n+1, name == `src="`
			s.add(link)
			return link.End
		}
	}
	return i + 1
}

func (s *inline) open(i, end int) int {
	if i+1 < end && s.text[i+1] == '[' {
		if link, ok := wikiLink(s.text, i, end); ok {
			s.add(link)
			return link.End
		}
	}
	s.openers = append(s.openers, i)
	return i + 1
}

// close ends a label, which an address in brackets or after a colon makes a link.
func (s *inline) close(i, start, end int) int {
	if len(s.openers) == 0 || i+2 >= end {
		return i + 1
	}
	opener := s.openers[len(s.openers)-1]
	s.openers = s.openers[:len(s.openers)-1]
	defines := s.text[i+1] == ':' && s.text[opener+1] != '^' && (opener == start || s.text[opener-1] == '\n')
	if s.text[i+1] != '(' && !defines {
		return i + 1
	}
	if defines {
		line, _ := cutLine(s.text[:end], i)
		end = i + len(line)
	}
	from, to, next, ok := destination(s.text, skipSpace(s.text, i+2, end), end)
	if !ok || from == to {
		return i + 1
	}
	switch next = skipTitle(s.text, next, end); {
	case !defines && next < end && s.text[next] == ')':
		next++
	// "[Note]: important" is prose, though CommonMark would take it for a definition.
	case !defines || next < end || !strings.ContainsAny(s.text[from:to], "./#"):
		return i + 1
	}
	link := addressed(s.text, from, to)
	link.Label, link.Start, link.End = s.text[opener+1:i], opener, next
	s.add(link)
	return next
}

func (s *inline) add(link Link) {
	if link.Start > 0 && s.text[link.Start-1] == '!' && s.text[link.Start] == '[' {
		link.Start, link.Embed = link.Start-1, true
	}
	if link.Start >= s.at {
		s.line += strings.Count(s.text[s.at:link.Start], "\n")
	} else {
		s.line -= strings.Count(s.text[link.Start:s.at], "\n")
	}
	s.at, link.Line = link.Start, s.line
	s.links = append(s.links, link)
}

// tag takes the name after a "#". One with no letter is an issue number.
func (s *inline) tag(rest string) {
	if n := strings.IndexFunc(rest, func(r rune) bool {
		return !unicode.In(r, unicode.L, unicode.N, unicode.M) && r != '_' && r != '-' && r != '/'
	}); n >= 0 {
		rest = rest[:n]
	}
	if strings.ContainsFunc(rest, unicode.IsLetter) {
		s.tags = append(s.tags, strings.TrimRight(rest, "/-"))
	}
}
