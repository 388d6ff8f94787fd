package check

import (
	"fmt"
	"slices"

	"clawa/home"
	"clawa/memory"
	"clawa/memory/diff"
	"clawa/memory/parallel"
	"clawa/memory/review"
	"clawa/memory/scan"
	"clawa/memory/store"
)

// An edition names an item of the queue in one state.
type edition struct {
	path          string
	proposal      int64
	before, after store.Version
}

// traits are what an item's two texts say, whatever the rest of the home does.
type traits struct {
	own          []Flag
	matches      []scan.Match // dismissed ones included
	newLinks     []memory.Link
	losesHeading bool
	addedLines   *memory.Page // nil if they can state no fact
}

// study pairs each item with its traits, and forgets the items that have gone.
func (r *Flagger) study(h *home.Home, items []review.Item) []change {
	changes, editions := make([]change, len(items)), make([]edition, len(items))
	parallel.Each(len(items), func(i int) {
		it := &items[i]
		editions[i] = edition{it.Path, it.ProposalID(), it.Before.Version, it.After.Version}
		if changes[i] = (change{it, r.known[editions[i]]}); changes[i].traits == nil {
			changes[i].traits = traitsOf(h, change{Item: it})
		}
	})
	r.known = make(map[edition]*traits, len(items))
	texts := make(map[string]string, len(items))
	for i, c := range changes {
		r.known[editions[i]], texts[c.Path] = c.traits, c.AfterText
	}
	if r.queued == nil || r.vault != h.Vault {
		r.queued, r.vault = memory.NewIndex(h.Vault, nil), h.Vault
	}
	for _, path := range r.queued.Paths() {
		if _, waits := texts[path]; !waits {
			r.queued.Remove(path)
		}
	}
	for path, text := range texts {
		r.queued.Put(path, text)
	}
	return changes
}

func traitsOf(h *home.Home, c change) *traits {
	t := &traits{own: slices.Concat(removals(c), placeholders(c), debris(c)), matches: new(scan.Scanner).Find(c.AfterText)}
	adds := func(line int) bool { _, ok := c.adding(line); return ok }
	if memory.IsPage(c.Path) {
		before, after := memory.Parse(c.Path, c.BeforeText), memory.Parse(c.Path, c.AfterText)
		t.losesHeading = slices.ContainsFunc(before.Headings(), func(h memory.Heading) bool { return after.Locate(h.Text) == 0 })
		t.newLinks = newLinks(before, after, adds)
	}
	added, _ := diff.Count(c.Hunks)
	if kind := h.Kind(c.Path); added > 0 && (kind == home.KindDocument || kind == home.KindPage) {
		fresh, old := splitLines(c.AfterText, adds)
		// Named apart from its file, and from another item on that file.
		t.addedLines = memory.Parse(fmt.Sprint(c.ProposalID(), ":", c.Path), fresh)
		for _, r := range memory.NewIndex(h.Vault, map[string]string{c.Path: old}).Repeats(t.addedLines) {
			t.own = append(t.own, c.repeating(r.Line, r.Others[0]))
		}
	}
	return t
}

// newLinks lists the links on added lines that the page did not have before.
func newLinks(before, after *memory.Page, adds func(line int) bool) []memory.Link {
	links := slices.DeleteFunc(slices.Clone(after.Links()), func(l memory.Link) bool { return l.External || !adds(l.Line) })
	if len(links) == 0 {
		return nil
	}
	had := map[string]bool{}
	for _, l := range before.Links() {
		had[before.Text[l.Start:l.End]] = true
	}
	return slices.DeleteFunc(links, func(l memory.Link) bool { return had[after.Text[l.Start:l.End]] })
}
