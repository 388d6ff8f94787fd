package memory

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// A longer query is cut here: each word costs a pass over the vault.
const maxTerms = 32

// query is what was typed: words, "phrases", tag:name and path:part.
type query struct {
	terms []term
	tags  []string
	paths []string
}

// term is a word or phrase, folded.
type term struct {
	parts []string // what must follow each other, with only white space between
	words []string // the words in those, by which pages are picked and ranked
}

func parseQuery(text string) query {
	var q query
	for rest := strings.TrimSpace(Fold(text)); rest != "" && len(q.terms) < maxTerms; rest = strings.TrimSpace(rest) {
		var filter *[]string
		if after, ok := strings.CutPrefix(rest, "tag:"); ok {
			filter, rest = &q.tags, after
		} else if after, ok := strings.CutPrefix(rest, "path:"); ok {
			filter, rest = &q.paths, after
		}
		var value string
		if after, ok := strings.CutPrefix(rest, `"`); ok {
			value, rest, _ = strings.Cut(after, `"`) // still open while it is being typed
		} else if end := strings.IndexAny(rest, " \t\r\n"); end >= 0 {
			value, rest = rest[:end], rest[end:]
		} else {
			value, rest = rest, ""
		}
		switch {
		case strings.TrimSpace(value) == "":
		case filter != nil:
			*filter = append(*filter, value)
		default:
			q.terms = append(q.terms, newTerm(value))
		}
	}
	return q
}

func newTerm(text string) term {
	t := term{parts: strings.Fields(text)}
	for start, end := nextWord(text, 0); start < end && len(t.words) < maxTerms; start, end = nextWord(text, end) {
		t.words = append(t.words, text[start:end])
	}
	return t
}

// admits applies the filters. A tag matches those nested under it, as trip does trip/lisbon.
func (q query) admits(page *Page) bool {
	for _, part := range q.paths {
		if !strings.Contains(page.foldedPath(), part) {
			return false
		}
	}
	for _, want := range q.tags {
		want = strings.TrimLeft(want, "#") + "/"
		if !slices.ContainsFunc(page.Tags(), func(tag string) bool { return strings.HasPrefix(Fold(tag)+"/", want) }) {
			return false
		}
	}
	return true
}

// find returns the first place of the term in folded text at or after an offset, or -1.
func (t term) find(text string, at int) (start, end int) {
next:
	for ; ; at = start + 1 {
		if start = index(text, at, t.parts[0]); start < 0 {
			return -1, -1
		}
		end = start + len(t.parts[0])
		for _, part := range t.parts[1:] {
			gap := skipSpace(text, end, len(text))
			if gap == end || !strings.HasPrefix(text[gap:], part) {
				continue next
			}
			end = gap + len(part)
		}
		return start, end
	}
}

// index is strings.Index from an offset, led by the rarest byte of the word
// rather than its first, which on prose is several times faster.
func index(text string, at int, word string) int {
	const commonFirst = " etaoinsrlcdhupmgfwybvk"
	lead, rank := 0, -1
	for i := range min(len(word), 16) {
		r := strings.IndexByte(commonFirst, word[i])
		if r < 0 && word[i] < 0xC0 { // lead bytes are shared by whole scripts
			r = len(commonFirst)
		}
		if r > rank {
			lead, rank = i, r
		}
	}
	for at+len(word) <= len(text) {
		n := strings.IndexByte(text[at+lead:len(text)-len(word)+lead+1], word[lead])
		if n < 0 {
			break
		}
		if at += n; text[at] == word[0] && text[at:at+len(word)] == word {
			return at
		}
		at++
	}
	return -1
}

// How much one occurrence counts, and where counting stops.
const (
	insideWord  = 1
	startOfWord = 4
	wholeWord   = 8
	maxTally    = 255
)

// tally adds up the occurrences of the term in folded text.
func (t term) tally(text string) int {
	sum := 0
	for start, end := t.find(text, 0); start >= 0 && sum < maxTally; start, end = t.find(text, end) {
		sum += fit(text, start, end)
	}
	return min(sum, maxTally)
}

// fit says how much of a word text[start:end] is.
func fit(text string, start, end int) int {
	inWord := func(at int) bool {
		before, _ := utf8.DecodeLastRuneInString(text[:at])
		after, _ := utf8.DecodeRuneInString(text[at:])
		return joins(before) && joins(after)
	}
	switch {
	case inWord(start):
		return insideWord
	case inWord(end):
		return startOfWord
	}
	return wholeWord
}
