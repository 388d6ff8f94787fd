// Package browse is the Documents and Memory screens. Each is a tree beside a
// page, which can be read, followed along its links and edited; they differ only
// in the shelves that fill the tree.
package browse

import (
	"slices"
	"sync/atomic"

	tea "charm.land/bubbletea/v2"

	"clawa/home"
	"clawa/home/vault"
	"clawa/memory"
	"clawa/tui/pageview"
	"clawa/tui/screen"
	"clawa/tui/ui"
)

// Screen is the Documents screen or the Memory screen.
type Screen struct {
	env     *screen.Env
	id      screen.ID
	shelves []*shelf
	shelf   *shelf

	subject subject // What the right-hand pane is to show,
	shown   content // and what it shows until that has loaded.
	page    pageview.Model
	panes   ui.Panes

	loading screen.Job
	stale   bool           // The subject may have changed while out of sight.
	waiting func() tea.Cmd // What a key asked for before the subject had loaded.

	counting  screen.Job
	backlinks int

	trail  trail
	places map[string]place // Where the reader left each page.

	edit  *edit
	held  *[]tea.Msg                   // Typed while the editor is on its way.
	index atomic.Pointer[memory.Index] // Env.Index, for the editor's background work.
}

// NewDocuments returns the Documents screen.
func NewDocuments(env *screen.Env) *Screen {
	return newScreen(env, screen.Documents, documentShelf())
}

// NewMemory returns the Memory screen.
func NewMemory(env *screen.Env) *Screen {
	return newScreen(env, screen.Memory, pageShelf(), noteShelf(), chatShelf(), healthShelf())
}

func newScreen(env *screen.Env, id screen.ID, shelves ...*shelf) *Screen {
	return &Screen{env: env, id: id, shelves: shelves, shelf: shelves[0], places: map[string]place{}}
}

// Update implements screen.Screen.
func (s *Screen) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case screen.Shown:
		s.subject.from = 0
		return s.catchUp()
	case screen.Restyled:
		return s.layout()
	case screen.Indexed:
		s.index.Store(s.env.Index)
		return tea.Batch(s.changed(screen.Changed{}), s.countBacklinks())
	case screen.Changed:
		return s.changed(msg)
	case screen.Open:
		return s.open(msg)
	case screen.OpenConversation:
		return s.visit(subject{kind: chatSubject, path: msg.File, find: msg.Find, from: msg.From}, nil)
	case trail:
		s.trail = msg
		return nil
	case newPage:
		return s.create(string(msg))
	case tea.MouseMsg:
		return s.mouse(msg)
	case tea.KeyPressMsg, tea.PasteMsg:
		return s.input(msg)
	}
	if s.edit != nil {
		return tea.Batch(s.page.Update(msg), s.edit.editor.Update(msg))
	}
	return s.page.Update(msg)
}

func (s *Screen) input(msg tea.Msg) tea.Cmd {
	switch {
	case s.held != nil:
		*s.held = append(*s.held, msg)
	case s.edit != nil:
		return s.edit.editor.Update(msg)
	case s.panes.InDetail:
		return s.page.Update(msg)
	case s.shelf.tree.list.Update(msg):
		return s.showSelected()
	}
	return nil
}

// changed notes what a change on disk has made stale.
func (s *Screen) changed(c screen.Changed) tea.Cmd {
	for _, sh := range s.shelves {
		sh.stale = sh.stale || c.All || sh.outdated(sh, s.env, c)
	}
	switch s.subject.kind {
	case chatSubject:
		s.stale = s.stale || c.Sessions
	case groupSubject:
		s.stale = true
	case fileSubject:
		// The state holds what has been dismissed, and a document's budget hangs on the others.
		s.stale = s.stale || c.State || c.Touches(s.subject.path, s.shown.canonical) || s.shown.meter != nil && outsideVault(c)
	}
	if len(c.Paths) > 0 && s.env.Showing == s.id {
		return tea.Batch(s.catchUp(), s.countBacklinks())
	}
	return s.catchUp()
}

func outsideVault(c screen.Changed) bool {
	return slices.ContainsFunc(c.Paths, func(path string) bool { return !home.InVault(path) })
}

// catchUp reads whatever is stale, if the screen is in sight.
func (s *Screen) catchUp() tea.Cmd {
	if s.env.Showing != s.id {
		return nil
	}
	if s.stale {
		return tea.Batch(s.fill(), s.load())
	}
	return s.fill()
}

// indexed returns what background work calls for the index. In the moment
// before the root has one, that work reads the vault for itself.
func indexed(env *screen.Env) func() *memory.Index {
	h, ix := env.Home, env.Index
	return func() *memory.Index {
		if ix == nil {
			ix, _ = vault.Load(h) // The root reports the same findings.
		}
		return ix
	}
}
