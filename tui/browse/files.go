package browse

import (
	"errors"
	"fmt"
	"path"
	"strings"

	tea "charm.land/bubbletea/v2"

	"clawa/home"
	"clawa/home/draft"
	"clawa/home/vault"
	"clawa/memory"
	"clawa/memory/plain"
	"clawa/tui/dialog"
	"clawa/tui/screen"
	"clawa/tui/theme"
	"clawa/tui/ui"
)

// mostMentions is how many links a question lists.
const mostMentions = 6

// newPage asks the Memory screen to create a page and edit it.
type newPage string

// askPath asks for a path in the vault. When what was typed will not do, its
// caller asks again with refusal as the body.
func askPath(env *screen.Env, title, body, value string, use func(string) tea.Cmd) tea.Cmd {
	return env.Ask(&dialog.Input{Title: title, Body: body, Value: value, Submit: func(text string) (tea.Cmd, error) {
		if text == "" {
			return nil, errors.New("type a name")
		}
		if !home.InVault(text) {
			text = env.Home.Vault + "/" + text
		}
		return use(text), nil
	}})
}

func refusal(t *theme.Theme, err error) string {
	return ui.Error(t, plain.Line(err.Error()))
}

// confirmPlan runs apply, first asking if the plan takes a line to a new room or leaves a link unsound.
func confirmPlan(env *screen.Env, plan *vault.Plan, title, yes string, apply func() tea.Cmd) tea.Cmd {
	var concerns []string
	if plan.Widened.Any() {
		concerns = append(concerns, widening(env.Theme, plan.Widened))
	}
	if len(plan.Unsure) > 0 {
		concerns = append(concerns, mentions(env.Theme, plan.Unsure, "may mean another page too, and would be left alone:"))
	}
	if len(concerns) == 0 {
		return apply()
	}
	return env.Ask(dialog.Confirm(title, strings.Join(concerns, "\n\n"), yes, apply))
}

func widening(t *theme.Theme, w fmt.Stringer) string {
	return ui.Warning(t, "More people would see this: ") + plain.Line(w.String()) + "."
}

func mentions(t *theme.Theme, links []memory.Mention, fate string) string {
	lines := []string{plain.Count(len(links), "link") + " " + fate}
	for _, m := range links[:min(len(links), mostMentions)] {
		lines = append(lines, t.Muted.Render(fmt.Sprintf("  %s:%d", plain.Line(m.Path), m.Link.Line)))
	}
	if len(links) > mostMentions {
		lines = append(lines, t.Muted.Render("  and "+plain.Number(len(links)-mostMentions)+" more"))
	}
	return strings.Join(lines, "\n")
}

// askNewHere asks for a page in the folder that the cursor is in.
func (s *Screen) askNewHere() tea.Cmd {
	dir := s.subject.path
	if s.subject.kind == fileSubject {
		dir = path.Dir(dir)
	}
	if !home.InVault(dir) {
		dir = s.env.Home.Vault
	}
	return s.askNew("Folders are made as needed, and “.md” is added.", dir+"/")
}

func (s *Screen) askNew(body, value string) tea.Cmd {
	return askPath(s.env, "New page", body, value, func(file string) tea.Cmd { return s.env.Show(screen.Memory, newPage(file)) })
}

func (s *Screen) create(file string) tea.Cmd {
	return s.Leave(func() tea.Cmd {
		s.hold()
		h, index := s.env.Home, indexed(s.env)
		var plan *vault.Plan
		var refused error
		return s.env.Do("Creating "+file, func() (string, error) {
			if plan, refused = vault.Create(h, index(), file); refused == nil {
				refused = plan.Apply()
			}
			return "", nil
		}, func() tea.Cmd {
			if refused != nil {
				s.held = nil
				return s.askNew(refusal(s.env.Theme, refused), file)
			}
			const underTitle = 3
			return s.open(screen.Open{Path: plan.Path, Line: underTitle, Edit: true})
		})
	})
}

func (s *Screen) askRename() tea.Cmd {
	return s.askMove(s.subject, "Every link to it and from it is repaired.", strings.TrimSuffix(s.subject.path, ".md"))
}

func (s *Screen) askMove(from subject, body, value string) tea.Cmd {
	return askPath(s.env, "Rename or move", body, value, func(to string) tea.Cmd {
		h, index := s.env.Home, indexed(s.env)
		return screen.Go(func() (*vault.Plan, error) { return vault.Move(h, index(), from.path, to) }, func(plan *vault.Plan, err error) tea.Cmd {
			if err != nil {
				return s.askMove(from, refusal(s.env.Theme, err), to)
			}
			done := "Moved to " + plan.Path
			if plan.Links > 0 {
				done += ", and repaired " + plain.Count(plan.Links, "link")
			}
			return confirmPlan(s.env, plan, "Move to "+plain.Line(plan.Path)+"?", "Move it", func() tea.Cmd {
				return s.env.Do("Moving", func() (string, error) { return done, plan.Apply() }, func() tea.Cmd { return s.moved(from, plan.Path) })
			})
		})
	})
}

// moved keeps the cursor on a page or folder under its new name.
func (s *Screen) moved(sub subject, to string) tea.Cmd {
	if s.edit != nil || s.held != nil {
		return nil
	}
	sub.path, sub.key, sub.line, sub.finding = to, to, s.line(), home.Finding{}
	s.shelf = s.shelves[pages]
	if s.shelf.tree.reveal(to) && !s.panes.InDetail {
		return s.showSelected()
	}
	return tea.Batch(s.fill(), s.show(sub))
}

func (s *Screen) askDelete() tea.Cmd {
	h, index, sub := s.env.Home, indexed(s.env), s.subject
	return dialog.Later(s.env, "Looking for links", func() (*vault.Plan, error) { return vault.Delete(h, index(), sub.path) }, func(plan *vault.Plan) tea.Cmd {
		t := s.env.Theme
		body := "Delete " + t.Bold.Render(plain.Line(sub.path))
		if sub.kind == groupSubject {
			body += " and everything in it"
		}
		if body += "? Undo brings it back."; len(plan.Unsure) > 0 {
			body += "\n\n" + mentions(t, plan.Unsure, "would break:")
		}
		return s.env.Ask(dialog.Confirm("Delete", body, "Delete it", func() tea.Cmd {
			return tea.Batch(s.focus(false), s.env.Do("Deleting", func() (string, error) { return "Deleted " + sub.path + "; u brings it back", plan.Apply() }, nil))
		}))
	})
}

// askDiscard removes a copy of unsaved text. The watcher does not follow those.
func (s *Screen) askDiscard() tea.Cmd {
	name := s.env.Home.Store.Abs(s.subject.path)
	return s.env.Ask(dialog.Confirm("Discard", "Discard this copy? That cannot be undone.", "Discard it", func() tea.Cmd {
		return s.env.Do("Discarding", func() (string, error) { return "Discarded", draft.Discard(name) }, func() tea.Cmd {
			s.shelf.stale = true
			return tea.Batch(s.focus(false), s.fill())
		})
	}))
}
