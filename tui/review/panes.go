package review

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"clawa/tui/action"
	"clawa/tui/diffview"
	"clawa/tui/screen"
	"clawa/tui/ui"
)

// roomForBoth is the width from which a side-by-side diff fits beside the list.
const roomForBoth = 140

// panes is a list with a diff beside it: the shape of both the queue and a file's history.
type panes struct {
	env    *screen.Env
	list   ui.List
	diff   diffview.Model
	shown  *entry // What the diff is of; nil for nothing.
	inDiff bool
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

// sizes returns the room of each pane. One that is not drawn has none.
func (p *panes) sizes() (list, detail ui.Size) {
	size := p.env.Size
	switch {
	case p.inDiff && (size.W < ui.Narrow || p.diff.Split() && size.W < roomForBoth):
		return ui.Size{}, size
	case size.W < ui.Narrow:
		return size, ui.Size{}
	}
	return ui.Split(size)
}

// move takes a key or the mouse, and reports whether the list's cursor moved.
func (p *panes) move(msg tea.Msg) bool {
	list, _ := p.sizes()
	before, _ := p.list.Cursor()
	inDiff := p.inDiff
	if mouse, ok := msg.(tea.MouseMsg); ok {
		inDiff = mouse.Mouse().X >= list.W
	}
	switch click, clicked := msg.(tea.MouseClickMsg); {
	case clicked && inDiff:
		p.inDiff = p.shown != nil
		p.diff.Click(click.X-list.W-ui.PaneLeft, click.Y-ui.PaneTop)
	case clicked:
		hit := p.list.Click(click.Y - ui.PaneTop)
		now, _ := p.list.Cursor()
		p.inDiff = hit && now == before && p.shown != nil // A second click opens the row.
	case inDiff:
		p.diff.Update(msg)
	default:
		p.list.Update(msg)
	}
	now, _ := p.list.Cursor()
	return now != before
}

// render draws whichever panes have room.
func (p *panes) render(drawList, drawDetail func(ui.Size) []string) []string {
	switch list, detail := p.sizes(); {
	case list.W == 0:
		return drawDetail(detail)
	case detail.W == 0:
		return drawList(list)
	default:
		return ui.Beside(drawList(list), drawDetail(detail))
	}
}

// diffPane draws the shown entry in a frame.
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
	return frame.Render(t, size, lines)
}

// looking returns the actions that change how the diff is shown.
func (p *panes) looking() []action.Action {
	none := action.Unless(p.shown != nil && len(p.shown.Hunks) > 0, "There is no diff to show")
	layout := "side by side"
	if p.diff.Split() {
		layout = "unified"
	}
	return []action.Action{
		{Keys: action.Keys("s"), Hint: layout, Title: "Show the diff side by side, or unified", Off: none, Run: act(func() {
			p.diff.ToggleSplit()
			p.inDiff = p.inDiff || p.diff.Split() && p.env.Size.W < roomForBoth
		})},
		{Keys: action.Keys("R"), Title: "Reveal or mask secrets", Off: none, Run: act(func() { p.setReveal(!p.reveal) })},
	}
}

// crossing returns the groups that lead from one pane to the other.
func (p *panes) crossing(name string, idle bool) []action.Group {
	return []action.Group{
		{Name: name + ": the list", Idle: idle || p.inDiff, Actions: []action.Action{
			{Keys: action.Keys("enter", "right", "l", "tab"), Hint: "diff", Title: "Go to the diff",
				Off: action.Unless(p.shown != nil, "There is no diff to show"), Run: act(func() { p.inDiff = true })},
		}},
		{Name: name + ": the diff", Idle: idle || !p.inDiff, Actions: []action.Action{
			{Keys: action.Keys("esc", "left", "h", "tab"), Hint: "back", Title: "Go back to the list", Run: act(func() {
				if p.inDiff = false; p.diff.ByLine() {
					p.diff.ToggleByLine()
				}
			})},
		}},
	}
}

// act makes an action's Run of something that needs no command.
func act(do func()) func() tea.Cmd {
	return func() tea.Cmd { do(); return nil }
}
