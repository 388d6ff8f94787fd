package scan

import (
	"slices"
	"strings"
	"sync"
)

// ruleset finds every rule's keywords in one pass over a text. The low five bits
// of an ASCII letter are the same in either case, so those of three bytes in a
// row pick a short list of keywords to compare.
type ruleset struct {
	rules   []*rule
	buckets [][]keyword
	bucket  [1 << 15]uint16 // 0 when no keyword starts so
}

type keyword struct {
	text string
	rule int
}

var allRules = sync.OnceValue(func() *ruleset {
	set := &ruleset{rules: slices.Concat(gitleaksRules(), ownRules(), passwordRules()), buckets: make([][]keyword, 1)}
	for i, r := range set.rules {
		for _, k := range r.keywords {
			first := int(k[0]&31)<<10 | int(k[1]&31)<<5
			last := first | 31
			if len(k) > 2 {
				first |= int(k[2] & 31)
				last = first
			}
			for hash := first; hash <= last; hash++ {
				if set.bucket[hash] == 0 {
					set.bucket[hash] = uint16(len(set.buckets))
					set.buckets = append(set.buckets, nil)
				}
				b := &set.buckets[set.bucket[hash]]
				*b = append(*b, keyword{k, i})
			}
		}
	}
	return set
})

// secrets runs each rule near its keywords, and then on whatever is encoded in
// text, down to the given depth.
func secrets(text string, depth int) (found []Match) {
	set := allRules()
	// A rule's window grows while its keywords follow closely, so that no rule
	// reads a byte twice. A constant capacity keeps the windows off the heap.
	windows := slices.Grow(make([]span, 0, 320), len(set.rules))[:len(set.rules)]
	hash := 0
	for i := range len(text) {
		hash = (hash<<5 | int(text[i]&31)) & (1<<15 - 1)
		if set.bucket[hash] == 0 || i < 2 {
			continue
		}
		at, rest := i-2, text[i-2:]
		for _, k := range set.buckets[set.bucket[hash]] {
			r, open := set.rules[k.rule], &windows[k.rule]
			if at+r.after < open.end || !hasPrefixFold(rest, k.text) || r.gate != nil && !r.gate(rest) {
				continue
			}
			next := wordsAround(text, at-r.before, at+r.after, open.end)
			if next.start > open.end {
				if open.end > 0 {
					found = r.search(found, text, *open)
				}
				open.start = next.start
			}
			open.end = next.end
		}
	}
	for i, r := range set.rules {
		if windows[i].end > 0 {
			found = r.search(found, text, windows[i])
		}
		if len(r.keywords) == 0 {
			found = r.searchRows(found, text)
		}
	}
	if depth > 0 {
		found = append(found, encodedSecrets(text, depth-1)...)
	}
	return found
}

// searchRows runs a rule that has no keywords on each word that could match.
func (r *rule) searchRows(found []Match, text string) []Match {
	for from := 0; ; {
		row, ok := r.needs().next(text, from)
		if !ok {
			return found
		}
		word := wordsAround(text, row.start, row.end, from)
		if r.gate == nil || r.gate(word.of(text)) {
			found = r.search(found, text, word)
		}
		from = word.end
	}
}

func hasPrefixFold(s, prefix string) bool {
	return len(s) >= len(prefix) && strings.EqualFold(s[:len(prefix)], prefix)
}
