package memory

import (
	"iter"
	"strings"
)

// LineKind says what part of a page a line belongs to.
type LineKind uint8

// The kinds of line.
const (
	BlankLine   LineKind = iota
	ProseLine            // paragraphs, headings, list items, tables and HTML
	CodeLine             // fenced code with its fences, and indented code
	CommentLine          // an HTML comment that takes whole lines
	FrontLine            // front matter with its fences
)

// Line is one line of a page.
type Line struct {
	Text   string // without its line end
	Number int
	Start  int // offset of Text
	Next   int // offset of the next line
	Kind   LineKind

	content int  // where Text goes on after indentation, quote and list markers
	nested  bool // inside a list or a quote
	item    bool // starts a list item
}

// Lines walks text, telling prose from code, comments and front matter.
func Lines(text string) iter.Seq[Line] {
	return func(yield func(Line) bool) {
		front := FrontMatter(text)
		b := blocks{text: text}
		for at, number := 0, 1; at < len(text); number++ {
			line := Line{Number: number, Start: at, Kind: FrontLine}
			line.Text, line.Next = cutLine(text, at)
			if at >= front.End {
				b.classify(&line)
			}
			if !yield(line) {
				return
			}
			at = line.Next
		}
	}
}

// blocks is what one line needs to know of those before it.
type blocks struct {
	text       string
	items      []int // the column at which each open list item's content starts
	tags       []int // the column of each open HTML or MDX element
	fence      string
	fenceIn    int // content column of the item that holds the fence
	fenceAt    int // column of the fence itself
	quotes     int // quote depth of the line that opened the fence
	commentEnd int
	noCloser   bool // no "-->" is left in the text
	paragraph  bool
}

func (b *blocks) classify(line *Line) {
	s := line.Text
	at := 0
	if line.Start == 0 && strings.HasPrefix(s, bom) {
		at = len(bom)
	}
	if b.fence != "" && b.inFence(s) {
		line.Kind = CodeLine
		return
	}
	at, column, quotes := indent(s, at, len(s))
	line.content = at
	switch {
	case line.Start < b.commentEnd:
		line.Kind = CommentLine
		return
	case at == len(s):
		line.Kind, b.paragraph = BlankLine, false
		return
	}
	for n := len(b.items); n > 0 && column < b.items[n-1]; n-- {
		b.items = b.items[:n-1]
	}
	for n := len(b.tags); n > 0 && column <= b.tags[n-1]; n-- {
		b.tags = b.tags[:n-1]
	}
	line.Kind = ProseLine
	// People indent what they put inside an element, and do not mean code by it.
	if column-b.margin() >= 4 && len(b.tags) == 0 {
		if line.nested = true; !b.paragraph {
			line.Kind = CodeLine
		}
		return
	}
	for n := listMarker(s[at:]); n > 0; n = listMarker(s[at:]) {
		at, column, line.item = at+n, column+n, true
		b.items = append(b.items, column)
	}
	line.content, line.nested = at, quotes > 0 || len(b.items) > 0 || column >= 4
	b.open(line, column, quotes)
}

// open looks at what the line's content starts.
func (b *blocks) open(line *Line, column, quotes int) {
	s := line.Text[line.content:]
	b.paragraph = false
	switch fence := fenceOf(s); {
	case fence != "":
		b.fence, b.fenceIn, b.fenceAt, b.quotes = fence, b.margin(), column, quotes
		line.Kind = CodeLine
	case strings.HasPrefix(s, "<!--") && b.comment(line):
		line.Kind = CommentLine
	case len(s) > 1 && s[0] == '<' && isLetter(s[1]):
		b.tags, b.paragraph = append(b.tags, column), true
	default:
		b.paragraph = atxLevel(s) == 0 && !isRule(s)
	}
}

// comment reports whether the comment that opens the line also ends a line.
// One that is never closed is only text: it must not swallow the page.
func (b *blocks) comment(line *Line) bool {
	if b.noCloser {
		return false
	}
	from := line.Start + line.content
	end := strings.Index(b.text[from:], "-->")
	if b.noCloser = end < 0; b.noCloser {
		return false
	}
	end += from + len("-->")
	if rest, _ := cutLine(b.text, end); trimBlanks(rest) != "" && end < line.Next {
		return false
	}
	b.commentEnd = end
	return true
}

// inFence reports whether the line belongs to the open fence, which ends at
// its closing line or with the list item or quote that holds it.
func (b *blocks) inFence(s string) bool {
	at, column, quotes := indent(s, 0, b.quotes)
	if quotes < b.quotes || at < len(s) && column < b.fenceIn {
		b.fence = ""
		return false
	}
	if column < b.fenceAt+4 && strings.HasPrefix(s[at:], b.fence) && trimBlanks(strings.TrimLeft(s[at:], b.fence[:1])) == "" {
		b.fence = ""
	}
	return true
}

func (b *blocks) margin() int {
	if len(b.items) == 0 {
		return 0
	}
	return b.items[len(b.items)-1]
}

// indent skips blanks and up to maxQuotes quote markers. Markers take no
// columns, so that a list reads the same inside a quote as outside.
func indent(s string, at, maxQuotes int) (content, column, quotes int) {
	for ; at < len(s); at++ {
		switch {
		case s[at] == ' ':
			column++
		case s[at] == '\t':
			column += 4 - column%4
		case s[at] == '>' && quotes < maxQuotes:
			quotes++
			if at+1 < len(s) && s[at+1] == ' ' {
				at++
			}
		default:
			return at, column, quotes
		}
	}
	return at, column, quotes
}

// listMarker is the length of the bullet or number, with its blanks, that starts s.
func listMarker(s string) int {
	n := 0
	for n < len(s) && n < 9 && s[n] >= '0' && s[n] <= '9' {
		n++
	}
	switch {
	case n+1 >= len(s) || s[n+1] != ' ' && s[n+1] != '\t':
		return 0
	case n == 0 && (s[0] != '-' && s[0] != '*' && s[0] != '+' || isRule(s)):
		return 0
	case n > 0 && s[n] != '.' && s[n] != ')':
		return 0
	}
	return len(s) - len(strings.TrimLeft(s[n+1:], " \t"))
}

// fenceOf returns the run of backticks or tildes with which s opens a fence.
func fenceOf(s string) string {
	if !strings.HasPrefix(s, "```") && !strings.HasPrefix(s, "~~~") {
		return ""
	}
	info := strings.TrimLeft(s, s[:1])
	if s[0] == '`' && strings.Contains(info, "`") {
		return ""
	}
	return s[:len(s)-len(info)]
}

func isRule(s string) bool {
	if s == "" || s[0] != '-' && s[0] != '*' && s[0] != '_' {
		return false
	}
	// The end is looked at first: a line of many bullets must stay linear.
	if end := trimBlanks(s); end[len(end)-1] != s[0] {
		return false
	}
	return strings.Trim(s, s[:1]+" \t") == "" && strings.Count(s, s[:1]) >= 3
}

// cutLine returns the line that starts at an offset, and where the next starts.
func cutLine(text string, at int) (line string, next int) {
	line, next = text[at:], len(text)
	if end := strings.IndexByte(line, '\n'); end >= 0 {
		line, next = line[:end], at+end+1
	}
	return strings.TrimSuffix(line, "\r"), next
}

func trimBlanks(s string) string { return strings.TrimRight(s, " \t") }

func isLetter(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' }
