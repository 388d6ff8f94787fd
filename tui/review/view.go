package review

import (
	"cmp"
	"fmt"
	"strings"

	"clawa/home/desk"
	"clawa/memory/plain"
	"clawa/tui/jobs"
	"clawa/tui/screen"
	"clawa/tui/ui"
)

// View implements screen.Screen.
func (s *Screen) View() []string {
	t := s.env.Theme
	whole := func(headline string, next ...string) []string {
		return ui.Pane{Title: "Waiting", Focused: true}.Render(t, s.env.Size, ui.Empty(t, ui.Inner(s.env.Size), headline, next...))
	}
	switch {
	case s.draft != nil:
		return s.draftView()
	case s.history != nil:
		return s.history.view()
	case s.queue == nil:
		return whole("Looking for changes…")
	case s.queue.err != nil:
		return whole("Review is not available", t.Error.Render(plain.Line(s.queue.err.Error())), "", ui.Hint(t, "ctrl+r", "try again"))
	case len(s.rows) == 0:
		return whole(ui.Good(t, "")+" Nothing waits for review",
			"What the agent changes, and what it proposes to remember, appears here.", "",
			ui.Hint(t, "c", "commit")+"   "+ui.Hint(t, "u", "undo")+"   "+ui.Hint(t, "H", "history"))
	}
	lines := s.layout().Render(s.env.Size, s.listView, s.detailView)
	s.seen.item.Draw(s.sight())
	s.seen.unflagged.Draw(s.queue.batch)
	return lines
}

func (s *Screen) listView(size ui.Size) []string {
	t := s.env.Theme
	lines := s.list.Render(t, ui.Inner(size), !s.InDetail, s.rowView)
	pane := ui.Pane{Title: "Waiting", Focused: !s.InDetail, Scroll: s.list.Position()}
	if flagged := len(s.queue.items) - len(s.queue.unflagged); flagged > 0 {
		pane.Note = t.Warning.Render(plain.Number(flagged) + " flagged")
	}
	return pane.Render(t, size, lines)
}

func (s *Screen) rowView(i, width int) string {
	t, r := s.env.Theme, s.rows[i]
	switch {
	case r.job != nil:
		return jobs.Row(t, *r.job, width)
	case r.entry == nil:
		origin := r.heading
		if ui.Width(origin+" "+r.when) > width {
			origin = strings.Replace(origin, "Remembered from", "From", 1)
		}
		if ui.Width(origin+" "+r.when) > width { // What it was about says more than when.
			r.when = ""
		}
		return ui.Spread(ui.Heading(t, origin, width), t.Muted.Render(r.when), width)
	}
	it := r.entry.Item
	tail := counts(t, it)
	if it.State() != "" && ui.Width(it.Path)+ui.Width(tail)+3 > width {
		tail = t.Info.Render(it.State())
	}
	tail += " " + cmp.Or(screen.Sign(t, desk.Severity(it.Risk), ""), " ")
	return ui.Spread(ui.Path(t, it.Path, width-ui.Width(tail)-1), tail, width)
}

func (s *Screen) detailView(size ui.Size) []string {
	t, it := s.env.Theme, s.shown
	if it == nil {
		return s.jobView(size)
	}
	frame := ui.Pane{Focused: s.InDetail}
	place := ""
	if len(it.Hunks) > 1 {
		place = t.Muted.Render(fmt.Sprintf("hunk %s of %s", plain.Number(s.hunk()+1), plain.Number(len(it.Hunks))))
	}
	source := t.Muted.Render("already on disk")
	if p := it.Proposal; p != nil {
		if source = t.Muted.Render("proposed"); p.Session != "" {
			source = ui.Dots(t, source, ui.Hint(t, "t", "conversation"))
		}
	}
	frame.Foot = ui.Dots(t, source, place)
	return s.diffPane(frame, size, true)
}
