package memory

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"clawa/memory/parallel"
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
	Source  string    // the page's whole text as it was searched, and so masked
	Snippet           // its best line
	More    []Snippet // its next best, in the page's order
	score   float64
}

// Search finds the pages that hold every word and "phrase" of the query and
// pass its tag: and path: filters, best first. Words match inside longer ones,
// whatever their case, accents or Unicode form. The only error is ctx's.
func (ix *Index) Search(ctx context.Context, text string, opts SearchOptions) ([]Hit, error) {
	return search{query: parseQuery(text), SearchOptions: opts}.run(ctx, ix.Pages())
}

// Reader returns the text at a path, or false if it has none. It may put the
// text in buf, which it is given again for the next one.
type Reader func(path string, buf *[]byte) (text string, ok bool)

// Search is Index.Search for a single question: it reads the pages as it goes,
// on every core, and keeps none of them.
func Search(ctx context.Context, paths []string, read Reader, text string, opts SearchOptions) ([]Hit, error) {
	pages := make([]*Page, len(paths))
	for i, path := range paths {
		pages[i] = Parse(path, "")
	}
	return search{query: parseQuery(text), SearchOptions: opts, reader: read}.run(ctx, pages)
}

type search struct {
	query
	SearchOptions
	reader  Reader    // nil if the pages hold their text
	rarity  []float64 // of each term
	average float64   // page length
}

// scratch is one worker's memory, used again for each page.
type scratch struct {
	page         Page
	text, folded []byte
}

func (w *scratch) fold(page *Page) string {
	w.folded = appendFold(w.folded[:0], page.Text)
	return view(w.folded)
}

func (s search) run(ctx context.Context, pages []*Page) ([]Hit, error) {
	if len(s.terms)+len(s.tags)+len(s.paths) == 0 {
		return nil, nil
	}
	s.Limit, s.Lines = cmp.Or(s.Limit, 20), cmp.Or(s.Lines, 1)
	if s.Only != nil || s.paths != nil {
		pages = slices.DeleteFunc(slices.Clone(pages), func(page *Page) bool {
			return s.Only != nil && !s.Only(page.Path) || !s.onPath(page)
		})
	}
	q := queue{hopeful: s.rank(ctx, pages)}

	// Candidates hold the words. Whether they hold a phrase shows only on
	// reading them, which is done best first and only until there are enough.
	var hits []Hit
	for batch := s.Limit; len(q.settled)+len(q.hopeful) > 0 && len(hits) < s.Limit && ctx.Err() == nil; batch *= 2 {
		best := s.take(ctx, &q, batch)
		read := make([]*Hit, len(best))
		parallel.EachWith(len(best), func(w *scratch, i int) {
			if ctx.Err() == nil {
				read[i] = s.confirm(best[i].page, w)
			}
		})
		for _, hit := range read {
			if hit != nil && len(hits) < s.Limit {
				hits = append(hits, *hit)
			}
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	slices.SortStableFunc(hits, func(a, b Hit) int { return cmp.Compare(b.score, a.score) })
	return hits, nil
}

// open returns the page with its text. Both may be good only until w is used again.
func (s *search) open(page *Page, w *scratch) (*Page, bool) {
	if s.reader == nil {
		return page, true
	}
	text, ok := s.reader(page.Path, &w.text)
	w.page = Page{Path: page.Path, Text: text}
	return &w.page, ok
}

// confirm checks a candidate against its text and cuts its snippets.
func (s *search) confirm(page *Page, w *scratch) *Hit {
	weights := make([]weight, len(s.terms))
	holds := func() bool {
		folded := w.fold(page)
		for i, t := range s.terms {
			weights[i] = weight{tally: uint8(min(maxTally, t.tally(page.name())+t.tally(folded)))}
		}
		return s.enough(weights)
	}
	page, ok := s.open(page, w)
	if !ok || !holds() {
		return nil
	}
	if s.reader != nil {
		page = Parse(page.Path, strings.Clone(page.Text))
	}
	if s.Mask != nil {
		if masked := s.Mask(page); masked != page.Text {
			if page = Parse(page.Path, masked); !holds() {
				return nil
			}
		}
	}
	c := &candidate{size: len(page.Text), weights: weights}
	s.weighTitle(page, c)
	s.weighHeadings(page, c)
	snippets := s.snippets(page, view(w.folded))
	return &Hit{Path: page.Path, Title: page.Title(), Source: page.Text, Snippet: snippets[0], More: snippets[1:], score: c.score}
}
