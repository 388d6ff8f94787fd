package memory

import (
	"slices"
	"strings"
	"unicode/utf8"
	"unsafe"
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
	seams []uint64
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
	eachSeam(strings.Join(t.parts, " "), func(seam uint64) { t.seams = append(t.seams, seam) })
	for start, end := nextWord(text, 0); start < end && len(t.words) < maxTerms; start, end = nextWord(text, end) {
		t.words = append(t.words, text[start:end])
	}
	return t
}

func (q query) onPath(page *Page) bool {
	return !slices.ContainsFunc(q.paths, func(part string) bool { return !strings.Contains(page.foldedPath(), part) })
}

// mayBeTagged saves parsing the pages that lack even a tag's first word.
func (q query) mayBeTagged(folded string) bool {
	return !slices.ContainsFunc(q.tags, func(tag string) bool {
		start, end := nextWord(tag, 0)
		return start < end && index(folded, 0, tag[start:end]) < 0
	})
}

// tagged lets a tag match those nested under it, as trip does trip/lisbon.
func (q query) tagged(page *Page) bool {
	for _, want := range q.tags {
		want = strings.TrimLeft(want, "#") + "/"
		if !slices.ContainsFunc(page.Tags(), func(tag string) bool { return strings.HasPrefix(Fold(tag)+"/", want) }) {
			return false
		}
	}
	return true
}

func (t term) isWord() bool {
	return len(t.parts) == 1 && len(t.words) == 1 && t.parts[0] == t.words[0]
}

func (t term) in(text string) bool {
	start, _ := t.find(text, 0)
	return start >= 0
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

// index is strings.Index from an offset, and on prose several times as fast.
func index(text string, at int, word string) int {
	// The standard search is at its best when the first byte is all there is, or is rare.
	for len(word) > 1 && word[0] < utf8.RuneSelf {
		at = skip(text, at, word)
		end := at + stride + len(word) - 1
		if end > len(text) {
			break
		}
		if i := strings.Index(text[at:end], word); i >= 0 {
			return at + i
		}
		at += stride
	}
	if i := strings.Index(text[at:], word); i >= 0 {
		return at + i
	}
	return -1
}

const stride = 32

// skip passes over each stride of text in which the word's first, middle and last
// bytes stand nowhere at the right distances. It tests eight places at once, and
// makes no call, so that everything stays in registers.
func skip(text string, at int, word string) int {
	n := len(word) - 1
	first, middle, last := uint64(word[0])*ones, uint64(word[n/2])*ones, uint64(word[n])*ones
	for base, end := unsafe.Pointer(unsafe.StringData(text)), len(text)-n-stride; at <= end; at += stride {
		heads, middles, tails := (*[4]uint64)(unsafe.Add(base, at)), (*[4]uint64)(unsafe.Add(base, at+n/2)), (*[4]uint64)(unsafe.Add(base, at+n))
		same := func(i int) uint64 { // has a high bit set if a byte of differ is zero
			differ := (heads[i] ^ first) | (middles[i] ^ middle) | (tails[i] ^ last)
			return (differ - ones) &^ differ
		}
		if (same(0)|same(1)|same(2)|same(3))&highs != 0 {
			break
		}
	}
	return at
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

// bestFit is the most that any one occurrence of the term in folded text counts.
func (t term) bestFit(text string) (best int) {
	for start, end := t.find(text, 0); start >= 0; start, end = t.find(text, end) {
		if best = max(best, fit(text, start, end)); best == wholeWord {
			break
		}
	}
	return best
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
