// Package search is the box that "/" opens: search as you type over the home's
// documents, pages and notes, with past conversations one key further.
package search

import (
	"context"
	"strings"

	tea "charm.land/bubbletea/v2"

	"clawa/tui/screen"
	"clawa/tui/ui"
)

// firstLimit is how many results a keystroke asks for. Reaching the last one asks for more.
const firstLimit = 30

const placeholder = "type to search"

type overlay struct {
	env    *screen.Env
	box    *Box
	finder *finder
	close  context.CancelFunc

	field   *ui.Field
	scope   scope
	job     screen.Job
	cancel  context.CancelFunc // of the newest search
	shown   answer
	list    ui.List
	preview preview
	entered bool // Enter came before the results did.

	layout layout
}

// answered tells an overlay that was waiting for its results that they are in.
type answered struct{}

// Box remembers the last search, so that its next result is two keys away. The zero Box is blank.
type Box struct {
	question
	path string // Of the result that the cursor was on.
}

// Open shows the box as it was left. Typing replaces the query.
func (b *Box) Open(env *screen.Env) tea.Cmd {
	field := ui.NewField(b.query, placeholder)
	field.Select()
	return b.open(env, field)
}

// Open shows a search box with a query already typed.
func Open(env *screen.Env, query string) tea.Cmd {
	return new(Box).open(env, ui.NewField(query, placeholder))
}

func (b *Box) open(env *screen.Env, field *ui.Field) tea.Cmd {
	ctx, cancel := context.WithCancel(context.Background())
	o := &overlay{env: env, box: b, finder: newFinder(ctx, env.Home), close: cancel, cancel: func() {}, field: field, scope: b.scope}
	env.Ask(o)
	cmd := o.search(max(b.limit, firstLimit))
	if ix := env.Index; ix != nil {
		// Pages that have changed since the index was loaded are read at every key until this is done.
		return tea.Batch(cmd, func() tea.Msg { ix.Prepare(); return nil })
	}
	return cmd
}

// OpenTag shows the pages that carry a tag, ready for words that narrow them.
func OpenTag(env *screen.Env, tag string) tea.Cmd { return Open(env, "tag:"+tag+" ") }

// Update implements screen.Dialog.
func (o *overlay) Update(msg tea.Msg) (tea.Cmd, bool) {
	cmd, done := o.update(msg)
	if done {
		r, _ := o.selected()
		*o.box = Box{o.question(o.shown.limit), r.Path}
		o.close()
	}
	return cmd, done
}

func (o *overlay) update(msg tea.Msg) (tea.Cmd, bool) {
	switch msg := msg.(type) {
	case answered:
		if o.entered {
			return o.open()
		}
	case screen.Indexed:
		return o.search(firstLimit), false
	case screen.Changed:
		if o.scope == pages && (msg.All || len(msg.Paths) > 0) {
			return o.search(max(o.shown.limit, firstLimit)), false
		}
	case tea.MouseWheelMsg:
		return o.move(msg), false
	case tea.MouseClickMsg:
		return o.click(msg.X-ui.PaneLeft, msg.Y-ui.PaneTop)
	case tea.KeyPressMsg:
		switch msg.String() {
		case "esc":
			return nil, true
		case "enter":
			return o.open()
		case "tab", "shift+tab":
			return o.switchTo(o.scope.other()), false
		case "up", "down", "pgup", "pgdown", "ctrl+p", "ctrl+n":
			return o.move(msg), false
		}
	}
	if o.field.Update(msg) {
		o.entered = false
		return o.search(firstLimit), false
	}
	return nil, false
}

func (o *overlay) question(limit int) question {
	return question{o.scope, strings.TrimSpace(o.field.Value()), limit}
}

// waiting reports whether the results on screen are not yet those of what was typed.
func (o *overlay) waiting() bool { return o.shown.question != o.question(o.shown.limit) }

func (o *overlay) search(limit int) tea.Cmd {
	o.cancel()
	q, ix, f := o.question(limit), o.env.Index, o.finder
	if ix == nil && q.scope == pages {
		return nil // until Indexed
	}
	ctx, cancel := context.WithCancel(f.ctx)
	o.cancel = cancel
	return screen.Latest(&o.job, func() (answer, error) { return f.find(ctx, ix, q) }, func(a answer, err error) tea.Cmd {
		if err != nil { // closed, or overtaken
			return nil
		}
		o.show(a)
		return func() tea.Msg { return answered{} }
	})
}

// show keeps the cursor on its result if the question is the same as before.
func (o *overlay) show(a answer) {
	was, ok := o.selected()
	if ok = ok && !o.waiting(); o.shown.limit == 0 && a.query == o.box.query {
		was.Path, ok = o.box.path, true
	}
	o.shown, o.preview = a, preview{}
	o.list.SetCount(len(a.results))
	o.list.Select(0)
	for i, r := range a.results {
		if ok && r.Path == was.Path {
			o.list.Select(i)
		}
	}
}

func (o *overlay) selected() (result, bool) {
	if row, ok := o.list.Cursor(); ok {
		return o.shown.results[row], true
	}
	return result{}, false
}

func (o *overlay) switchTo(s scope) tea.Cmd {
	o.scope, o.entered = s, false
	return o.search(firstLimit)
}

func (o *overlay) move(msg tea.Msg) tea.Cmd {
	o.list.Update(msg)
	if row, _ := o.list.Cursor(); o.shown.more() && row == len(o.shown.results)-1 && !o.job.Busy() {
		return o.search(2 * o.shown.limit)
	}
	return nil
}

// click takes a cell counted from the corner inside the box.
func (o *overlay) click(x, y int) (tea.Cmd, bool) {
	switch l := o.layout; {
	case y == scopeLine && x < l.firstTab:
		return o.switchTo(pages), false
	case y == scopeLine && x < l.bothTabs:
		return o.switchTo(conversations), false
	case y >= l.top && l.rowLines > 0 && (x >= l.list.W || o.list.Click((y-l.top)/l.rowLines)):
		return o.open()
	}
	return nil, false
}

func (o *overlay) open() (tea.Cmd, bool) {
	o.entered = o.waiting()
	r, ok := o.selected()
	switch {
	case o.entered || !ok:
		return nil, false
	case o.scope == conversations:
		return o.env.Show(screen.Memory, screen.OpenConversation{File: r.File, Find: r.Said}), true
	}
	return o.env.Open(screen.Open{Path: r.Path, Line: r.Line}), true
}
