package browse

import (
	"fmt"
	"path"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"clawa/home"
	"clawa/home/draft"
	"clawa/home/setup"
	"clawa/home/trust"
	"clawa/memory"
	"clawa/memory/plain"
	"clawa/memory/store"
	"clawa/tui/action"
	"clawa/tui/dialog"
	"clawa/tui/editor"
	"clawa/tui/source"
)

// mostCompletions is more than the editor shows.
const mostCompletions = 10

// An edit is a file in the built-in editor.
type edit struct {
	editor *editor.Model
	base   draft.Base
	opened string // The text that needs no saving: base's, or a missing file's template.
	like   []byte // The encoding to save in.
	meter  *draft.Meter

	saving   bool
	next     func() tea.Cmd // Asked for during the save.
	overtook bool           // The file has changed under unsaved text.
}

func (e *edit) unsaved() bool { return e.editor.Text() != e.opened }

func (e *edit) rebase(base draft.Base) {
	e.base, e.opened, e.like, e.overtook = base, base.Text, base.Data, false
}

// hold keeps what is typed until the editor is there, so that no letter runs a command.
func (s *Screen) hold() {
	if s.held == nil {
		s.held = new([]tea.Msg)
	}
}

func (s *Screen) startEditing() tea.Cmd {
	s.hold()
	return s.once(func() tea.Cmd {
		var held []tea.Msg
		if s.held != nil {
			held, s.held = *s.held, nil
		}
		if c := s.shown; c.err != nil && c.draft.Exists() {
			return s.env.Fail(fmt.Errorf("%w; saving it here would lose bytes, so press E to mend it in your own editor", c.err))
		} else if c.err != nil {
			return s.env.Fail(c.err)
		}
		return tea.Batch(s.openEditor(s.shown), s.replay(held))
	})()
}

// replay gives held keys to the editor, up to one that leaves it.
func (s *Screen) replay(held []tea.Msg) tea.Cmd {
	var cmds []tea.Cmd
	for _, msg := range held {
		key, _ := msg.(tea.KeyPressMsg)
		a, _ := action.Find(s.editActions(), key.String())
		if a.Run == nil {
			cmds = append(cmds, s.edit.editor.Update(msg))
			continue
		}
		if cmds = append(cmds, a.Run()); key.Code == tea.KeyEscape {
			break
		}
	}
	return tea.Batch(cmds...)
}

func (s *Screen) openEditor(c content) tea.Cmd {
	e := &edit{meter: c.meter}
	if e.rebase(c.draft); c.missing() {
		e.opened = template(s.env.Home, c.path)
	}
	opts := editor.Options{Markdown: c.text.Markdown, Secrets: func(text string) []source.Span {
		if text == c.text.Text { // Scanned when it was read, so a large page opens at once.
			return slices.Clone(c.text.Secrets)
		}
		return secretSpans(c.scanner.Secrets(text))
	}}
	if c.text.Markdown {
		opts.Complete = func(query string) []string { return complete(s.index.Load(), c.canonical, query) }
	}
	if e.meter != nil {
		opts.Budget = func(text string) editor.Budget {
			used, lost := e.meter.Measure(text)
			return editor.Budget{Used: used, Limit: e.meter.Allowance, Lost: lost}
		}
	}
	e.editor = editor.New(e.opened, opts)
	line, row := s.page.Place()
	s.edit, s.panes.InDetail = e, true
	cmd := s.layout()
	e.editor.GoTo(line, row)
	return cmd
}

// template returns what a missing file starts as. It shares nothing.
func template(h *home.Home, file string) string {
	owner := h.Owner(file)
	files, _ := setup.Answers{Name: owner.Name, Human: h.Human}.Files() // Without them it starts with its title.
	if text, ok := files[strings.TrimPrefix(file, owner.Dir+"/")]; ok {
		return trust.StripSharing(string(text))
	}
	if memory.IsPage(file) {
		return "# " + pageName(file) + "\n"
	}
	return ""
}

// complete lists the pages that a wiki link might mean, best first.
func complete(ix *memory.Index, from, query string) (names []string) {
	if ix == nil {
		return nil
	}
	var files, short []string
	for _, file := range ix.Paths() {
		if _, inVault, _ := strings.Cut(file, "/"); home.InVault(file) && file != from && path.Base(file) != home.Instructions {
			files, short = append(files, file), append(short, strings.TrimSuffix(inVault, ".md"))
		}
	}
	if query = strings.ReplaceAll(query, " ", ""); query != "" {
		matches := dialog.Rank(query, short)
		found := make([]string, len(matches))
		for i, m := range matches {
			found[i] = files[m.Index]
		}
		files = found
	}
	for _, file := range files[:min(len(files), mostCompletions)] {
		if name := ix.WikiName(from, file); name != "" {
			names = append(names, name)
		}
	}
	return names
}

// followDisk brings the file's new version into an editor that has nothing
// unsaved. Unsaved text is left alone, and merged when it is saved.
func (s *Screen) followDisk() tea.Cmd {
	e, c := s.edit, s.shown
	if e.meter != nil && c.meter != nil {
		e.meter = c.meter
	}
	if e.saving || c.draft.Version == e.base.Version {
		return nil
	}
	if e.overtook = true; e.unsaved() || c.err != nil || c.missing() {
		return nil
	}
	e.rebase(c.draft)
	return e.editor.SetText(c.draft.Text)
}

// closeEditor may come late, as the answer to a question about an editor that has closed since.
func (s *Screen) closeEditor(e *edit) tea.Cmd {
	if s.edit != e {
		return nil
	}
	s.edit = nil
	s.subject.line = e.editor.Line() // Of the version just saved, which may not have been read yet.
	return tea.Batch(s.layout(), s.load())
}

func (s *Screen) stopEditing() tea.Cmd { return s.Leave(func() tea.Cmd { return nil }) }

// Leave implements screen.Drafting. It closes the editor.
func (s *Screen) Leave(then func() tea.Cmd) tea.Cmd {
	e := s.edit
	leave := func() tea.Cmd { return tea.Batch(s.closeEditor(e), then()) }
	switch {
	case e == nil:
		return then()
	case e.saving:
		e.next = func() tea.Cmd { return s.Leave(then) }
		return nil
	case !e.unsaved():
		return leave()
	}
	return tea.Batch(s.env.Show(s.id, nil), s.env.Ask(&dialog.Choice{
		Title: "Unsaved text", Body: "Save your changes to " + s.env.Theme.Bold.Render(plain.Line(e.base.Path)) + "?",
		Options: []dialog.Option{
			{Key: "s", Label: "Save them", Run: func() tea.Cmd { return s.save(e, func() tea.Cmd { return s.Leave(then) }) }},
			{Key: "e", Label: "Go on editing"},
			{Key: "d", Label: "Discard them", Run: leave},
		},
	}))
}

// Rescue implements screen.Drafting.
func (s *Screen) Rescue() string {
	e := s.edit
	if e == nil || !e.unsaved() {
		return ""
	}
	name, err := draft.Copy(s.env.Home, e.base.Path, store.Encode(e.editor.Text(), e.like))
	if err != nil {
		return fmt.Sprintf("%v. This was your unsaved text:\n%s", err, e.editor.Text())
	}
	return "Your unsaved text for " + e.base.Path + " is in " + name
}
