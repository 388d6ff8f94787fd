package memory

import (
	"cmp"
	"context"
	"math"
	"path"
	"slices"
	"strings"
)

// SearchOptions narrow a search and say how its hits are shown.
type SearchOptions struct {
	Limit int                    // how many pages; 20 if zero
	Lines int                    // how many lines of each; 1 if zero
	Any   bool                   // a page needs only one of the words, as for a question
	Only  func(path string) bool // the pages to search; all if nil
	// Mask gives a page's text with secrets hidden and lines kept. Hits are
	// confirmed and cut from that text, so that no part of a secret is shown or
	// can be guessed at by searching for it. It is called concurrently.
	Mask func(*Page) string
}

// Hit is a page that was found.
type Hit struct {
	Path    string
	Title   string
	Snippet           // its best line
	More    []Snippet // its next best, in the page's order
	score   float64
}

// Search finds the pages that hold every word and "phrase" of the query and
// pass its tag: and path: filters, best first. Words match inside longer ones,
// whatever their case, accents or Unicode form. The only error is ctx's.
func (ix *Index) Search(ctx context.Context, text string, opts SearchOptions) ([]Hit, error) {
	s := search{query: parseQuery(text), SearchOptions: opts}
	if len(s.terms)+len(s.tags)+len(s.paths) == 0 {
		return nil, nil
	}
	s.Limit, s.Lines = cmp.Or(s.Limit, 20), cmp.Or(s.Lines, 1)
	pages := ix.Pages()
	if s.Only != nil {
		pages = slices.DeleteFunc(slices.Clone(pages), func(page *Page) bool { return !s.Only(page.Path) })
	}
	candidates := s.rank(ctx, pages)

	// Candidates hold the words. Whether they hold a phrase shows only on
	// reading them, which is done best first and only until there are enough.
	var hits []Hit
	for batch := s.Limit; len(candidates) > 0 && len(hits) < s.Limit && ctx.Err() == nil; batch *= 2 {
		read := make([]*Hit, min(batch, len(candidates)))
		eachWith(len(read), func(folded *[]byte, i int) {
			if ctx.Err() == nil {
				read[i] = s.read(candidates[i].page, folded)
			}
		})
		for _, hit := range read {
			if hit != nil {
				hits = append(hits, *hit)
			}
		}
		candidates = candidates[len(read):]
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	slices.SortStableFunc(hits, func(a, b Hit) int { return cmp.Compare(b.score, a.score) })
	return hits[:min(len(hits), s.Limit)], nil
}

type search struct {
	query
	SearchOptions
	rarity  []float64 // of each term
	average float64   // page length
}

type candidate struct {
	page  *Page
	score float64
	order int
}

// rank picks the pages that hold the words of the terms, and sorts them by promise.
func (s *search) rank(ctx context.Context, pages []*Page) []candidate {
	tallies := s.tallies(ctx, pages)
	n := len(s.terms)
	s.rarity = make([]float64, n)
	holders := make([]int, n)
	for i, page := range pages {
		s.average += float64(len(page.Text)+1) / float64(len(pages))
		for t, tally := range tallies[i*n:][:n] {
			holders[t] += min(1, int(tally))
		}
	}
	for t, count := range holders {
		s.rarity[t] = math.Log(1 + (float64(len(pages)-count)+0.5)/(float64(count)+0.5))
	}
	candidates := make([]candidate, len(pages))
	each(len(pages), func(i int) {
		if own := tallies[i*n:][:n]; ctx.Err() == nil && s.enough(own) && s.admits(pages[i]) {
			candidates[i] = candidate{pages[i], s.score(pages[i], own), i}
		}
	})
	candidates = slices.DeleteFunc(candidates, func(c candidate) bool { return c.page == nil })
	slices.SortFunc(candidates, func(a, b candidate) int { return cmp.Or(cmp.Compare(b.score, a.score), a.order-b.order) })
	return candidates
}

// tallies estimates each term in each page and its path: as often as the term's scarcest word.
func (s *search) tallies(ctx context.Context, pages []*Page) []uint8 {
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
	tallies := make([]uint8, len(pages)*len(s.terms))
	eachWith(len(pages), func(folded *[]byte, i int) {
		if len(s.terms) == 0 || slots[i] == nil && ctx.Err() != nil {
			return
		}
		if slots[i] == nil {
			*folded = appendFold((*folded)[:0], pages[i].Text)
		}
		for t, whole := range s.terms {
			least := maxTally
			for w := 0; w < len(whole.words) && least > 0; w++ {
				word := term{parts: whole.words[w : w+1]}
				tally := word.tally(pages[i].name())
				if slots[i] == nil {
					tally += word.tally(view(*folded))
				} else {
					tally += int(known[slots[i].lexicon][whole.words[w]][slots[i].number])
				}
				least = min(least, tally)
			}
			tallies[i*len(s.terms)+t] = uint8(least)
		}
	})
	return tallies
}

func (s *search) enough(tallies []uint8) bool {
	if s.Any && len(tallies) > 0 {
		return slices.Max(tallies) > 0
	}
	return !slices.Contains(tallies, 0)
}

// score is BM25 over the body, which stays below 1 for each term, plus a step
// for a heading and a larger one for the title: repetition never outweighs those.
func (s *search) score(page *Page, tallies []uint8) float64 {
	length := 0.3 + 0.9*float64(len(page.Text))/s.average
	sum := 0.0
	for i, t := range s.terms {
		if tallies[i] == 0 {
			continue
		}
		often := float64(tallies[i]) / wholeWord
		points := often / (often + length)
		titles := page.titled()
		if fit := min(t.tally(titles.title), wholeWord); fit > 0 {
			// Of two titles, the one that says little else is about this.
			cover := float64(len(t.parts[0])) / float64(max(len(t.parts[0]), titles.length))
			points += float64(fit) / wholeWord * (2.5 + cover)
		}
		sum += s.rarity[i] * (points + float64(min(t.tally(titles.headings), wholeWord))/wholeWord)
	}
	return sum
}

// read confirms a candidate against its text and cuts its snippets.
func (s *search) read(page *Page, folded *[]byte) *Hit {
	tallies := make([]uint8, len(s.terms))
	holds := func() bool {
		*folded = appendFold((*folded)[:0], page.Text)
		for i, t := range s.terms {
			tallies[i] = uint8(min(maxTally, t.tally(page.name())+t.tally(view(*folded))))
		}
		return s.enough(tallies)
	}
	if !holds() {
		return nil
	}
	if s.Mask != nil {
		if masked := s.Mask(page); masked != page.Text {
			if page = Parse(page.Path, masked); !holds() {
				return nil
			}
		}
	}
	snippets := s.snippets(page, view(*folded))
	return &Hit{Path: page.Path, Title: page.Title(), Snippet: snippets[0], More: snippets[1:], score: s.score(page, tallies)}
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
func (p *Page) name() string { return withoutExt(path.Base(p.foldedPath())) }
