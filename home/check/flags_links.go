package check

import (
	"fmt"
	"slices"

	"clawa/memory"
	"clawa/memory/diff"
	"clawa/memory/plain"
)

// brokenLinks flags added links that lead nowhere, and the removal of a page or a
// heading that others link to.
func (f flagger) brokenLinks(c change) (flags []Flag) {
	for _, link := range c.newLinks {
		if hunk, _ := c.adding(link.Line); !f.leads(c.Path, link) {
			flags = append(flags, Flag{hunk, FlagBreaksLink, "links to " + target(link) + ", which does not exist"})
		}
	}
	return append(flags, f.orphanedLinks(c)...)
}

func (f flagger) orphanedLinks(c change) (flags []Flag) {
	if c.removed() && memory.IsPage(c.Path) {
		if n := len(f.backlinks(c.Path)); n > 0 {
			return c.each(FlagBreaksLink, "breaks "+plain.Count(n, "link")+" to this page")
		}
		return nil
	}
	if !c.losesHeading {
		return nil
	}
	before, after := memory.Parse(c.Path, c.BeforeText), memory.Parse(c.Path, c.AfterText)
	for _, m := range f.backlinks(c.Path) {
		line := before.Locate(m.Link.Anchor)
		if m.Link.Anchor == "" || line == 0 || after.Locate(m.Link.Anchor) > 0 {
			continue
		}
		i, _ := slices.BinarySearchFunc(c.Hunks, line, func(h diff.Hunk, line int) int { return h.OldEnd() - line })
		if i < len(c.Hunks) && c.Hunks[i].OldStart < line {
			flags = append(flags, Flag{i, FlagBreaksLink, fmt.Sprintf("removes the heading that %s:%d links to", m.Path, m.Link.Line)})
		}
	}
	return flags
}

// repeats flags, for each item, the added lines that already stand elsewhere. All
// items are looked up together, because a lookup passes over every page.
func (f flagger) repeats(changes []change) [][]Flag {
	flags := make([][]Flag, len(changes))
	var added []*memory.Page
	places := map[string]int{}
	for i, c := range changes {
		if c.addedLines != nil {
			added, places[c.addedLines.Path] = append(added, c.addedLines), i
		}
	}
	if len(added) == 0 {
		return flags
	}
	for _, ix := range []*memory.Index{f.queued, f.near()} {
		for _, r := range ix.Repeats(added...) {
			i := places[r.Path]
			c := changes[i]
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
