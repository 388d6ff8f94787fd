package browse

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"clawa/home"
	"clawa/memory"
	"clawa/memory/plain"
	"clawa/tui/dialog"
	"clawa/tui/screen"
)

// A trail is the places that links were followed from, oldest first. As a
// message it hands them to the other screen, so that the way back crosses over.
type trail []subject

func (s *Screen) trailToHere() trail {
	if !s.panes.InDetail || !s.shown.readable() {
		return s.trail
	}
	return append(slices.Clip(s.trail), subject{kind: s.shown.kind, path: s.shown.path, line: s.line()})
}

// travel goes to a file or a conversation on whichever screen has it.
func (s *Screen) travel(to subject, behind trail) tea.Cmd {
	var cmd tea.Cmd
	if to.kind == chatSubject {
		cmd = s.env.Show(screen.Memory, screen.OpenConversation{File: to.path})
	} else {
		cmd = s.env.Open(screen.Open{Path: to.path, Line: to.line})
	}
	return tea.Batch(cmd, s.env.Show(s.env.Showing, behind))
}

// goTo returns what a picker runs to go to a line of a file.
func (s *Screen) goTo(file string, line int) func() tea.Cmd {
	return func() tea.Cmd {
		s.panes.InDetail = s.subject.readable() // So that the trail leads back here.
		return s.travel(subject{kind: fileSubject, path: file, line: line}, s.trailToHere())
	}
}

func (s *Screen) back() tea.Cmd {
	last := len(s.trail) - 1
	return s.travel(s.trail[last], s.trail[:last])
}

// follow goes where the selected link leads.
func (s *Screen) follow() tea.Cmd {
	link, ok := s.page.Link()
	switch {
	case !ok:
		return nil
	case link.External:
		s.env.Say("Copied " + s.shown.scanner.Screen(link.Target))
		return tea.SetClipboard(link.Target)
	}
	from, index := s.shown.canonical, indexed(s.env)
	if s.shown.kind == chatSubject {
		from = s.env.Home.Clawa.Path(home.Instructions) // The agent writes paths from its own folder.
	}
	return screen.Go(func() (places []memory.Place, _ error) {
		for _, file := range index().Resolve(from, link) {
			at := memory.Place{Path: file}
			if page := index().Page(file); page != nil && link.Anchor != "" {
				at.Line = page.Locate(link.Anchor)
			}
			places = append(places, at)
		}
		return places, nil
	}, func(places []memory.Place, _ error) tea.Cmd { return s.arrive(from, link, places) })
}

func (s *Screen) arrive(from string, link memory.Link, places []memory.Place) tea.Cmd {
	name := s.shown.scanner.Screen(link.Target)
	if len(places) == 0 {
		return s.offerPage(from, link, name)
	}
	if len(places) > 1 {
		items := make([]dialog.Item, len(places))
		for i, at := range places {
			items[i] = dialog.Item{Label: at.Path, Run: s.goTo(at.Path, at.Line)}
		}
		return s.env.Ask(dialog.NewPicker("Which “"+plain.Line(name)+"”?", items))
	}
	at := places[0]
	if n := s.shelf.tree.nodes[at.Path]; n != nil && n.branch() {
		s.trail, s.panes.InDetail = s.trailToHere(), false
		s.shelf.tree.reveal(n.key)
		s.shelf.tree.setOpen(n, true)
		return s.showSelected()
	}
	if !filepath.IsLocal(at.Path) {
		return s.env.Fail(fmt.Errorf("%s is outside the home", name))
	}
	if link.Anchor != "" && at.Line == 0 {
		s.env.Fail(fmt.Errorf("%s has no heading “%s”", at.Path, s.shown.scanner.Screen(link.Anchor)))
	}
	return s.goTo(at.Path, at.Line)()
}

// offerPage offers to create the page that a broken link asks for.
func (s *Screen) offerPage(from string, link memory.Link, name string) tea.Cmd {
	file := path.Join(path.Dir(from), name)
	if strings.HasPrefix(name, "/") || link.Wiki && !strings.HasPrefix(name, ".") && (strings.Contains(name, "/") || !home.InVault(from)) {
		file = path.Join(s.env.Home.Vault, strings.TrimPrefix(name, s.env.Home.Vault+"/"))
	}
	if !home.InVault(file) || link.Embed {
		return s.env.Fail(fmt.Errorf("%s does not exist", name))
	}
	return s.askNew("“"+plain.Line(name)+"” does not exist yet. Create it?", file)
}

// countBacklinks keeps the count on the page's edge current.
func (s *Screen) countBacklinks() tea.Cmd {
	ix, file := s.env.Index, s.shown.canonical
	if ix == nil || file == "" {
		return nil
	}
	return screen.Latest(&s.counting, func() (int, error) { return len(ix.Backlinks(file)), nil }, func(n int, _ error) tea.Cmd {
		if file == s.shown.canonical {
			s.backlinks = n
		}
		return nil
	})
}
