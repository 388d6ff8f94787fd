package tools

import (
	"context"
	"errors"
	"slices"
	"strings"

	"clawa/home"
	"clawa/home/tools/shelf"
	"clawa/home/vault"
	"clawa/memory"
)

const (
	recallBest  = 3  // pages found by the query itself
	recallSteps = 2  // links followed from those
	recallNames = 40 // pages named once the budget is spent
	minRecalled = 300
)

type recalled struct {
	Path string `json:"path"`
	Note string `json:"note,omitempty"`
	Text string `json:"text"`
}

func useRecall(ctx context.Context, r *request) (any, error) {
	var a struct {
		Query    string
		MaxChars int `json:"max_chars"`
	}
	if err := r.decode(&a); err != nil {
		return nil, err
	}
	if !r.private() {
		return nil, errors.New("clawa_recall is not available in this room")
	}
	s, _ := r.enter("memory", "")
	best, err := r.bestPrivate(ctx, s, a.Query)
	if err != nil || len(best) == 0 {
		return "Private memory holds nothing on that.", err
	}

	near := slices.DeleteFunc(linked(r.home, best), func(file string) bool { return !home.InVault(file) })
	pages, unread := []recalled{}, []string{}
	left := max(minRecalled, bounded(a.MaxChars, 16_000, shelf.ResultBytes))
	for i, file := range near {
		// One long page must leave room for those after it.
		share := left / min(len(near)-i, recallBest)
		if left < minRecalled {
			unread = append(unread, file)
		} else if excerpt, err := r.shelf.ReadWithin(file, 0, 0, max(share, minRecalled)); err == nil {
			page := recalled{Path: file, Note: excerpt.Note, Text: excerpt.Text}
			if len(page.Text) > left {
				page.Text, page.Note = strings.ToValidUTF8(page.Text[:left], ""), "cut: read it with clawa_memory"
			}
			pages, left = append(pages, page), left-len(page.Text)
		}
	}
	return object{"pages": pages, "also_linked": unread[:min(len(unread), recallNames)]}, nil
}

// linked lists the pages within recallSteps links of some, nearest first. Links
// resolve by name, so it reads only the pages that it passes through, unless a
// wiki link matches no name and may be an alias of any page.
func linked(h *home.Home, from []string) []string {
	ix := memory.NewIndex(h.Vault, nil)
	files, _ := vault.Pages(h) // what cannot be read is not recalled
	for _, file := range files {
		ix.Put(file, "")
	}
	for step := range recallSteps {
		passed := ix.Near(step, from...)
		for _, file := range passed {
			text, _ := h.Store.Text(file)
			ix.Put(file, text)
		}
		for _, file := range passed {
			if slices.ContainsFunc(ix.Page(file).Links(), func(l memory.Link) bool { return l.Wiki && len(ix.Resolve(file, l)) == 0 }) {
				ix, _ = vault.Load(h)
				return ix.Near(recallSteps, from...)
			}
		}
	}
	return ix.Near(recallSteps, from...)
}

// bestPrivate prefers pages with every word, but a question has words that no page needs.
func (r *request) bestPrivate(ctx context.Context, s scope, query string) (paths []string, err error) {
	for _, anyWord := range []bool{false, true} {
		found, err := r.shelf.Search(ctx, query, s.full("private/"), memory.SearchOptions{Limit: recallBest, Any: anyWord})
		for _, file := range found {
			paths = append(paths, file.Path)
		}
		if r.shelf.Holds = nil; err != nil || paths != nil { // the snippets are not sent
			return paths, err
		}
	}
	return nil, nil
}
