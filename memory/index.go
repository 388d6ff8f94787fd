package memory

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"clawa/memory/parallel"
)

// Index is a set of pages that can be searched and whose links can be
// followed. It is safe for concurrent use. Building one parses nothing, and
// changing a page costs only that page.
type Index struct {
	// Exists, if set before first use, says whether a path that the index does
	// not hold is a file or folder all the same, so that a link to it is sound.
	Exists func(path string) bool

	vault     string
	preparing sync.Mutex

	mu     sync.RWMutex
	pages  map[string]*Page
	others map[string]bool
	sorted []*Page // nil when stale; never changed once made
	names  *names  // likewise
}

// NewIndex indexes texts by path. The vault is the folder that holds index.md,
// and from which wiki links and links that start with "/" are read.
func NewIndex(vault string, texts map[string]string) *Index {
	ix := &Index{vault: vault, pages: make(map[string]*Page, len(texts)), others: map[string]bool{}}
	for path, text := range texts {
		ix.pages[path] = Parse(path, text)
	}
	return ix
}

// Put adds a page or replaces its text.
func (ix *Index) Put(path, text string) {
	ix.mu.Lock()
	defer ix.mu.Unlock()
	old, page := ix.pages[path], Parse(path, text)
	if old != nil && old.Text == text {
		return // and keep what was parsed
	}
	ix.pages[path], ix.sorted = page, nil
	if old == nil || !slices.Equal(old.front().aliases, page.front().aliases) {
		ix.names = nil
	}
}

// Attach adds a file that links may lead to but that has no text to index, such as an image.
func (ix *Index) Attach(path string) {
	ix.mu.Lock()
	defer ix.mu.Unlock()
	if !ix.others[path] {
		ix.others[path], ix.names = true, nil
	}
}

// Remove takes out a page or an attachment.
func (ix *Index) Remove(path string) {
	ix.mu.Lock()
	defer ix.mu.Unlock()
	if ix.pages[path] != nil || ix.others[path] {
		delete(ix.pages, path)
		delete(ix.others, path)
		ix.sorted, ix.names = nil, nil
	}
}

// Page returns the page at exactly this path, or nil.
func (ix *Index) Page(path string) *Page {
	ix.mu.RLock()
	defer ix.mu.RUnlock()
	return ix.pages[path]
}

// Pages lists the pages by path. The slice is shared and must not be changed.
func (ix *Index) Pages() []*Page {
	ix.mu.Lock()
	defer ix.mu.Unlock()
	return ix.sort()
}

func (ix *Index) sort() []*Page {
	if ix.sorted == nil {
		ix.sorted = slices.SortedFunc(maps.Values(ix.pages), byPath)
	}
	return ix.sorted
}

// Paths lists the pages' paths in order.
func (ix *Index) Paths() []string {
	pages := ix.Pages()
	paths := make([]string, len(pages))
	for i, page := range pages {
		paths[i] = page.Path
	}
	return paths
}

// Attachments lists the paths given to Attach, in order.
func (ix *Index) Attachments() []string {
	ix.mu.RLock()
	defer ix.mu.RUnlock()
	return ix.attachments()
}

func (ix *Index) attachments() []string { return slices.Sorted(maps.Keys(ix.others)) }

// Tag is a tag and the pages that carry it.
type Tag struct {
	Name  string
	Paths []string
}

// Tags lists every tag, the most used first.
func (ix *Index) Tags() []Tag {
	pages := ix.Pages()
	parallel.Each(len(pages), func(i int) { pages[i].Tags() })
	paths := map[string][]string{}
	for _, page := range pages {
		for _, tag := range page.Tags() {
			paths[tag] = append(paths[tag], page.Path)
		}
	}
	tags := make([]Tag, 0, len(paths))
	for name := range paths {
		tags = append(tags, Tag{name, paths[name]})
	}
	slices.SortFunc(tags, func(a, b Tag) int {
		return cmp.Or(len(b.Paths)-len(a.Paths), cmp.Compare(a.Name, b.Name))
	})
	return tags
}

func byPath(a, b *Page) int { return cmp.Compare(a.Path, b.Path) }

// gather is for work that yields a list per page, joined in the pages' order.
func gather[T any](pages []*Page, do func(*Page) []T) []T {
	lists := make([][]T, len(pages))
	parallel.Each(len(pages), func(i int) { lists[i] = do(pages[i]) })
	return slices.Concat(lists...)
}
