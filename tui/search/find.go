package search

import (
	"context"
	"slices"
	"strings"
	"sync"

	"clawa/home"
	"clawa/home/past"
	"clawa/memory"
	"clawa/memory/scan"
)

// scope is what is being searched.
type scope int

const (
	pages scope = iota
	conversations
)

func (s scope) other() scope { return 1 - s }

func (s scope) noun() string { return [...]string{"page", "conversation"}[s] }

type question struct {
	scope scope
	query string
	limit int
}

// result is a page or a conversation. Of a page only the memory.Hit is set.
type result = past.Hit

type answer struct {
	question
	results []result
	total   int          // how many pages or conversations were searched
	unread  int          // and how many conversations could not be
	tags    []memory.Tag // those that a half-typed tag: could become
}

func (a answer) more() bool { return len(a.results) == a.limit && a.limit > 0 }

// finder does one overlay's work in the background, and keeps what the next key would need again.
type finder struct {
	ctx     context.Context
	scanner func() *scan.Scanner
	archive func() (*past.Archive, error)
	masked  sync.Map // *memory.Page to its text on screen
}

func newFinder(ctx context.Context, h *home.Home) *finder {
	return &finder{
		ctx:     ctx,
		scanner: sync.OnceValue(h.Scanner),
		archive: sync.OnceValues(func() (*past.Archive, error) { return past.Load(ctx, h) }),
	}
}

func (f *finder) mask(page *memory.Page) string {
	text, ok := f.masked.Load(page)
	if !ok {
		text = f.scanner().Screen(page.Text)
		f.masked.Store(page, text)
	}
	return text.(string)
}

// find fails only when ctx or the overlay has ended.
func (f *finder) find(ctx context.Context, ix *memory.Index, q question) (answer, error) {
	a, opts := answer{question: q}, memory.SearchOptions{Limit: q.limit, Mask: f.mask}
	if q.scope == conversations {
		archive, err := f.archive()
		if err == nil {
			a.total, a.unread = archive.Len(), archive.Unread
			a.results, err = archive.Search(ctx, q.query, opts)
		}
		return a, err
	}
	hits, err := ix.Search(ctx, q.query, opts)
	for _, hit := range hits {
		a.results = append(a.results, result{Hit: hit})
	}
	a.total = len(ix.Pages())
	if start, ok := strings.CutPrefix(q.query[strings.LastIndexByte(q.query, ' ')+1:], "tag:"); ok && len(hits) == 0 {
		start = memory.Fold(strings.TrimLeft(start, "#"))
		a.tags = slices.DeleteFunc(ix.Tags(), func(tag memory.Tag) bool { return !strings.HasPrefix(memory.Fold(tag.Name), start) })
	}
	return a, err
}
