package overview

import (
	"cmp"
	"path"
	"slices"

	tea "charm.land/bubbletea/v2"

	"clawa/home/budget"
	"clawa/home/prompt"
	"clawa/home/trust"
	"clawa/memory/plain"
	"clawa/tui/screen"
	"clawa/tui/theme"
	"clawa/tui/ui"
)

// budgetRows are the five documents and their total.
const budgetRows = 6

// budgets is how full the living documents are.
type budgets struct {
	documents []prompt.Part // One for each, with no Status if it does not exist.
	limits    budget.Limits
	tokens    int // Of the whole next call.
}

func (s *Screen) loadBudgets() tea.Cmd {
	h := s.env.Home
	documents := screen.Latest(&s.budgetJob, func() (b budgets, _ error) {
		parts, _ := prompt.Documents(h, nil)
		for _, file := range h.Documents() {
			part := prompt.Part{Path: file}
			if i := slices.IndexFunc(parts, func(p prompt.Part) bool { return p.Path == file }); i >= 0 {
				part = parts[i]
			}
			b.documents = append(b.documents, part)
		}
		b.limits = h.Settings().Budgets
		return b, nil
	}, func(b budgets, _ error) tea.Cmd {
		s.budgets.documents, s.budgets.limits = b.documents, b.limits
		s.lists[budgetsPane].SetCount(len(b.documents))
		return nil
	})
	// The whole call takes longer, since it reads the conversation.
	call := screen.Latest(&s.callJob, func() (*prompt.Call, error) {
		return prompt.Assemble(h, prompt.Request{Room: trust.Terminal()})
	}, func(call *prompt.Call, err error) tea.Cmd {
		if err == nil {
			s.budgets.tokens = call.Tokens
		}
		return s.env.Fail(err)
	})
	return tea.Batch(documents, call)
}

func (s *Screen) viewBudgets(size ui.Size) []string {
	t, b, inner := s.env.Theme, s.budgets, ui.Inner(size)
	box := ui.Pane{Title: "Sent on every turn", Focused: s.focus == budgetsPane}
	if b.tokens > 0 {
		box.Note = t.Muted.Render("≈ " + plain.Count(b.tokens, "token") + " in all")
	}
	lines := s.lists[budgetsPane].Render(t, ui.Size{W: inner.W, H: min(len(b.documents), inner.H)}, box.Focused, func(i, width int) string {
		d := b.documents[i]
		name := path.Base(d.Path)
		switch d.Status {
		case "":
			return t.Muted.Render(ui.Fit(name, nameWidth) + "not written")
		case prompt.Withheld:
			return ui.Fit(name, nameWidth) + ui.Error(t, "cannot be read")
		}
		return meter(t, name, d.TotalUnits, d.Allowance, width)
	})
	if len(b.documents) > 0 {
		used := 0
		for _, d := range b.documents {
			used += min(d.TotalUnits, b.limits.Document)
		}
		lines = append(lines, "  "+meter(t, t.Muted.Render("together"), used, b.limits.Total, inner.W-2))
	}
	return box.Render(t, size, lines)
}

const (
	nameWidth   = len("CURIOUS.md") + 1
	amountWidth = len(" 99,999")
	limitWidth  = len(" of 24,000")
	stateWidth  = len(" dropped ")
	// roomyMeter is the width from which the limit is spelled out.
	roomyMeter = 64
)

func meter(t *theme.Theme, name string, used, limit, width int) string {
	state := cmp.Or(ui.Overrun(t, used, limit), t.Muted.Render(plain.Number(used*100/max(limit, 1))+"%"))
	figures := ui.Right(plain.Number(used), amountWidth)
	if width >= roomyMeter {
		figures += t.Muted.Render(ui.Fit(" of "+plain.Number(limit), limitWidth))
	}
	figures += ui.Right(state+" ", stateWidth)
	return ui.Fit(name, nameWidth) + ui.Bar(t, used, limit, width-nameWidth-ui.Width(figures)) + figures
}
