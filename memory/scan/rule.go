package scan

import (
	"math"
	"regexp"
	"regexp/syntax"
	"slices"
	"sync"
)

// rule finds one sort of secret. Regular expressions are slow to compile and to
// run, so three cheaper tests come first: a keyword, the gate, and the row of
// characters that the pattern cannot match without.
type rule struct {
	id       string
	pattern  string
	keywords []string // in lower case; with none, each row of the needed characters is tried

	before, after int                      // how far from a keyword the pattern may reach, besides whole words
	gate          func(rest string) bool   // optional; sees the text from the keyword on
	group         int                      // the secret's group; 0 means the first that matched, or else everything
	accept        func(c candidate) bool   // optional; has the last word
	expand        func(c candidate) []span // optional; the pattern finds only a heading, and this the secrets under it

	needsOnce, regexpOnce sync.Once
	needed                *run
	compiled              *regexp.Regexp
}

// candidate is something that a rule's pattern matched.
type candidate struct {
	text          string
	match, secret span
}

func (c candidate) value() string { return c.secret.of(c.text) }

func (r *rule) needs() *run {
	r.needsOnce.Do(func() {
		r.needed = &run{}
		if tree, err := syntax.Parse(r.pattern, syntax.Perl); err == nil {
			*r.needed = neededRun(tree)
		}
	})
	return r.needed
}

// neededRun returns the longest row from one character class that every match
// of the expression holds.
func neededRun(re *syntax.Regexp) (needed run) {
	switch re.Op {
	case syntax.OpCapture:
		return neededRun(re.Sub[0])
	case syntax.OpRepeat:
		if class := re.Sub[0]; class.Op == syntax.OpCharClass {
			needed.length = re.Min
			for bounds := range slices.Chunk(class.Rune, 2) {
				for c := bounds[0]; c <= min(bounds[1], 0x7f); c++ {
					needed.set[c] = true
				}
				// Folding the case of k and s adds two signs that no secret holds.
				if bounds[1] > 0x7f && bounds[1] != 'ſ' && bounds[1] != '\u212a' {
					return run{}
				}
			}
		}
	case syntax.OpConcat:
		for _, sub := range re.Sub {
			if r := neededRun(sub); r.length > needed.length {
				needed = r
			}
		}
	case syntax.OpAlternate:
		needed.length = math.MaxInt
		for _, sub := range re.Sub {
			r := neededRun(sub)
			needed.length = min(needed.length, r.length)
			for c, in := range r.set {
				needed.set[c] = needed.set[c] || in
			}
		}
	default:
	}
	return needed
}

// search appends the rule's secrets within one window of text.
func (r *rule) search(found []Match, text string, window span) []Match {
	part := window.of(text)
	if _, ok := r.needs().next(part, 0); !ok {
		return found
	}
	r.regexpOnce.Do(func() { r.compiled = regexp.MustCompile(r.pattern) })
	for _, groups := range r.compiled.FindAllStringSubmatchIndex(part, -1) {
		at := func(group int) span {
			return span{window.start + groups[2*group], window.start + groups[2*group+1]}
		}
		c := candidate{text: text, match: at(0), secret: at(r.secretGroup(groups))}
		if r.expand != nil {
			for _, secret := range r.expand(c) {
				found = append(found, Match{Kind: Secret, Rule: r.id, Start: secret.start, End: secret.end})
			}
			continue
		}
		if placeholder(c.value()) || insideMask(text, c.match.start) || r.accept != nil && !r.accept(c) {
			continue
		}
		// Some patterns stop at a token's shortest length; no tail may be left showing.
		end := c.secret.end
		for end < window.end && isWord(text[end]) {
			end++
		}
		found = append(found, Match{Kind: Secret, Rule: r.id, Start: c.secret.start, End: end})
	}
	return found
}

func (r *rule) secretGroup(groups []int) int {
	if r.group > 0 {
		return r.group
	}
	for g := 1; 2*g < len(groups); g++ {
		if groups[2*g] < groups[2*g+1] {
			return g
		}
	}
	return 0
}

// entropy is Shannon's, in bits for each byte.
func entropy(s string) (bits float64) {
	var counts [256]int
	for i := range len(s) {
		counts[s[i]]++
	}
	for _, n := range counts {
		if n > 0 {
			p := float64(n) / float64(len(s))
			bits -= p * math.Log2(p)
		}
	}
	return bits
}

// lazily compiles a pattern at its first use.
func lazily(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
