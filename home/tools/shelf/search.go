package shelf

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"

	"clawa/home/bridge/tool"
	"clawa/memory"
	"clawa/memory/store"
)

// List returns the paths that start with prefix, in order and in any letter case.
func (s *Shelf) List(prefix string) []string {
	prefix = memory.Fold(prefix)
	return slices.DeleteFunc(slices.Clone(s.Files.Paths()), func(path string) bool { return !strings.HasPrefix(memory.Fold(path), prefix) })
}

// Found is a file that a search found.
type Found struct {
	Path    string  `json:"path"`
	Title   string  `json:"title"`
	Matches []Match `json:"matches"` // the best one first
}

// Match is a line of it.
type Match struct {
	Line int    `json:"line"`
	Text string `json:"text"`
}

// Search runs a query over the files whose paths start with prefix, best first.
func (s *Shelf) Search(ctx context.Context, query, prefix string, opts memory.SearchOptions) ([]Found, error) {
	if strings.TrimSpace(query) == "" {
		return nil, errors.New("give a query: some words that the page would hold")
	}
	// Each hit is cut from a fresh read, so that Holds names the very version shown.
	var versions sync.Map
	opts.Mask = func(page *memory.Page) string {
		text, version, _ := s.masked(page.Path) // a file that has gone is empty, and so no hit
		versions.Store(page.Path, version)
		return text
	}
	hits, err := memory.Search(ctx, s.List(prefix), s.Files.Text, query, opts)
	found, size := []Found{}, 0
	for _, hit := range hits {
		version, _ := versions.Load(hit.Path)
		if version == store.Absent || size > ResultBytes {
			continue
		}
		file := Found{Path: hit.Path, Title: strings.ToValidUTF8(hit.Title[:min(len(hit.Title), maxTitle)], "")}
		for _, snippet := range append([]memory.Snippet{hit.Snippet}, hit.More...) {
			file.Matches, size = append(file.Matches, Match{snippet.Line, snippet.Text}), size+len(snippet.Text)
		}
		found, size = append(found, file), size+len(file.Path)+len(file.Title)
		s.Holds = append(s.Holds, tool.File{Path: hit.Path, Version: string(version.(store.Version))})
	}
	return found, err
}

const maxTitle = 200
