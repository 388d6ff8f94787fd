package review

import (
	"strings"
	"sync"

	tea "charm.land/bubbletea/v2"

	"clawa/home/check"
	"clawa/home/desk"
	"clawa/memory/plain"
	"clawa/memory/scan"
	"clawa/tui/action"
	"clawa/tui/diffview"
	"clawa/tui/screen"
	"clawa/tui/theme"
	"clawa/tui/ui"
)

const (
	// roomForBoth is the width from which a side-by-side diff fits beside the list.
	roomForBoth = 140
	// graveRisk is the risk from which a flag is drawn as an error.
	graveRisk = 4
	// largeText is the size from which preparing a diff would delay a frame.
	largeText = 32 << 10
)

// An entry is an item with its diff, which is prepared when it is first needed.
type entry struct {
	desk.Item
	masked, revealed func() *diffview.Diff
}

// newEntry is for the background, since it prepares a large item at once.
func newEntry(it desk.Item, scanner *scan.Scanner) *entry {
	through := func(show func(string) string) func() *diffview.Diff {
		return sync.OnceValue(func() *diffview.Diff {
			return diffview.New(show(it.BeforeText), show(it.AfterText), it.Hunks, func(hunk int) []diffview.Note { return notes(it.FlagsOn(hunk)) })
		})
	}
	e := &entry{it, through(scanner.Screen), through(scanner.Reveal)}
	if len(it.BeforeText)+len(it.AfterText) > largeText {
		e.masked()
	}
	return e
}

func notes(flags []check.Flag) (notes []diffview.Note) {
	for _, f := range flags {
		notes = append(notes, diffview.Note{Text: f.Message, Grave: f.Risk() >= graveRisk})
	}
	return notes
}

// warnings lists an item's flags for a dialog, whose body wraps itself.
func warnings(t *theme.Theme, it desk.Item) string {
	const most, unwrapped = 6, 1 << 10
	var lines []string
	flags := it.Warnings()
	for _, note := range notes(flags[:min(len(flags), most)]) {
		lines = append(lines, note.Render(t, unwrapped)...)
	}
	if len(flags) > most {
		lines = append(lines, t.Muted.Render("and "+plain.Count(len(flags)-most, "more flag")))
	}
	return strings.Join(lines, "\n")
}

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
	if old.Before.Version != e.Before.Version || old.After.Version != e.After.Version || len(old.Flags) != len(e.Flags) {
		p.diff.Replace(p.prepared())
	}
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

func withoutHunks(it desk.Item) (headline, detail string) {
	sizes := plain.Size(int64(len(it.Before.Data))) + " before, " + plain.Size(int64(len(it.After.Data))) + " after."
	switch {
	case it.Binary:
		return "Not text", sizes
	case it.Before.Version == it.After.Version:
		return "No difference", ""
	case it.State() != "":
		return "An empty file, " + it.State(), ""
	}
	return "The text is the same", "Only its encoding differs: " + sizes
}

// counts says how many lines an item adds and removes.
func counts(t *theme.Theme, it desk.Item) string {
	var parts []string
	if state := it.State(); state != "" {
		parts = append(parts, t.Info.Render(state))
	}
	if it.Added > 0 {
		parts = append(parts, t.Good.Render("+"+plain.Number(it.Added)))
	}
	if it.Removed > 0 {
		parts = append(parts, t.Error.Render("−"+plain.Number(it.Removed)))
	}
	return strings.Join(parts, " ")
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
		{Keys: action.Keys("R"), Title: "Reveal or mask secrets", Off: none, Run: act(func() {
			p.reveal = !p.reveal
			p.diff.Replace(p.prepared())
		})},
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
