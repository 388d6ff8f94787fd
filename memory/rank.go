package memory

import (
	"cmp"
	"context"
	"math"
	"path"
	"slices"
	"strings"
)

// weight is how strongly one page holds one term.
type weight struct {
	tally  uint8   // in its text and its file's name
	titled float32 // the points for its title and headings
}

type candidate struct {
	page  int
	score float64
}

// rank picks the pages that hold the words of the terms, and sorts them by promise.
func (s *search) rank(ctx context.Context, pages []*Page) []candidate {
	n := len(s.terms)
	weights, sizes, picked := make([]weight, len(pages)*n), make([]int, len(pages)), make([]bool, len(pages))
	slots, known := s.lookUp(pages)
	eachWith(len(pages), func(w *scratch, i int) {
		if slots[i] == nil && ctx.Err() != nil {
			return
		}
		page, ok := s.open(pages[i], w)
		if !ok {
			return
		}
		own := weights[i*n:][:n]
		if at := slots[i]; at != nil {
			s.estimate(page, own, func(word term) int { return int(known[at.lexicon][word.parts[0]][at.number]) })
		} else if n > 0 {
			folded := w.fold(page)
			s.estimate(page, own, func(word term) int { return word.tally(folded) })
		}
		if sizes[i], picked[i] = len(page.Text), s.enough(own) && s.tagged(page); picked[i] {
			s.weighTitles(page, own)
		}
	})

	holders := make([]int, n)
	for i, size := range sizes {
		s.average += float64(size+1) / float64(len(pages))
		for t, w := range weights[i*n:][:n] {
			holders[t] += min(1, int(w.tally))
		}
	}
	for _, count := range holders {
		s.rarity = append(s.rarity, math.Log(1+(float64(len(pages)-count)+0.5)/(float64(count)+0.5)))
	}
	var candidates []candidate
	for i := range pages {
		if picked[i] {
			candidates = append(candidates, candidate{i, s.score(sizes[i], weights[i*n:][:n])})
		}
	}
	slices.SortFunc(candidates, func(a, b candidate) int { return cmp.Or(cmp.Compare(b.score, a.score), a.page-b.page) })
	return candidates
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
	each(len(lexicons), func(i int) {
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

// weighTitles gives a point for a heading, and more for the title. The body
// earns less than one, so that repetition never outweighs either.
func (s *search) weighTitles(page *Page, weights []weight) {
	for i, t := range s.terms {
		if weights[i].tally == 0 {
			continue
		}
		titles := page.titled()
		best := func(text string) float32 { return float32(t.bestFit(text)) / wholeWord }
		// Of two titles, the one that says little else is about this.
		cover := float32(len(t.parts[0])) / float32(max(len(t.parts[0]), titles.length))
		weights[i].titled = best(titles.title)*(2.5+cover) + best(titles.headings)
	}
}

// score is BM25 with the points for titles added.
func (s *search) score(size int, weights []weight) (sum float64) {
	length := 0.3 + 0.9*float64(size)/s.average
	for i, w := range weights {
		often := float64(w.tally) / wholeWord
		sum += s.rarity[i] * (often/(often+length) + float64(w.titled))
	}
	return sum
}

// titles is what a page is called and what its headings say, folded.
type titles struct {
	title    string // with the file's name and the aliases
	length   int    // of the title alone
	headings string
}

func (p *Page) titled() titles {
	return p.titles.get(func() titles {
		title := Fold(p.Title())
		var headings []byte
		for _, heading := range p.Headings() {
			headings = append(appendFold(headings, heading.Text), '|')
		}
		return titles{title + "|" + p.name() + "|" + Fold(strings.Join(p.front().aliases, "|")), len(title), view(headings)}
	})
}

func (p *Page) foldedPath() string { return p.folded.get(func() string { return Fold(p.Path) }) }

// name is the file's name, folded and without its ".md".
func (p *Page) name() string {
	_, name := path.Split(p.foldedPath())
	return withoutExt(name)
}
