package review

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"clawa/home/desk"
	"clawa/memory/plain"
	"clawa/memory/review"
	"clawa/tui/action"
	"clawa/tui/dialog"
	"clawa/tui/screen"
)

// history lists the kept versions of one file, with what each changed beside it.
type history struct {
	panes
	path  string
	close func() tea.Cmd

	past             *desk.Past       // Nil until it is loaded.
	base             *review.Revision // What to compare with; nil for the version before.
	from, to         review.Revision  // The sides of the diff that is shown.
	listJob, diffJob screen.Job
}

// PickHistory asks which file's kept versions to show, deleted files included.
func PickHistory(env *screen.Env) tea.Cmd {
	h := env.Home
	return dialog.Later(env, "Reading the history", func() ([]string, error) { return desk.Changed(h) }, func(paths []string) tea.Cmd {
		if len(paths) == 0 {
			return env.Say("No file has changed since clawa first saw this home")
		}
		items := make([]dialog.Item, len(paths))
		for i, path := range paths {
			items[i] = dialog.Item{Label: path, Run: func() tea.Cmd {
				return env.Show(screen.Review, pickedHistory{path})
			}}
		}
		return env.Ask(dialog.NewPicker("History of", items))
	})
}

// pickedHistory is screen.OpenHistory with no file to go back to.
type pickedHistory struct{ path string }

// openHistory shows a file's versions until escape, and then runs back.
func (s *Screen) openHistory(path string, back func() tea.Cmd) tea.Cmd {
	s.history = &history{env: s.env, path: path, close: func() tea.Cmd {
		s.history = nil
		return back()
	}}
	s.paths = append(s.paths, path)
	return s.load()
}

func (p *history) load() tea.Cmd {
	h := p.env.Home
	return screen.Latest(&p.listJob, func() (*desk.Past, error) { return desk.History(h, p.path) }, func(past *desk.Past, err error) tea.Cmd {
		if err != nil {
			return tea.Batch(p.env.Fail(err), p.close())
		}
		was, ok := p.revision()
		p.past = past
		p.list.SetCount(len(past.Revisions))
		if ok {
			p.list.Select(slices.Index(past.Revisions, was))
		}
		return p.compare()
	})
}

// revision returns the version under the cursor.
func (p *history) revision() (r review.Revision, ok bool) {
	if i, ok := p.list.Cursor(); ok {
		return p.past.Revisions[i], true
	}
	return r, false
}

func (p *history) input(msg tea.Msg) tea.Cmd {
	if p.move(msg) {
		return p.compare()
	}
	return nil
}

// compare loads the diff that leads to the version under the cursor.
func (p *history) compare() tea.Cmd {
	to, ok := p.revision()
	if !ok {
		return nil
	}
	var from review.Revision
	if i, _ := p.list.Cursor(); p.base != nil {
		from = *p.base
	} else if i+1 < len(p.past.Revisions) {
		from = p.past.Revisions[i+1]
	}
	h, past := p.env.Home, p.past
	return screen.Latest(&p.diffJob, func() (*entry, error) {
		it, err := past.Between(from, to)
		return newEntry(it, h.Scanner()), err
	}, func(e *entry, err error) tea.Cmd {
		if err != nil {
			p.show(nil, 0)
		} else if p.shown == nil || from != p.from || to != p.to {
			p.from, p.to = from, to
			p.show(e, 0)
		}
		return p.env.Fail(err)
	})
}

func (p *history) mark() tea.Cmd {
	if r, _ := p.revision(); p.base == nil || *p.base != r {
		p.base = &r
		p.env.Say("Marked: move to another version to compare the two")
	} else {
		p.base = nil
	}
	return p.compare()
}

// restore says what putting a version back would do, and asks.
func (p *history) restore() tea.Cmd {
	env, past, index := p.env, p.past, p.env.Index
	to, _ := p.revision()
	return dialog.Later(env, "Comparing", func() (desk.Item, error) { return past.Restoring(to, index) }, func(it desk.Item) tea.Cmd {
		name := plain.Line(p.path)
		body := name + " goes back to the version of " + when(to) + ": " + counts(env.Theme, it)
		if len(it.Flags) > 0 {
			body += "\n\n" + warnings(env.Theme, it)
		}
		return env.Ask(dialog.Confirm("Restore this version?", body, "Restore it", func() tea.Cmd {
			return env.Do("Restoring", func() (string, error) { return "Restored " + name + " · u undoes it", past.Restore(to) }, nil)
		}))
	})
}

func (p *history) actions(idle bool) []action.Group {
	r, ok := p.revision()
	none := action.Unless(ok, "No version is kept")
	same, markHint := none, "compare with this"
	if ok && r.Version == p.past.Current.Version {
		same = "The file already is this version"
	}
	if p.base != nil && *p.base == r {
		markHint = "unmark"
	}
	groups := p.crossing("History", idle)
	groups[0].Actions = append(groups[0].Actions, action.Action{Keys: action.Keys("esc", "left", "h", "H"), Hint: "back", Title: "Leave the history", Run: p.close})
	return p.layout().Crossing(p.env.Size, []action.Group{{Name: "History", Idle: idle, Actions: append([]action.Action{
		{Keys: action.Keys("r"), Hint: "restore", Title: "Restore this version", Off: same, Run: p.restore},
		{Keys: action.Keys("space"), Hint: markHint, Title: "Mark this version, to compare the others with it", Off: none, Run: p.mark},
	}, p.looking()...)}}, groups, nil)
}
