package dialog

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"clawa/memory/plain"
	"clawa/tui/theme"
	"clawa/tui/ui"
)

// Input asks for one line of text.
type Input struct {
	Title, Body        string
	Value, Placeholder string
	Secret             bool // Shows dots in place of the text.

	// Submit gets the trimmed text. An error is shown under it, and the dialog stays.
	Submit func(text string) (tea.Cmd, error)

	field   *ui.Field
	body    passage
	problem error
}

func (d *Input) line() *ui.Field {
	if d.field == nil {
		d.field = ui.NewField(d.Value, d.Placeholder)
		if d.Secret {
			d.field.Conceal()
		}
	}
	return d.field
}

// Update implements screen.Dialog.
func (d *Input) Update(msg tea.Msg) (cmd tea.Cmd, done bool) {
	if key, ok := msg.(tea.KeyPressMsg); ok {
		switch key.String() {
		case "esc":
			return nil, true
		case "enter":
			cmd, d.problem = d.Submit(strings.TrimSpace(d.line().Value()))
			return cmd, d.problem == nil
		}
	}
	if d.line().Update(msg) {
		d.problem = nil
	}
	return nil, false
}

// View implements screen.Dialog.
func (d *Input) View(t *theme.Theme, room ui.Size) []string {
	inner := Room(room, boxWidth)
	answer := []string{d.line().Render(t, inner.W)}
	if d.problem != nil {
		answer = append(answer, ui.Wrap(ui.Error(t, plain.Line(d.problem.Error())), inner.W)...)
	}
	lines := d.body.window(d.Body, ui.Size{W: inner.W, H: inner.H - len(answer) - 1})
	if len(lines) > 0 {
		lines = append(lines, "")
	}
	return Box(t, d.Title, inner.W, append(lines, answer...), ui.Hint(t, "enter", "confirm"), ui.Hint(t, "esc", "cancel"))
}
