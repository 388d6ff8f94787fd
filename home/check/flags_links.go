package check

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"clawa/home"
	"clawa/memory"
	"clawa/memory/diff"
	"clawa/memory/plain"
	"clawa/memory/review"
)

// brokenLinks flags added links that lead nowhere, and the removal of a page or a
// heading that others link to.
func (f flagger) brokenLinks(c change) (flags []Flag) {
	if !memory.IsPage(c.Path) {
		return nil
	}
	after := memory.Parse(c.Path, c.AfterText)
	for _, link := range after.Links() {
		hunk, added := c.adding(link.Line)
		if !added || link.External || strings.Contains(c.BeforeText, c.AfterText[link.Start:link.End]) {
			continue
		}
		if !f.leads(c.Path, link) {
			flags = append(flags, Flag{hunk, FlagBreaksLink, "links to " + target(link) + ", which does not exist"})
		}
	}
	return append(flags, f.orphanedLinks(c, after)...)
}

func (f flagger) orphanedLinks(c change, after *memory.Page) (flags []Flag) {
	if c.removed() {
		if n := len(f.backlinks(c.Path)); n > 0 {
			return c.each(FlagBreaksLink, "breaks "+plain.Count(n, "link")+" to this page")
		}
		return nil
	}
	before := memory.Parse(c.Path, c.BeforeText)
	if !slices.ContainsFunc(before.Headings(), func(h memory.Heading) bool { return after.Locate(h.Text) == 0 }) {
		return nil
	}
	for _, m := range f.backlinks(c.Path) {
		line := before.Locate(m.Link.Anchor)
		if m.Link.Anchor == "" || line == 0 || after.Locate(m.Link.Anchor) > 0 {
			continue
		}
		for i, h := range c.Hunks {
			if h.OldStart < line && line <= h.OldEnd() {
				flags = append(flags, Flag{i, FlagBreaksLink, fmt.Sprintf("removes the heading that %s:%d links to", m.Path, m.Link.Line)})
			}
		}
	}
	return flags
}

// repeats flags, for each item, the added lines that already stand elsewhere. All
// items are looked up together, because a lookup passes over every page.
func (f flagger) repeats(items []review.Item) [][]Flag {
	flags := make([][]Flag, len(items))
	var added []*memory.Page
	for i := range items {
		c := change{&items[i]}
		if kind := f.h.Kind(c.Path); kind != home.KindDocument && kind != home.KindPage {
			continue
		}
		if lines, _ := diff.Count(c.Hunks); lines > 0 {
			fresh, old := splitLines(c.AfterText, func(line int) bool { _, ok := c.adding(line); return ok })
			// An item's number stands for its path, which another item may share.
			page := memory.Parse(strconv.Itoa(i), fresh)
			added = append(added, page)
			for _, r := range memory.NewIndex(f.h.Vault, map[string]string{c.Path: old}).Repeats(page) {
				flags[i] = append(flags[i], c.repeating(r.Line, r.Others[0]))
			}
		}
	}
	if len(added) == 0 {
		return flags
	}
	for _, ix := range []*memory.Index{f.queued, f.near()} {
		for _, r := range ix.Repeats(added...) {
			i, _ := strconv.Atoi(r.Path)
			c := change{&items[i]}
			for _, other := range r.Others {
				// Of a file that waits in the queue, what counts is how it would end up.
				current := ix == f.queued || f.queued.Page(other.Path) == nil
				if current && other.Path != c.Path && rivals(f.h, c.Path, other.Path) {
					flags[i] = append(flags[i], c.repeating(r.Line, other))
					break
				}
			}
		}
	}
	return flags
}

func (c change) repeating(line int, other memory.Place) Flag {
	hunk, _ := c.adding(line)
	return Flag{hunk, FlagRepeatsFact, fmt.Sprintf("repeats what %s:%d says", other.Path, other.Line)}
}
