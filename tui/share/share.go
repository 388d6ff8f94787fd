// Package share has the dialogs that choose a tier, and set who sees a page or a section.
package share

import (
	"cmp"
	"fmt"
	"strings"

	tea "charm.land/bubbletea/v2"

	"clawa/home"
	"clawa/home/audience"
	"clawa/home/trust"
	"clawa/memory/plain"
	"clawa/tui/dialog"
	"clawa/tui/screen"
	"clawa/tui/theme"
)

var audiences = []string{"Only you", "Small trusted rooms and pulses", "Those, and trusted groups", "Every admitted room, public ones too"}

// Ask offers each tier for the section that holds a line of the saved file, or
// for the whole page when line is 0, and says whom each would reach.
func Ask(env *screen.Env, path string, line int) tea.Cmd {
	h, t := env.Home, env.Theme
	return dialog.Later(env, "Reading "+path, func() (*Tiers, error) {
		text, err := h.Store.Text(path)
		if err != nil {
			return nil, err
		}
		sharing := trust.ReadSharing(text)
		section, at := sharing.At(line)
		subject := "all of " + path
		if at >= 0 {
			subject = fmt.Sprintf("“%s” in %s", h.Scanner().Screen(section.Text), path)
		}
		subject = plain.Line(subject)
		d := &Tiers{Title: "Share", Question: "Who may see " + t.Bold.Render(subject) + "?", Now: section.Tier, Start: section.Tier}
		for i, who := range audiences {
			tier := trust.T1 + trust.Tier(i)
			plan, err := audience.PlanShare(h, path, line, tier)
			if err != nil && (tier == trust.T1 || tier == trust.T2 && section.Tier == trust.T1) {
				return nil, err // There is nothing to choose between.
			}
			answer := Answer{Label: who}
			if err != nil {
				answer.Effect = t.Warning.Render(plain.Line(err.Error()))
			} else {
				answer.Effect, answer.Quoted = effect(h, t, plan)
				answer.Run = apply(env, plan, subject, tier)
			}
			if tier == d.Now && answer.Quoted != nil {
				d.Now = 0 // Sections inside it have other audiences.
			}
			if err == nil && tier == trust.T4 && home.InVault(path) {
				answer.Effect += " Public rooms have no tools, and so read no page."
			}
			d.Answers = append(d.Answers, answer)
		}
		return d, nil
	}, func(d *Tiers) tea.Cmd { return env.Ask(d) })
}

// effect words what a plan would change, and quotes the lines.
func effect(h *home.Home, t *theme.Theme, plan *audience.Plan) (words string, quoted []string) {
	moved, verb, style := plan.Widened, " would reach ", t.Warning
	if !moved.Any() {
		moved, verb, style = plan.Narrowed(), " would be hidden from ", t.Good
	}
	if !moved.Any() {
		return t.Muted.Render("No room would see more, or less."), nil
	}
	rooms := cmp.Or(audience.Name(h.Settings().Trust, moved.Rooms), fmt.Sprintf("any room admitted as %v or higher", moved.Tier))
	quoted = strings.Split(h.Scanner().Screen(strings.Join(moved.Text, "\n")), "\n")
	return style.Render(plain.Count(moved.Lines, "line")) + verb + plain.Line(rooms) + ".", quoted
}

func apply(env *screen.Env, plan *audience.Plan, subject string, tier trust.Tier) func() tea.Cmd {
	done := fmt.Sprintf("Shared %s with %v", subject, tier)
	if tier == trust.T1 {
		done = "Made " + subject + " private"
	}
	return func() tea.Cmd {
		return env.Do("Sharing", func() (string, error) { return done + " · u undoes it", plan.Apply() }, nil)
	}
}
