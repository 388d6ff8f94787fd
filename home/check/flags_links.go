package check

import (
	"fmt"
	"slices"
	"strings"

	"clawa/home"
	"clawa/memory"
	"clawa/memory/plain"
)

// brokenLinks flags added links that lead nowhere, and the removal of a page or a
// heading that others link to.
func (f *Flagger) brokenLinks(c Change) (flags []Flag) {
	if !memory.IsPage(c.Path) {
		return nil
	}
	after := memory.Parse(c.Path, c.After)
	for _, link := range after.Links() {
		hunk, added := c.adding(link.Line)
		if !added || link.External || strings.Contains(c.Before, c.After[link.Start:link.End]) {
			continue
		}
		if len(f.index().Resolve(c.Path, link)) == 0 {
			flags = append(flags, Flag{hunk, FlagBreaksLink, "links to " + target(link) + ", which does not exist"})
		}
	}
	return append(flags, f.orphanedLinks(c, after)...)
}

func (f *Flagger) orphanedLinks(c Change, after *memory.Page) (flags []Flag) {
	if c.Removed {
		if n := len(f.index().Backlinks(c.Path)); n > 0 {
			return c.each(FlagBreaksLink, "breaks "+plain.Count(n, "link")+" to this page")
		}
		return nil
	}
	before := memory.Parse(c.Path, c.Before)
	if !slices.ContainsFunc(before.Headings(), func(h memory.Heading) bool { return after.Locate(h.Text) == 0 }) {
		return nil
	}
	for _, m := range f.index().Backlinks(c.Path) {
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

// repeats flags added lines that another document or page already states.
func (f *Flagger) repeats(c Change) (flags []Flag) {
	if kind := f.h.Kind(c.Path); kind != home.KindDocument && kind != home.KindPage {
		return nil
	}
	for _, r := range f.index().Repeats(memory.Parse(c.Path, c.After)) {
		hunk, added := c.adding(r.Line)
		i := slices.IndexFunc(r.Others, func(other memory.Place) bool { return rivals(f.h, c.Path, other.Path) })
		if added && i >= 0 {
			flags = append(flags, Flag{hunk, FlagRepeatsFact, fmt.Sprintf("repeats what %s:%d says", r.Others[i].Path, r.Others[i].Line)})
		}
	}
	return flags
}
