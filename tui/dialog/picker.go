package dialog

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/sahilm/fuzzy"

	"clawa/memory/plain"
	"clawa/tui/screen"
	"clawa/tui/theme"
	"clawa/tui/ui"
)

const (
	pickerWidth = 84
	pickerRows  = 16
	// fieldLines are the field and the rule under it.
	fieldLines = 2
)

// Item is one row of a Picker. Its text is made safe when drawn.
type Item struct {
	Label  string // What typing matches.
	Detail string // Shown quietly on the right.
	Run    func() tea.Cmd
}

// Picker chooses one of many items by fuzzy typing.
type Picker struct {
	title    string
	items    []Item
	field    *ui.Field
	list     ui.List
	matches  fuzzy.Matches
	filtered bool
	job      screen.Job
	entered  bool // Enter came before the matches did.
}

// NewPicker returns a picker that shows items in their order until something is typed.
func NewPicker(title string, items []Item) *Picker {
	p := &Picker{title: title, items: items, field: ui.NewField("", "type to filter")}
	p.list.SetCount(len(items))
	return p
}

// labels lets fuzzy read items.
type labels []Item

func (l labels) Len() int            { return len(l) }
func (l labels) String(i int) string { return l[i].Label }

// matched tells a picker that was waiting for its matches that they are in.
type matched struct{}

// Update implements screen.Dialog.
func (p *Picker) Update(msg tea.Msg) (tea.Cmd, bool) {
	switch msg := msg.(type) {
	case matched:
		if p.entered {
			return p.choose()
		}
	case tea.MouseWheelMsg:
		p.list.Update(msg)
	case tea.MouseClickMsg:
		if p.list.Click(msg.Y - ui.PaneTop - fieldLines) {
			return p.choose()
		}
	case tea.KeyPressMsg:
		switch msg.String() {
		case "esc":
			return nil, true
		case "enter":
			return p.choose()
		case "up", "down", "pgup", "pgdown", "ctrl+p", "ctrl+n":
			p.list.Update(msg)
			return nil, false
		}
	}
	if p.field.Update(msg) {
		return p.filter(), false
	}
	return nil, false
}

func (p *Picker) filter() tea.Cmd {
	// Spaces only separate words: "lisbon trip" should find lisbon-trip.md.
	pattern, items := strings.ReplaceAll(p.field.Value(), " ", ""), p.items
	return screen.Latest(&p.job,
		func() (fuzzy.Matches, error) { return fuzzy.FindFrom(pattern, labels(items)), nil },
		func(matches fuzzy.Matches, _ error) tea.Cmd {
			p.matches, p.filtered = matches, pattern != ""
			p.list.SetCount(p.count())
			p.list.Select(0)
			return func() tea.Msg { return matched{} }
		})
}

func (p *Picker) count() int {
	if p.filtered {
		return len(p.matches)
	}
	return len(p.items)
}

func (p *Picker) at(row int) (item Item, offsets []int) {
	if p.filtered {
		return p.items[p.matches[row].Index], p.matches[row].MatchedIndexes
	}
	return p.items[row], nil
}

func (p *Picker) choose() (tea.Cmd, bool) {
	p.entered = p.job.Busy()
	row, ok := p.list.Cursor()
	if p.entered || !ok {
		return nil, false
	}
	item, _ := p.at(row)
	return item.Run(), true
}

// View implements screen.Dialog.
func (p *Picker) View(t *theme.Theme, room ui.Size) []string {
	inner := Room(room, pickerWidth)
	size := ui.Size{W: inner.W, H: max(min(inner.H-fieldLines, pickerRows, len(p.items)), 1)}
	rows := p.list.Render(t, size, true, func(row, width int) string {
		item, offsets := p.at(row)
		detail := t.Muted.Render(ui.Clip(plain.Line(item.Detail), width/2))
		return ui.Spread(ui.ClipPath(marked(t, item.Label, offsets), width-ui.Width(detail)-2), detail+" ", width)
	})
	if len(rows) == 0 {
		rows = []string{t.Muted.Render("  Nothing matches.")}
	}
	lines := append([]string{p.field.Render(t, inner.W), ui.Rule(t, "", inner.W)}, ui.Block(rows, size)...)
	return Box(t, p.title, inner.W, lines, ui.Hint(t, "↑↓", "move"), ui.Hint(t, "enter", "choose"), ui.Hint(t, "esc", "close"))
}

func marked(t *theme.Theme, label string, offsets []int) string {
	var out strings.Builder
	for i, r := range label {
		if safe := plain.Line(string(r)); slices.Contains(offsets, i) {
			out.WriteString(t.Match.Render(safe))
		} else {
			out.WriteString(safe)
		}
	}
	return out.String()
}
