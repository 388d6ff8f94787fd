package dialog

import (
	"path"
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
	title   string
	items   []Item
	labels  []string
	field   *ui.Field
	list    ui.List
	matches fuzzy.Matches
	pattern string // What matches is for.
	job     screen.Job
}

// NewPicker returns a picker that shows items in their order until something is typed.
func NewPicker(title string, items []Item) *Picker {
	p := &Picker{title: title, items: items, field: ui.NewField("", "type to filter")}
	for _, item := range items {
		p.labels = append(p.labels, item.Label)
	}
	p.list.SetCount(len(items))
	return p
}

// Update implements screen.Dialog.
func (p *Picker) Update(msg tea.Msg) (tea.Cmd, bool) {
	switch msg := msg.(type) {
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
			if pattern := p.typed(); pattern != p.pattern { // Waiting would give the next key to this field.
				p.show(pattern, Rank(pattern, p.labels))
			}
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

// typed returns the pattern. Spaces only separate words: "lisbon trip" should find lisbon-trip.md.
func (p *Picker) typed() string { return strings.ReplaceAll(p.field.Value(), " ", "") }

func (p *Picker) filter() tea.Cmd {
	pattern, labels := p.typed(), p.labels
	return screen.Latest(&p.job,
		func() (fuzzy.Matches, error) { return Rank(pattern, labels), nil },
		func(matches fuzzy.Matches, _ error) tea.Cmd { p.show(pattern, matches); return nil })
}

func (p *Picker) show(pattern string, matches fuzzy.Matches) {
	p.pattern, p.matches = pattern, matches
	p.list.SetCount(p.count())
	p.list.Select(0)
}

// Rank puts first the labels that are called pattern, then those whose name holds it, and then
// those that only have its letters in order. A path's name is its last part.
func Rank(pattern string, labels []string) fuzzy.Matches {
	bare := strings.NewReplacer(" ", "", "-", "", "_", "", ".md", "")
	want := bare.Replace(strings.ToLower(pattern))
	var same, holding, others fuzzy.Matches
	for _, m := range fuzzy.Find(pattern, labels) {
		switch name := bare.Replace(strings.ToLower(path.Base(m.Str))); {
		case name == want:
			same = append(same, m)
		case strings.Contains(name, want):
			holding = append(holding, m)
		default:
			others = append(others, m)
		}
	}
	return slices.Concat(same, holding, others)
}

func (p *Picker) count() int {
	if p.pattern != "" {
		return len(p.matches)
	}
	return len(p.items)
}

func (p *Picker) at(row int) (item Item, offsets []int) {
	if p.pattern != "" {
		return p.items[p.matches[row].Index], p.matches[row].MatchedIndexes
	}
	return p.items[row], nil
}

func (p *Picker) choose() (tea.Cmd, bool) {
	row, ok := p.list.Cursor()
	if !ok {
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
