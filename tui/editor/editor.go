// Package editor edits a text without touching a byte that the user did not.
//
// It knows nothing of files or homes: where a budget cuts the text, which parts
// are secret and what may follow "[[" are handed in. Saving and closing belong
// to its owner, who asks for Text.
package editor

import (
	"time"

	tea "charm.land/bubbletea/v2"

	"clawa/tui/action"
	"clawa/tui/source"
	"clawa/tui/ui"
)

// Budget is how a text stands against its allowance.
type Budget struct {
	Used, Limit int // in the same unit
	Lost        int // how many bytes at the end are cut off
}

// Options are what an editor is told about its text. Every function may be nil.
type Options struct {
	Markdown bool
	// Budget is called after every change, and must be quick.
	Budget func(text string) Budget
	// Secrets finds what to mask, in order. It must be safe for concurrent use.
	Secrets func(text string) []source.Span
	// Complete lists the link targets for what was typed after "[[", best first.
	// It is called in the background.
	Complete func(query string) []string
}

// Model is one open text.
type Model struct {
	opts          Options
	buf           *buffer
	budget        Budget
	width, height int
	top           int // an offset on the first row in view
	column        int // where up and down aim; 0 is the cursor's own column

	find       *finder
	lastQuery  string
	completion *completion
	clipboard  string
	clicked    time.Time
}

// New opens text. It scans the text for secrets, so open a large one in a command.
func New(text string, opts Options) *Model {
	m := &Model{opts: opts, buf: &buffer{Sheet: source.NewSheet(text, opts.Markdown)}, width: 80, height: 24}
	if opts.Secrets != nil {
		m.buf.Secrets = opts.Secrets(text)
	}
	m.measure()
	return m
}

// Text returns the text as it is now. It costs nothing.
func (m *Model) Text() string { return m.buf.String() }

// Line returns the cursor's line, from 1.
func (m *Model) Line() int { return m.buf.LineAt(m.buf.cursor) + 1 }

// GoTo puts the cursor on a line (from 1), and that line on a row of the view.
func (m *Model) GoTo(line, row int) { m.show(m.buf.Line(line-1).Start, row) }

func (m *Model) show(offset, row int) {
	m.buf.moveTo(offset, false)
	m.top = offset
	m.scroll(-row)
	m.follow()
}

// SetText replaces the text as one undo step, and keeps the user's place.
func (m *Model) SetText(text string) tea.Cmd {
	b, later := m.buf, source.NewText(text)
	if text == b.String() {
		return nil
	}
	cursor, top := b.Follow(b.cursor, later), b.Follow(m.top, later)
	if m.find != nil {
		m.closeFind()
	}
	b.replace(source.Span{End: b.Len()}, text)
	b.moveTo(cursor, false)
	m.top, m.completion = top, nil
	return m.changed()
}

// SetSize sets the room for the text and the status line under it.
func (m *Model) SetSize(size ui.Size) {
	if size.W != m.width || size.H != m.height {
		m.width, m.height = size.W, size.H
		m.buf.SetWidth(size.W)
		m.follow()
	}
}

// Passing lists the keys of what escape would close in the editor: the find bar,
// the list of completions or a selection. It is nil when there is none.
func (m *Model) Passing() []action.Action {
	key := func(key, hint, title string) action.Action {
		return action.Action{Keys: action.Keys(key), Hint: hint, Title: title}
	}
	switch {
	case m.find != nil:
		return []action.Action{key("enter", "next", "Find the next"), key("up", "previous", "Find the one before"), key("esc", "close", "Close the find bar")}
	case m.completing():
		return []action.Action{key("enter", "link", "Link to this page"), key("esc", "close", "Close the list")}
	case m.buf.cursor != m.buf.anchor:
		return []action.Action{key("esc", "deselect", "Drop the selection")}
	}
	return nil
}

// Actions lists the editor's keys for the footer and the help. They have no
// Run, so that they arrive in Update.
func Actions() []action.Action {
	return []action.Action{
		{Keys: action.Keys("ctrl+z"), Hint: "undo", Title: "Undo"},
		{Keys: action.Keys("ctrl+f"), Hint: "find", Title: "Find in the text"},
		{Keys: action.Keys("ctrl+x"), Hint: "cut", Title: "Cut the selection, or the line"},
		{Keys: action.Keys("ctrl+c"), Title: "Copy the selection, or the line"},
		{Keys: action.Keys("ctrl+v"), Title: "Paste what was cut or copied here"},
		{Keys: action.Keys("ctrl+y"), Title: "Redo"},
		{Keys: action.Keys("ctrl+a"), Title: "Select everything; shift with any movement selects too"},
		{Keys: action.Keys("ctrl+home", "ctrl+end"), Title: "Go to the start or the end of the text"},
		{Keys: action.Keys("ctrl+w"), Title: "Delete the word before the cursor"},
		{Keys: action.Keys("ctrl+u"), Title: "Delete back to the start of the line"},
		{Keys: action.Keys("tab"), Title: "Indent; shift+tab outdents"},
		{Keys: action.Keys("ctrl+g"), Title: "Go to where the budget cuts the text"},
		{Keys: action.Keys("ctrl+r"), Title: "Reveal or mask secrets"},
	}
}

// Update takes keys, pastes, the mouse (counted from the editor's corner) and
// the results of its own commands. It ignores other messages.
func (m *Model) Update(msg tea.Msg) tea.Cmd {
	var cmd tea.Cmd
	revision := m.buf.revision
	current := func(editor *Model, asked int) bool { return editor == m && asked == revision }
	switch msg := msg.(type) {
	case tea.KeyPressMsg:
		if cmd = m.press(msg); m.buf.revision == revision {
			m.follow()
		}
	case tea.PasteMsg:
		if m.completion = nil; m.find != nil {
			m.findMore(msg.Content)
			m.follow()
		} else {
			m.buf.paste(msg.Content)
		}
	case tea.MouseMsg:
		m.mouse(msg)
	case completedMsg:
		if current(msg.editor, msg.revision) && m.completion != nil {
			m.completion.choices, m.completion.chosen = msg.choices[:min(len(msg.choices), mostChoices)], 0
		}
	case pausedMsg:
		if current(msg.editor, msg.revision) {
			return m.scan()
		}
	case scannedMsg:
		if current(msg.editor, msg.revision) {
			m.buf.Secrets = msg.secrets
		}
	}
	if m.buf.revision == revision {
		return cmd
	}
	return tea.Batch(cmd, m.changed())
}

func (m *Model) changed() tea.Cmd {
	m.measure()
	m.top = min(m.top, m.buf.Len())
	m.scroll(0)
	m.follow()
	return m.mask()
}

func (m *Model) measure() {
	if m.opts.Budget != nil {
		m.budget = m.opts.Budget(m.Text())
		m.buf.SetCut(m.buf.Len() - m.budget.Lost)
	}
}
