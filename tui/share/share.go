// Package share has the dialogs that set who sees a page or a section.
package share

import (
	"fmt"
	"strings"

	tea "charm.land/bubbletea/v2"

	"clawa/home"
	"clawa/home/audience"
	"clawa/home/trust"
	"clawa/memory/plain"
	"clawa/tui/dialog"
	"clawa/tui/screen"
	"clawa/tui/ui"
)

// Ask offers each tier for the section that holds a line of the saved file, or
// for the whole page when line is 0, and says whom each would reach.
func Ask(env *screen.Env, path string, line int) tea.Cmd {
	h := env.Home
	return screen.Go(func() (offer, error) { return prepare(h, path, line) }, func(o offer, err error) tea.Cmd {
		if err != nil {
			return env.Fail(err)
		}
		return env.Ask(o.choice(env))
	})
}

// offer is the plan for every tier, made before the owner chooses one.
type offer struct {
	subject string
	now     trust.Tier
	plans   [trust.T5]*audience.Plan
	errs    [trust.T5]error
}

func prepare(h *home.Home, path string, line int) (offer, error) {
	text, err := h.Store.Text(path)
	if err != nil {
		return offer{}, err
	}
	sharing := trust.ReadSharing(text)
	o := offer{subject: "all of " + path, now: sharing.Page}
	scanner := h.Scanner()
	for _, section := range sharing.Sections {
		if section.Line <= line {
			o.subject, o.now = fmt.Sprintf("“%s” in %s", scanner.Screen(section.Text), path), section.Tier
		}
	}
	o.subject = plain.Line(o.subject)
	for tier := trust.T1; tier <= trust.T4; tier++ {
		o.plans[tier], o.errs[tier] = audience.PlanShare(h, path, line, tier)
	}
	if o.now == trust.T1 && o.errs[trust.T2] != nil {
		return o, o.errs[trust.T2] // It is private, and can be nothing else.
	}
	return o, nil
}

func (o offer) choice(env *screen.Env) *dialog.Choice {
	t := env.Theme
	body := []string{"Who may see " + t.Bold.Render(o.subject) + "?"}
	c := &dialog.Choice{Title: "Share"}
	for i, who := range []string{"Only you", "You and small trusted rooms", "Those, and trusted groups", "Every admitted room, public ones too"} {
		tier := trust.T1 + trust.Tier(i)
		plan, err := o.plans[tier], o.errs[tier]
		label := t.Bold.Render(tier.String()) + "  " + who
		if tier == o.now {
			label = ui.Dots(t, label, t.Muted.Render("now"))
		}
		if err == nil && plan.Widened.Any() {
			if len(body) == 1 {
				body = append(body, "")
			}
			body = append(body, t.Muted.Render(fmt.Sprintf("At %v, %v.", tier, plan.Widened)))
		}
		c.Options = append(c.Options, dialog.Option{Key: tier.String()[1:], Label: label, Run: func() tea.Cmd {
			if err != nil {
				return env.Fail(err)
			}
			done := fmt.Sprintf("Shared %s with %v", o.subject, tier)
			if tier == trust.T1 {
				done = "Made " + o.subject + " private"
			}
			return env.Do("Sharing", func() (string, error) { return done, plan.Apply() }, nil)
		}})
	}
	c.Body = strings.Join(body, "\n")
	return c
}
