package memory

import (
	"cmp"
	"context"
	"math"
	"slices"

	"clawa/memory/parallel"
)

// weight is how strongly one page holds one term.
type weight struct {
	tally   uint8 // in its text and its file's name
	title   uint8 // its best fit there
	heading uint8 // likewise
}

// candidate is a page that holds the words. Finding its headings costs more than
// finding the words, so until it is settled its score assumes the best of them.
type candidate struct {
	page    *Page
	order   int // by path
	size    int
	weights []weight
	cover   float64
	score   float64
}

func byScore(a, b *candidate) int { return cmp.Or(cmp.Compare(b.score, a.score), a.order-b.order) }

// rank picks the pages that hold the words of the terms, and sorts them by promise.
func (s *search) rank(ctx context.Context, pages []*Page) []*candidate {
	n := len(s.terms)
	weights, all, picked := make([]weight, len(pages)*n), make([]candidate, len(pages)), make([]*candidate, len(pages))
	slots, known := s.lookUp(pages)
	parallel.EachWith(len(pages), func(w *scratch, i int) {
		if slots[i] == nil && ctx.Err() != nil {
			return
		}
		page, ok := s.open(pages[i], w)
		if !ok {
			return
		}
		c := &all[i]
		*c = candidate{page: pages[i], order: i, size: len(page.Text), weights: weights[i*n:][:n]}
		if at := slots[i]; at != nil {
			s.estimate(page, c.weights, func(word term) int { return int(known[at.lexicon][word.parts[0]][at.number]) })
			ok = s.enough(c.weights) && s.holds(page, at.lexicon.seams[at.number].mayHold)
		} else if n+len(s.tags) > 0 {
			folded := w.fold(page)
			// Of a page that is passed over, rarity needs to know only which words it has.
			s.estimate(page, c.weights, func(word term) int {
				if word.in(folded) {
					return insideWord
				}
				return 0
			})
			if ok = s.enough(c.weights) && s.holds(page, func(t term) bool { return t.in(folded) }) && s.mayBeTagged(folded); ok {
				s.estimate(page, c.weights, func(word term) int { return word.tally(folded) })
			}
		}
		if ok && s.tagged(page) {
			s.weighTitle(page, c)
			picked[i] = c
		}
	})

	holders := make([]int, n)
	for _, c := range all {
		s.average += float64(c.size+1) / float64(len(pages))
		for t, w := range c.weights {
			holders[t] += min(1, int(w.tally))
		}
	}
	for _, count := range holders {
		s.rarity = append(s.rarity, math.Log(1+(float64(len(pages)-count)+0.5)/(float64(count)+0.5)))
	}
	picked = slices.DeleteFunc(picked, func(c *candidate) bool { return c == nil })
	for _, c := range picked {
		c.score = s.score(c)
	}
	slices.SortFunc(picked, byScore)
	return picked
}

// queue hands out candidates best first, and settles no more of them than that takes.
type queue struct{ settled, hopeful []*candidate }

func (s *search) take(ctx context.Context, q *queue, n int) (best []*candidate) {
	for batch := n; len(q.hopeful) > 0 && ctx.Err() == nil; batch *= 2 {
		if len(q.settled) >= n && byScore(q.settled[n-1], q.hopeful[0]) < 0 {
			break
		}
		next := q.hopeful[:min(batch, len(q.hopeful))]
		parallel.EachWith(len(next), func(w *scratch, i int) {
			if page, ok := s.open(next[i].page, w); ok {
				s.weighHeadings(page, next[i])
			}
		})
		q.settled, q.hopeful = append(q.settled, next...), q.hopeful[len(next):]
		slices.SortFunc(q.settled, byScore)
	}
	n = min(n, len(q.settled))
	best, q.settled = q.settled[:n], q.settled[n:]
	return best
}

// lookUp finds each page's slot, if it has one, and asks each lexicon about each word.
func (s *search) lookUp(pages []*Page) ([]*slot, map[*lexicon]map[string][]uint8) {
	slots := make([]*slot, len(pages))
	known := map[*lexicon]map[string][]uint8{}
	var lexicons []*lexicon
	for i, page := range pages {
		if slots[i] = page.slot.Load(); slots[i] != nil && known[slots[i].lexicon] == nil {
			known[slots[i].lexicon] = map[string][]uint8{}
			lexicons = append(lexicons, slots[i].lexicon)
		}
	}
	parallel.Each(len(lexicons), func(i int) {
		for _, t := range s.terms {
			for _, word := range t.words {
				known[lexicons[i]][word] = lexicons[i].tallies(word)
			}
		}
	})
	return slots, known
}

// estimate takes each term to stand in the page as often as its scarcest word does.
func (s *search) estimate(page *Page, weights []weight, inText func(word term) int) {
	for i, t := range s.terms {
		least := maxTally
		for w := 0; w < len(t.words) && least > 0; w++ {
			word := term{parts: t.words[w : w+1]}
			least = min(least, word.tally(page.name())+inText(word))
		}
		weights[i].tally = uint8(least)
	}
}

func (s *search) enough(weights []weight) bool {
	if s.Any && len(weights) > 0 {
		return slices.ContainsFunc(weights, func(w weight) bool { return w.tally > 0 })
	}
	return !slices.ContainsFunc(weights, func(w weight) bool { return w.tally == 0 })
}

// holds reports whether a page that has the words may have the phrases too,
// which saves reading it in vain.
func (s *search) holds(page *Page, inText func(term) bool) bool {
	return s.Any || !slices.ContainsFunc(s.terms, func(t term) bool {
		return !t.isWord() && !inText(t) && !t.in(page.name())
	})
}
