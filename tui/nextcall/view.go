package nextcall

import (
	"strings"

	"clawa/home/prompt"
	"clawa/memory/plain"
	"clawa/tui/screen"
	"clawa/tui/theme"
	"clawa/tui/ui"
)

// View implements screen.Screen.
func (s *Screen) View() []string {
	t, size := s.env.Theme, s.env.Size
	size.H -= s.headerHeight()
	var body []string
	switch {
	case s.problem != nil:
		body = ui.Empty(t, size, "This call cannot be shown", plain.Line(s.problem.Error()))
	case s.wire.running():
		body = ui.Empty(t, size, "Running Pi dry…", "It works on a copy of the conversation, and cannot open a connection.")
	case s.wire != nil && s.wire.problem != nil:
		body = ui.Empty(t, size, "The exact request cannot be shown", plain.Sentence(plain.Line(s.wire.problem.Error())), "", ui.Hint(t, "esc", "goes back to the parts, which need no Pi"))
	default:
		body = s.Render(size, s.listView, s.detailView)
	}
	return append(s.header(), body...)
}

const (
	figureWidth = 7
	// A document's row leaves this much for its name, status and figure. Its bar has the rest.
	besideBar, minBar, maxBar = 21, 4, 10
)

func (s *Screen) listView(size ui.Size) []string {
	t, list := s.env.Theme, s.showing()
	pane, compared := ui.Pane{Title: "Request", Focused: !s.InDetail}, s.wire == nil && s.other != nil
	switch {
	case compared && s.shared():
		pane.Title, pane.Note = "Tokens", t.Key.Render(s.call.Room.Tier.String())+t.Muted.Render(ui.Right("T1", figureWidth))
	case compared:
		pane.Title, pane.Note = "Tokens", t.Key.Render("after")+t.Muted.Render(ui.Right("now", figureWidth))
	case s.wire == nil:
		pane.Title, pane.Note = "Parts", t.Muted.Render("tokens")
	}
	lines := list.Render(t, ui.Inner(size), !s.InDetail, func(i, width int) string {
		e := list.entries[i]
		if e.heading {
			return ui.Heading(t, e.title, width)
		}
		right := e.status(t)
		bar := min(width-besideBar, maxBar)
		if e.row.Kind == prompt.KindDocument && e.row.Status != prompt.Withheld && e.row.Status != prompt.Dropped && bar >= minBar && !compared {
			right += " " + ui.Bar(t, e.row.TotalUnits, e.row.Allowance, bar)
		}
		if e.figure != "" || e.other != "" {
			right += ui.Right(" "+e.figure, max(figureWidth-1, ui.Width(e.figure)+1))
			if compared {
				right += t.Muted.Render(ui.Right(e.other, figureWidth))
			}
		}
		if e.row.Kind == prompt.KindMemory && e.row.Status == prompt.OnDemand && ui.Width(e.title+e.row.Reason) < width {
			right = t.Muted.Render(e.row.Reason)
		}
		title := plain.Line(e.title)
		if e.row.Path == e.title {
			title = ui.Path(t, e.title, width-ui.Width(right)-1)
		}
		return ui.Spread(title, right, width)
	})
	pane.Scroll = list.Position()
	return pane.Render(t, size, lines)
}

func (e entry) status(t *theme.Theme) string {
	switch e.row.Status {
	case prompt.Cut:
		return t.Warning.Render("cut")
	case prompt.Dropped:
		return t.Error.Render("dropped")
	}
	return screen.Sign(t, e.mark, "")
}

func (s *Screen) detailView(size ui.Size) []string {
	t, e, inner := s.env.Theme, s.showing().selected(), ui.Inner(size)
	pane := ui.Pane{Title: plain.Line(e.title), Focused: s.InDetail}
	if e.note != "" {
		pane.Note = t.Muted.Render(e.note)
	}
	if e.row.Tokens > 0 {
		pane.Foot = t.Muted.Render("≈ " + plain.Count(e.row.Tokens, "token"))
	}
	lines := e.factLines(t, inner.W)
	if limit := inner.H * 2 / 5; e.text != nil && len(lines) > limit {
		lines = append(lines[:max(limit-1, 0)], t.Muted.Render("…"))
	}
	if len(lines) > 0 {
		lines = append(lines, "")
	}
	if e.text != nil && e.text.beside {
		lines = append(lines, s.legend(inner.W))
	}
	rest := ui.Size{W: inner.W, H: inner.H - len(lines)}
	switch {
	case rest.W <= 0 || rest.H <= 0:
	case e.text != nil:
		lines = append(lines, e.text.view(t, rest)...)
		pane.Scroll = e.text.position()
	case e.row.Kind == prompt.KindImage && e.row.Version == s.face.version:
		lines = append(lines, s.face.view(t, rest)...)
	}
	return pane.Render(t, size, lines)
}

func (e entry) factLines(t *theme.Theme, width int) (lines []string) {
	for _, f := range e.facts {
		text := plain.Line(f.text)
		if f.mark == "" {
			lines = append(lines, ui.Wrap(t.Muted.Render(text), width)...)
			continue
		}
		if text = strings.TrimSuffix(text, ".") + "."; f.fix != "" {
			text += " " + t.Muted.Render("→ "+plain.Line(f.fix))
		}
		lines = append(lines, ui.Hang(screen.Sign(t, f.mark, "")+" ", text, width)...)
	}
	return lines
}

// legend explains a text that holds a room's lines beside T1's.
func (s *Screen) legend(width int) string {
	t, tier := s.env.Theme, s.call.Room.Tier.String()
	if width < sideBySide {
		return "    " + t.Good.Render(markShared) + " " + tier + " gets this" + t.Muted.Render("   the rest is T1's alone")
	}
	return "    " + ui.Fit(t.Bold.Render(tier+" gets"), (width-7)/2) + t.Faint.Render(" │ ") + t.Bold.Render("T1 gets")
}
