package tools

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"time"

	"clawa/memory"
)

// searchChat is clawa_history's search of one chat and, at T1, of every Clawa's notes on it.
func (r *request) searchChat(ctx context.Context, a historyArguments, limit int) (object, error) {
	c, err := r.chosen(a)
	if err != nil {
		return nil, err
	}
	items, err := r.searchItems(ctx, c, a, limit)
	answer := object{"items": items}
	if err != nil || a.Room != "" {
		return answer, err
	}
	if s, refused := r.enter("notes", c.ID); refused == nil {
		answer["notes"], err = r.searchFiles(ctx, s, s.dir+"/", memoryArguments{Query: a.Query, MaxFiles: limit})
	}
	return answer, err
}

// searchAll is its search of the vault, its revisions and every chat. Chats are
// opened one at a time, newest first, and only until there are enough items.
func (r *request) searchAll(ctx context.Context, a historyArguments, limit int) (object, error) {
	answer := object{}
	chats, err := r.chats(a)
	if err == nil && a.Room == "" {
		s, _ := r.enter("memory", "")
		if answer["memory"], err = r.searchFiles(ctx, s, s.dir+"/", memoryArguments{Query: a.Query, MaxFiles: limit}); err == nil {
			answer["revisions"], err = r.revisions(ctx, "", strings.Trim(a.Query, `"`), limit)
		}
	}
	if err != nil {
		return nil, err
	}
	found := []item{}
	for _, c := range chats {
		if len(found) == limit {
			break
		}
		if end, ok := ctx.Deadline(); ok && time.Until(end) < deadline/4 {
			answer["note"] = "there was no time for chat " + c.ID + " and older ones; search them by chat_id"
			break
		}
		items, _ := r.searchItems(ctx, c, a, limit-len(found)) // one damaged chat must not fail the search
		found = append(found, items...)
	}
	answer["items"] = found
	return answer, ctx.Err()
}

func (r *request) searchHistory(ctx context.Context, a historyArguments) (object, error) {
	switch limit := bounded(a.Limit, 10, 50); {
	case strings.TrimSpace(a.Query) == "":
		return nil, errors.New("search needs a query")
	case a.Scope == "memory":
		return r.searchAll(ctx, a, limit)
	default:
		return r.searchChat(ctx, a, limit)
	}
}

// searchItems ranks a chat's messages as pages without names, and keeps the best line of each.
func (r *request) searchItems(ctx context.Context, c chat, a historyArguments, limit int) ([]item, error) {
	items, err := r.items(c, a)
	if err != nil {
		return nil, err
	}
	texts, byPath := map[string]string{}, map[string]item{}
	for n, i := range items {
		// Its own searches, which hold the very words, would crowd out the rest.
		if i.Tool != "clawa_history" && !strings.HasPrefix(i.Text, "clawa_history ") {
			name := strconv.Itoa(n) + "/"
			texts[name], byPath[name] = i.Text, i
		}
	}
	hits, err := memory.NewIndex("", texts).Search(ctx, a.Query, memory.SearchOptions{
		Limit: limit, Mask: func(page *memory.Page) string { return r.shelf.Mask(page.Text) },
	})
	found := make([]item, len(hits))
	for n, hit := range hits {
		found[n] = byPath[hit.Path]
		found[n].Text = hit.Text
	}
	return found, err
}
