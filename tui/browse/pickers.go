package browse

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"clawa/memory"
	"clawa/memory/plain"
	"clawa/tui/dialog"
	"clawa/tui/screen"
	"clawa/tui/search"
)

// pick offers the items that list finds in the background, or says that there is none.
func pick(env *screen.Env, title, none string, list func() []dialog.Item) tea.Cmd {
	return dialog.Later(env, "Looking", func() ([]dialog.Item, error) { return list(), nil }, func(items []dialog.Item) tea.Cmd {
		if len(items) == 0 {
			return env.Fail(errors.New(none))
		}
		return env.Ask(dialog.NewPicker(plain.Line(title), items))
	})
}

func (s *Screen) pickBacklink() tea.Cmd {
	file, index := s.shown.canonical, indexed(s.env)
	return pick(s.env, "Links to "+file, "nothing links to "+file, func() (items []dialog.Item) {
		for _, m := range index().Backlinks(file) {
			items = append(items, dialog.Item{Label: m.Path, Detail: fmt.Sprint("line ", m.Link.Line), Run: s.goTo(m.Path, m.Link.Line)})
		}
		return items
	})
}

func (s *Screen) pickHeading() tea.Cmd {
	c := s.shown
	return pick(s.env, "Outline", "this page has no headings", func() (items []dialog.Item) {
		for _, h := range memory.Headings(c.scanner.Screen(c.text.Text)) {
			items = append(items, dialog.Item{Label: strings.Repeat("  ", h.Level-1) + h.Text, Detail: fmt.Sprint("line ", h.Line), Run: func() tea.Cmd {
				return tea.Batch(s.focus(true), s.page.GoTo(h.Line, 1))
			}})
		}
		return items
	})
}

// pickTag offers this page's tags, then the others, and then the pages of the chosen one.
func (s *Screen) pickTag() tea.Cmd {
	file, index, scanner := s.shown.canonical, indexed(s.env), s.env.Home.Scanner
	return pick(s.env, "Tags", "no page has a tag; write #word, or tags: in its front matter", func() []dialog.Item {
		var own, others []dialog.Item
		screened := scanner().Screen
		for _, tag := range index().Tags() {
			item := dialog.Item{
				Label: "#" + screened(tag.Name), Detail: plain.Count(len(tag.Paths), "page"),
				Run: func() tea.Cmd { return search.OpenTag(s.env, tag.Name) },
			}
			if slices.Contains(tag.Paths, file) {
				item.Detail = "on this page · " + item.Detail
				own = append(own, item)
			} else {
				others = append(others, item)
			}
		}
		return append(own, others...)
	})
}
