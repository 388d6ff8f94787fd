package share

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"clawa/home/audience"
	"clawa/home/trust"
	"clawa/memory/plain"
	"clawa/tui/dialog"
	"clawa/tui/screen"
	"clawa/tui/theme"
	"clawa/tui/ui"
)

// AskVoice asks which sections of CLAW.md and AGENTS.md a tier should see.
func AskVoice(env *screen.Env, tier trust.Tier) tea.Cmd {
	h := env.Home
	return dialog.Later(env, "Reading the home", func() (*voice, error) {
		v := &voice{env: env, tier: tier, files: audience.Voice(h, audience.Survey(h))}
		scanner := h.Scanner()
		for f, file := range v.files {
			v.rows = append(v.rows, box{file: f, label: plain.Line(file.Path)})
			for i, s := range file.Sections {
				v.rows = append(v.rows, box{
					file: f, level: s.Level, label: plain.Line(scanner.Screen(s.Text)),
					text: strings.Split(scanner.Screen(trust.Join(file.Body(i))), "\n"), checked: file.Shows(tier, s.Line),
				})
			}
		}
		return v, nil
	}, func(v *voice) tea.Cmd {
		if len(v.rows) == 0 {
			return nil
		}
		v.list.Skip = func(i int) bool { return v.rows[i].level == 0 }
		v.list.SetCount(len(v.rows))
		return env.Ask(v)
	})
}

// voice is a list of sections to tick. Each stands for its own lines alone, so
// ticking a title shares none of the sections under it.
type voice struct {
	env   *screen.Env
	tier  trust.Tier
	files []audience.Shared
	rows  []box
	list  ui.List
	top   int // The line of the dialog on which the list starts.
}

// box is a section, or at level 0 the name of a file.
type box struct {
	file, level int
	label       string
	text        []string
	checked     bool
}

func (v *voice) Update(msg tea.Msg) (tea.Cmd, bool) {
	toggle := false
	switch msg := msg.(type) {
	case tea.MouseClickMsg:
		toggle = v.list.Click(msg.Y - v.top)
	case tea.KeyPressMsg:
		switch msg.String() {
		case "esc":
			return nil, true
		case "enter":
			return v.save(), true
		case "space", "x":
			toggle = true
		}
	}
	v.list.Update(msg)
	if i, ok := v.list.Cursor(); ok && toggle {
		v.rows[i].checked = !v.rows[i].checked
	}
	return nil, false
}

func (v *voice) save() tea.Cmd {
	h, shared := v.env.Home, 0
	wanted := make([][]bool, len(v.files))
	for _, row := range v.rows {
		if row.level > 0 {
			wanted[row.file] = append(wanted[row.file], row.checked)
		}
		if row.checked {
			shared++
		}
	}
	return v.env.Do("Sharing", func() (string, error) {
		var failed error
		for f, file := range v.files {
			plan, err := audience.PlanSections(h, file, v.tier, wanted[f])
			if err == nil {
				err = plan.Apply()
			}
			failed = errors.Join(failed, err)
		}
		return fmt.Sprintf("%v now sees %s of these files", v.tier, plain.Count(shared, "section")), failed
	}, nil)
}

func (v *voice) View(t *theme.Theme, room ui.Size) []string {
	inner := dialog.Room(room, 68)
	lines := append(ui.Wrap(audience.VoiceAdvice, inner.W), "")
	var quoted []string
	if i, _ := v.list.Cursor(); inner.H > len(lines)+quotedLines+3 {
		quoted = ui.Block(append([]string{""}, ui.Quote(t, v.rows[i].text, ui.Size{W: inner.W, H: quotedLines})...), ui.Size{W: inner.W, H: 1 + quotedLines})
	} else {
		lines = nil
	}
	v.top = ui.PaneTop + len(lines)
	rows := v.list.Render(t, ui.Size{W: inner.W, H: min(len(v.rows), inner.H-len(lines)-len(quoted))}, true, func(i, width int) string {
		row := v.rows[i]
		if row.level == 0 {
			return ui.Heading(t, row.label, width)
		}
		mark := t.Muted.Render("[ ]")
		if row.checked {
			mark = t.Good.Render("[" + theme.MarkGood + "]")
		}
		return ui.Clip(mark+" "+ui.Spaces(2*(row.level-1))+row.label, width)
	})
	if below := len(v.rows) - v.list.Position().Top - len(rows); quoted != nil && below > 0 {
		quoted[0] = ui.Rule(t, t.Muted.Render(fmt.Sprintf("↓ %d more", below)), inner.W)
	} else if quoted != nil {
		quoted[0] = ui.Rule(t, "", inner.W)
	}
	return dialog.Box(t, fmt.Sprintf("What should %v see?", v.tier), inner.W, slices.Concat(lines, rows, quoted),
		ui.Hint(t, "space", "tick"), ui.Hint(t, "enter", "save"), ui.Hint(t, "esc", "leave as it is"))
}
