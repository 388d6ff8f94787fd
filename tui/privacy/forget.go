package privacy

import (
	"context"
	"errors"
	"strings"

	tea "charm.land/bubbletea/v2"

	"clawa/home"
	"clawa/home/forget"
	"clawa/memory/plain"
	"clawa/memory/scan"
	"clawa/tui/dialog"
	"clawa/tui/screen"
	"clawa/tui/ui"
)

// ForgetLine offers to forget a line (from 1) of a file as it is saved. If the line
// holds a secret, it is the secret that is forgotten, wherever else it stands.
func ForgetLine(env *screen.Env, path string, line int) tea.Cmd {
	return offer(env, func(h *home.Home) (text, shown string, err error) {
		page, err := h.Store.Text(path)
		if err != nil {
			return "", "", err
		}
		for _, m := range h.Scanner().Secrets(page) {
			if secret := page[m.Start:m.End]; m.Line <= line && line <= m.Line+strings.Count(secret, "\n") {
				return secret, "The secret on this line (" + m.Rule + ")", nil
			}
		}
		if lines := strings.Split(page, "\n"); 1 <= line && line <= len(lines) {
			// A copy elsewhere is seldom in the same kind of list, or ends the same way.
			text = strings.TrimRight(strings.TrimLeft(lines[line-1], " \t-*+>#"), " \t\r.")
		}
		if text == "" {
			return "", "", errors.New("there is no text on this line to forget")
		}
		return text, quoted(text), nil
	})
}

// AskForget asks for a text, and offers to forget it.
func AskForget(env *screen.Env) tea.Cmd {
	return env.Ask(&dialog.Input{
		Title: "Forget", Body: "Which text? You will see every copy before anything is removed.",
		Submit: func(text string) (tea.Cmd, error) {
			return offer(env, func(*home.Home) (string, string, error) { return text, quoted(text), nil }), nil
		},
	})
}

func quoted(text string) string {
	return "“" + ui.Clip(plain.Line(new(scan.Scanner).Screen(text)), 120) + "”"
}

// offer lists the copies of what choose returns, and asks before removing them.
func offer(env *screen.Env, choose func(*home.Home) (text, shown string, err error)) tea.Cmd {
	h := env.Home
	var subject string
	return dialog.Later(env, "Looking for every copy", func() (*forget.Plan, error) {
		text, shown, err := choose(h)
		if err != nil {
			return nil, err
		}
		subject = shown
		return forget.Find(h, text)
	}, func(plan *forget.Plan) tea.Cmd {
		t := env.Theme
		if len(plan.Removable)+len(plan.Left) == 0 {
			return env.Say("No copy of that text was found")
		}
		left := copiesText(env, ui.Warning(t, "Out of clawa's reach"), plan.Left)
		if len(plan.Removable) == 0 {
			return env.Ask(&dialog.Reader{Title: "Forget", Body: t.Bold.Render(subject) + left})
		}
		body := t.Bold.Render(subject) + copiesText(env, t.Bold.Render("Will be removed from"), plan.Removable) + left
		return env.Ask(dialog.Confirm("Forget", body, "Forget it; this cannot be undone", func() tea.Cmd {
			return env.Do("Forgetting", func() (string, error) {
				return "Removed from " + plain.Count(len(plan.Removable), "place"), plan.Apply(context.Background())
			}, func() tea.Cmd {
				if len(plan.Left) == 0 {
					return nil
				}
				return env.Ask(&dialog.Reader{Title: "Forgotten here", Body: strings.TrimLeft(left, "\n")})
			})
		}))
	})
}

// copiesText lists copies under a heading, wrapped to fit a confirmation.
func copiesText(env *screen.Env, heading string, copies []forget.Copy) string {
	if len(copies) == 0 {
		return ""
	}
	t, width := env.Theme, dialog.Room(env.Size, 68).W
	lines := []string{"", "", heading}
	for i, c := range copies {
		place := c.Place()
		if c.Note != "" {
			place += "  " + t.Muted.Render(plain.Line(c.Note))
		}
		lines = append(lines, ui.Hang("  ", place, width)...)
		if forget.EndsRun(copies, i) {
			lines = append(lines, ui.Hang(t.Muted.Render("    → "), t.Muted.Render(c.How), width)...)
		}
	}
	return strings.Join(lines, "\n")
}
