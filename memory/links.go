package memory

import (
	"net/url"
	"strings"
)

// Link is a link as it is written: [label](target#anchor), a definition
// "[label]: target", an HTML href or src, or [[target#anchor|label]].
type Link struct {
	Target   string // decoded; empty for a link within the page; the whole address if External
	Anchor   string // a heading, or ^block
	Label    string
	Line     int
	Start    int // the whole link in the text
	End      int
	Wiki     bool
	Embed    bool // an image, or ![[target]]
	External bool // has a scheme, such as https: or mailto:

	from, to int // the target as written, without its anchor
}

// maxLink bounds each look ahead, so that a long line of brackets stays linear.
const maxLink = 2048

// Links lists the links of text in the order in which they end, leaving out
// code and comments. In front matter only wiki links count.
func Links(text string) []Link {
	s := inline{text: text}
	s.scan()
	return s.links
}

// wikiLink reads "[[…]]" at i, within one line.
func wikiLink(text string, i, limit int) (Link, bool) {
	rest := text[i+2 : min(limit, i+maxLink)]
	n := strings.IndexAny(rest, "[]\n")
	// "[[1]](page.md)" is a Markdown link whose label is in brackets.
	if n <= 0 || !strings.HasPrefix(rest[n:], "]]") || strings.HasPrefix(rest[n:], "]](") {
		return Link{}, false
	}
	target, label, piped := strings.Cut(rest[:n], "|")
	if piped {
		target = strings.TrimSuffix(target, `\`) // in a table the pipe is escaped
	}
	target, anchor, _ := strings.Cut(target, "#")
	link := Link{
		Target: strings.TrimSpace(target), Anchor: strings.TrimSpace(anchor), Label: strings.TrimSpace(label),
		Start: i, End: i + n + 4, Wiki: true,
	}
	link.from = i + 2 + strings.Index(target, link.Target)
	link.to = link.from + len(link.Target)
	return link, link.Target != "" || link.Anchor != ""
}

// destination reads the address that starts at i, bare or in angle brackets.
func destination(text string, i, limit int) (from, to, next int, ok bool) {
	limit = min(limit, i+maxLink)
	if i < limit && text[i] == '<' {
		n := strings.IndexAny(text[i+1:limit], "<>\n")
		return i + 1, i + 1 + n, i + n + 2, n >= 0 && text[i+1+n] == '>'
	}
	depth := 0
	for to = i; to < limit && text[to] > ' ' && depth <= 32; to++ {
		switch text[to] {
		case '\\':
			if to+1 < limit && isPunct(text[to+1]) {
				to++
			}
		case '(':
			depth++
		case ')':
			if depth--; depth < 0 {
				return i, to, to, true
			}
		}
	}
	return i, to, to, depth == 0
}

// skipTitle passes the blanks and the optional quoted title after an address.
func skipTitle(text string, i, limit int) int {
	at := skipSpace(text, i, limit)
	if at == i || at == limit {
		return at
	}
	kind := strings.IndexByte(`"'(`, text[at])
	for end := at + 1; kind >= 0 && end < min(limit, at+maxLink); end++ {
		switch text[end] {
		case '\\':
			end++
		case `"')`[kind]:
			return skipSpace(text, end+1, limit)
		}
	}
	return at
}

func skipSpace(text string, i, limit int) int {
	for i < limit && text[i] <= ' ' {
		i++
	}
	return i
}

// addressed makes the link whose address is text[from:to].
func addressed(text string, from, to int) Link {
	address := text[from:to]
	if hasScheme(address) {
		return Link{Target: address, External: true, from: from, to: to}
	}
	target, anchor, _ := strings.Cut(address, "#")
	return Link{Target: unescape(target), Anchor: unescape(anchor), from: from, to: from + len(target)}
}

func hasScheme(address string) bool {
	for i := range len(address) {
		c := address[i]
		if !isLetter(c) && (i == 0 || c != '+' && c != '-' && c != '.' && (c < '0' || c > '9')) {
			return c == ':' && i > 1 || strings.HasPrefix(address, "//")
		}
	}
	return false
}

// unescape undoes backslashes and percent signs. A stray percent sign is itself.
func unescape(s string) string {
	if strings.Contains(s, `\`) {
		var b strings.Builder
		for i := 0; i < len(s); i++ {
			if s[i] == '\\' && i+1 < len(s) && isPunct(s[i+1]) {
				i++
			}
			b.WriteByte(s[i])
		}
		s = b.String()
	}
	if decoded, err := url.PathUnescape(s); err == nil {
		return decoded
	}
	return s
}

func isPunct(c byte) bool { return c > ' ' && c < 0x7f && !isLetter(c) && (c < '0' || c > '9') }
