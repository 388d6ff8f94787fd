package share

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"clawa/home/trust"
	"clawa/tui/dialog"
	"clawa/tui/theme"
	"clawa/tui/ui"
)

// quotedLines is the height of a quotation.
const quotedLines = 4

// Tiers is a dialog that asks for a tier, and shows what the one under the
// cursor would do before it is chosen.
type Tiers struct {
	Title, Question string
	Answers         []Answer // From T1 down.
	Now             trust.Tier
	Start           trust.Tier // Where the cursor starts.

	list    ui.List
	started bool
	top     int // The line of the dialog on which the list starts.
}

// Answer is one tier of the dialog. Its label and effect may be styled, and must be safe.
type Answer struct {
	Label  string
	Effect string
	Quoted []string       // Lines of the home, of which the first few are shown.
	Run    func() tea.Cmd // Nil if the tier cannot be chosen; Effect then says why.
}

func (d *Tiers) start() {
	if !d.started {
		d.started = true
		d.list.SetCount(len(d.Answers))
		d.list.Select(int(d.Start - trust.T1))
	}
}

// Update implements screen.Dialog. A click or a digit only shows that tier's
// effect, and a second one chooses it: nothing is shared unseen.
func (d *Tiers) Update(msg tea.Msg) (tea.Cmd, bool) {
	d.start()
	was, _ := d.list.Cursor()
	chosen := false
	switch msg := msg.(type) {
	case tea.MouseClickMsg:
		hit := d.list.Click(msg.Y - d.top)
		now, _ := d.list.Cursor()
		chosen = hit && now == was
	case tea.KeyPressMsg:
		key := msg.String()
		if key == "esc" {
			return nil, true
		}
		tier, err := trust.ParseTier("T" + key)
		if chosen = key == "enter"; err == nil && int(tier) <= len(d.Answers) {
			d.list.Select(int(tier - trust.T1))
			chosen = int(tier-trust.T1) == was
		}
	}
	d.list.Update(msg)
	if i, _ := d.list.Cursor(); chosen && d.Answers[i].Run != nil {
		return d.Answers[i].Run(), true
	}
	return nil, false
}

// View implements screen.Dialog.
func (d *Tiers) View(t *theme.Theme, room ui.Size) []string {
	d.start()
	inner := dialog.Room(room, 68)
	lines := append(ui.Wrap(d.Question, inner.W), "")
	if inner.H < len(lines)+len(d.Answers) {
		lines = nil
	}
	d.top = ui.PaneTop + len(lines)
	lines = append(lines, d.list.Render(t, ui.Size{W: inner.W, H: min(len(d.Answers), inner.H)}, true, func(i, width int) string {
		tier, answer := trust.T1+trust.Tier(i), d.Answers[i]
		if answer.Run == nil {
			return t.Muted.Render(ui.Clip(tier.String()+"  "+answer.Label, width))
		}
		note := t.Key.Render(tier.String()[1:]) + " "
		if tier == d.Now {
			note = t.Good.Render("now") + "  " + note
		}
		return ui.Spread(t.Bold.Render(tier.String())+"  "+answer.Label, note, width)
	})...)

	// The box is as tall for every answer, so that it stands still.
	height := 0
	for _, answer := range d.Answers {
		height = max(height, len(answer.view(t, inner.W)))
	}
	selected, _ := d.list.Cursor()
	lines = append(lines, ui.Block(d.Answers[selected].view(t, inner.W), ui.Size{W: inner.W, H: min(height, inner.H-len(lines))})...)
	return dialog.Box(t, d.Title, inner.W, lines, ui.Hint(t, "enter", "choose"), ui.Hint(t, "esc", "cancel"))
}

func (a Answer) view(t *theme.Theme, width int) []string {
	return slices.Concat([]string{ui.Rule(t, "", width)}, ui.Wrap(a.Effect, width), ui.Quote(t, a.Quoted, ui.Size{W: width, H: quotedLines}))
}
