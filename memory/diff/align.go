package diff

import (
	"sort"
	"unicode/utf8"

	"github.com/sergi/go-diff/diffmatchpatch"
)

// exactLimit is the most lines, both sides together, given to Myers' algorithm
// at once. Its cost is quadratic at worst, and a deadline in place of this
// limit would make the hunks depend on the machine's load.
const exactLimit = 1500

// A pair is one unchanged line: its index on each side.
type pair struct{ a, b int }

// A token stands for a line: equal lines have equal ids.
type token struct{ id, at int }

// align returns the lines that a and b have in common, in order.
func align(a, b []string) []pair {
	head := commonHead(a, b)
	tail := commonTail(a[head:], b[head:])
	pairs := make([]pair, 0, min(len(a), len(b))+1)
	for i := range head {
		pairs = append(pairs, pair{i, i})
	}
	x, y := shared(a[head:len(a)-tail], b[head:len(b)-tail], head)
	pairs = match(pairs, x, y, true)
	for i := tail; i > 0; i-- {
		pairs = append(pairs, pair{len(a) - i, len(b) - i})
	}
	slide(pairs, a, b)
	return pairs
}

// shared numbers the lines that occur on both sides. The others cannot match,
// and leaving them out makes a wholly rewritten file cost next to nothing.
func shared(a, b []string, offset int) (x, y []token) {
	ids := make(map[string]int, len(a))
	for i, line := range a {
		ids[line] = i
	}
	inBoth := make([]bool, len(a))
	for j, line := range b {
		if id, ok := ids[line]; ok {
			inBoth[id] = true
			y = append(y, token{id, offset + j})
		}
	}
	for i, line := range a {
		if id := ids[line]; inBoth[id] {
			x = append(x, token{id, offset + i})
		}
	}
	return x, y
}

// match appends the common tokens of x and y. Input past the limit is first
// cut at anchors, and what is still too long is cut in half.
func match(pairs []pair, x, y []token, anchored bool) []pair {
	for len(x) > 0 && len(y) > 0 && x[0].id == y[0].id {
		pairs = append(pairs, pair{x[0].at, y[0].at})
		x, y = x[1:], y[1:]
	}
	switch {
	case len(x) == 0 || len(y) == 0:
		return pairs
	case len(x)+len(y) <= exactLimit:
		return myers(pairs, x, y)
	case !anchored:
		pairs = match(pairs, x[:len(x)/2], y[:len(y)/2], false)
		return match(pairs, x[len(x)/2:], y[len(y)/2:], false)
	}
	i, j := 0, 0
	for _, p := range anchors(x, y) {
		pairs = append(match(pairs, x[i:p.a], y[j:p.b], false), pair{x[p.a].at, y[p.b].at})
		i, j = p.a+1, p.b+1
	}
	return match(pairs, x[i:], y[j:], false)
}

// anchors pairs off the lines that occur equally often on both sides, and
// returns the longest run of such pairs that is in order on both.
func anchors(x, y []token) []pair {
	surplus := map[int]int{}
	places := map[int][]int{}
	for _, t := range x {
		surplus[t.id]++
	}
	for j, t := range y {
		surplus[t.id]--
		places[t.id] = append(places[t.id], j)
	}
	var all []pair
	var previous, ends []int // ends[n] closes the best run of length n+1
	for i, t := range x {
		if surplus[t.id] != 0 {
			continue
		}
		j := places[t.id][0]
		places[t.id] = places[t.id][1:]
		n := sort.Search(len(ends), func(n int) bool { return all[ends[n]].b > j })
		if n == len(ends) {
			ends = append(ends, 0)
		}
		ends[n] = len(all)
		all, previous = append(all, pair{i, j}), append(previous, ends[max(n-1, 0)])
	}
	run := make([]pair, len(ends))
	for n := len(ends) - 1; n >= 0; n-- {
		run[n] = all[ends[n]]
		ends[max(n-1, 0)] = previous[ends[n]]
	}
	return run
}

func myers(pairs []pair, x, y []token) []pair {
	// The library compares runes, and not every number is one: renumber.
	runes := map[int]rune{}
	spell := func(tokens []token) []rune {
		out := make([]rune, len(tokens))
		for i, t := range tokens {
			if runes[t.id] == 0 {
				runes[t.id] = rune(len(runes) + 1)
			}
			out[i] = runes[t.id]
		}
		return out
	}
	differ := diffmatchpatch.New()
	differ.DiffTimeout = 0
	for _, d := range differ.DiffMainRunes(spell(x), spell(y), false) {
		n := utf8.RuneCountInString(d.Text)
		if d.Type == diffmatchpatch.DiffEqual {
			for i := range n {
				pairs = append(pairs, pair{x[i].at, y[i].at})
			}
		}
		if d.Type != diffmatchpatch.DiffInsert {
			x = x[n:]
		}
		if d.Type != diffmatchpatch.DiffDelete {
			y = y[n:]
		}
	}
	return pairs
}

// slide moves each insertion or deletion as far down as repeated lines allow.
// The same edit then gets the same hunk whatever else changed, which Merge needs.
func slide(pairs []pair, a, b []string) {
	next := pair{}
	for n, p := range pairs {
		replaced := min(p.a-next.a, p.b-next.b)
		if q := (pair{next.a + replaced, next.b + replaced}); a[q.a] == b[q.b] {
			pairs[n] = q
		}
		next = pair{pairs[n].a + 1, pairs[n].b + 1}
	}
}

func commonHead(a, b []string) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}

func commonTail(a, b []string) int {
	n := 0
	for n < len(a) && n < len(b) && a[len(a)-1-n] == b[len(b)-1-n] {
		n++
	}
	return n
}
