package review

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"clawa/memory/plain"
	"clawa/tui/action"
	"clawa/tui/diffview"
	"clawa/tui/screen"
	"clawa/tui/ui"
)

// roomForBoth is the width from which a side-by-side diff fits beside the list.
const roomForBoth = 140

// panes is a list with a diff beside it: the shape of both the queue and a file's history.
type panes struct {
	ui.Panes
	env    *screen.Env
	list   ui.List
	diff   diffview.Model
	shown  *entry // What the diff is of; nil for nothing.
	reveal bool
}

// show puts another entry in the diff pane, with the cursor on a hunk.
func (p *panes) show(e *entry, hunk int) {
	p.shown, p.reveal = e, false
	p.diff.Show(p.prepared(), hunk)
}

// refresh puts a later state of the same entry there.
func (p *panes) refresh(e *entry) {
	old := p.shown
	p.shown = e
	if old.Before.Version == e.Before.Version && old.After.Version == e.After.Version && slices.Equal(old.Flags, e.Flags) {
		return
	}
	was := p.hunk()
	p.diff.Replace(p.prepared())
	// A hunk that appears above must not slide under the cursor.
	if len(e.Hunks) > len(old.Hunks) && len(old.Hunks) > 0 {
		if n := e.find(old.Hunks[was]); n > was {
			p.diff.Jump(n - p.hunk())
		}
	}
}

func (p *panes) hunk() int {
	hunk, _ := p.diff.Cursor()
	return hunk
}

func (p *panes) setReveal(reveal bool) {
	p.reveal = reveal
	p.diff.Replace(p.prepared())
}

func (p *panes) prepared() *diffview.Diff {
	switch {
	case p.shown == nil:
		return nil
	case p.reveal:
		return p.shown.revealed()
	}
	return p.shown.masked()
}

// layout gives a side-by-side diff all the room, unless there is plenty.
func (p *panes) layout() *ui.Panes {
	p.Wide = p.diff.Split() && p.env.Size.W < roomForBoth
	return &p.Panes
}

// diffInView reports whether the diff's pane is drawn.
func (p *panes) diffInView() bool {
	_, detail := p.layout().Sizes(p.env.Size)
	return detail.W > 0
}

// move takes a key or the mouse, and reports whether the list's cursor moved.
func (p *panes) move(msg tea.Msg) bool {
	size := p.env.Size
	list, _ := p.layout().Sizes(size)
	before, _ := p.list.Cursor()
	switch click, clicked := msg.(tea.MouseClickMsg); {
	case clicked:
		if p.Click(click.X, click.Y, size, &p.list) {
			p.diff.Click(click.X-list.W-ui.PaneLeft, click.Y-ui.PaneTop)
		}
		p.InDetail = p.InDetail && p.shown != nil
	case p.ToDetail(msg, size):
		p.diff.Update(msg)
	default:
		p.list.Update(msg)
	}
	now, _ := p.list.Cursor()
	return now != before
}

// diffPane draws the shown entry in a frame, which has its path for a title.
func (p *panes) diffPane(frame ui.Pane, size ui.Size, cursor bool) []string {
	t, inner := p.env.Theme, ui.Inner(size)
	lines := p.diff.View(t, inner, cursor)
	if len(p.shown.Hunks) == 0 {
		for _, note := range notes(p.shown.Flags) {
			lines = append(lines, note.Render(t, inner.W)...)
		}
		headline, detail := withoutHunks(p.shown.Item)
		lines = append(lines, ui.Empty(t, ui.Size{W: inner.W, H: inner.H - len(lines)}, headline, detail)...)
	}
	frame.Note, frame.Scroll = counts(t, p.shown.Item), p.diff.Position()
	if p.reveal {
		frame.Note = ui.Dots(t, t.Error.Render("secrets showing"), frame.Note)
	}
	const edges = 10
	frame.Title = ui.ShortPath(plain.Line(p.shown.Path), size.W-ui.Width(frame.Note)-edges)
	return frame.Render(t, size, lines)
}

// looking returns the actions that change how the diff is shown.
func (p *panes) looking() []action.Action {
	none := action.Unless(p.shown != nil && len(p.shown.Hunks) > 0, "There is no diff to show")
	layout := "side by side"
	if p.diff.Split() {
		layout = "unified"
	}
	reveal := action.Reveal(p.reveal, none, action.Do(func() { p.setReveal(!p.reveal) }))
	reveal.Hint = action.HintIf(p.reveal || p.shown != nil && p.shown.addsSecret(), reveal.Hint)
	return []action.Action{
		{Keys: action.Keys("s"), Hint: layout, Title: "Show the diff side by side, or unified", Off: none, Run: action.Do(func() {
			p.diff.ToggleSplit()
			p.InDetail = p.InDetail || p.layout().Wide
		})},
		reveal,
	}
}

// crossing returns the groups that lead from one pane to the other.
func (p *panes) crossing(name string, idle bool) []action.Group {
	in, out := p.In("diff", "Go to the diff"), p.Out()
	in.Off = action.Unless(p.shown != nil, "There is no diff to show")
	out.Run = action.Do(func() {
		if p.InDetail = false; p.diff.ByLine() {
			p.diff.ToggleByLine()
		}
	})
	return []action.Group{
		{Name: name + ": the list", Idle: idle || p.InDetail, Actions: []action.Action{in}},
		{Name: name + ": the diff", Idle: idle || !p.InDetail, Actions: []action.Action{out}},
	}
}
