package overview

import (
	"clawa/home/desk"
	"clawa/memory/plain"
	"clawa/tui/screen"
	"clawa/tui/ui"
)

func (s *Screen) viewWaiting(size ui.Size) []string {
	t, list, inner := s.env.Theme, &s.lists[waitingPane], ui.Inner(size)
	box := ui.Pane{Title: "Waiting for review", Focused: s.focus == waitingPane}
	if len(s.waiting) == 0 {
		lines := []string{t.Muted.Render("Looking…")}
		if s.queueErr != nil {
			lines = ui.Outdent(ui.Error(t, plain.Line(s.queueErr.Error())), inner.W)
		} else if s.queued {
			lines = append([]string{ui.Good(t, "") + " Nothing waits.", ""},
				ui.Wrap(t.Muted.Render("What your agent changes will be listed here."), inner.W)...)
		}
		return box.Render(t, size, lines)
	}
	box.Note = t.Glow.Bold(true).Render(plain.Number(len(s.waiting)))
	lines := list.Render(t, inner, box.Focused, func(i, width int) string {
		item := s.waiting[i]
		tally := ui.Tally(t, item.Added, item.Removed) + " " + ui.Fit(screen.Sign(t, desk.Severity(item.Risk), ""), 1)
		return ui.Spread(ui.Path(t, item.Path, width-ui.Width(tally)-1), tally, width)
	})
	box.Scroll = list.Position()
	return box.Render(t, size, lines)
}
