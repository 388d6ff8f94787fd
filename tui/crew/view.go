package crew

import (
	"cmp"
	"time"

	"clawa/home"
	"clawa/home/discord"
	"clawa/home/pulse"
	"clawa/memory/plain"
	"clawa/tui/ui"
)

// View implements screen.Screen.
func (s *Screen) View() []string { return s.Render(s.env.Size, s.listPane, s.detailPane) }

func (s *Screen) listPane(size ui.Size) []string {
	t := s.env.Theme
	lines := s.list.Render(t, ui.Inner(size), !s.InDetail, func(i, width int) string {
		label, note := s.line(s.rows[i])
		return ui.Spread(label, note, width)
	})
	return ui.Pane{Title: "Crew", Focused: !s.InDetail, Scroll: s.list.Position()}.Render(t, size, lines)
}

// line is a row's name, and its state in a word or two.
func (s *Screen) line(r row) (label, note string) {
	t := s.env.Theme
	switch r.kind {
	case clawaRow:
		if r.clawa.ID == s.env.Home.Clawa.ID {
			note = t.Accent.Render("current")
		} else if !r.clawa.Enabled {
			note = t.Muted.Render("off")
		}
		return plain.Line(r.clawa.Name), note
	case pulseRow:
		return plain.Line(r.pulse.Title), s.pulseState(r.pulse)
	case noPulseRow:
		return t.Muted.Render("None yet"), ""
	case serveRow:
		return "Serve", s.serveState()
	case discordRow:
		return "Discord", s.discordState()
	default:
		return ui.Heading(t, r.key, s.env.Size.W), ""
	}
}

func (s *Screen) pulseState(p pulse.Summary) string {
	t := s.env.Theme
	switch status := p.Status(); {
	case s.running(p):
		return t.Accent.Render("running")
	case status == pulse.Invalid:
		return ui.Error(t, "invalid")
	case status == pulse.Off:
		return t.Muted.Render("off")
	case s.env.Home.Runtime != home.RuntimeClawa:
		return t.Muted.Render("pi-clawa")
	case status == pulse.Held:
		return ui.Warning(t, "held")
	case p.Failed:
		return ui.Error(t, "failed")
	case p.Schedule.Manual():
		return t.Muted.Render("manual")
	case p.Next.IsZero():
		return t.Muted.Render("past")
	case !p.Next.After(s.now):
		return t.Muted.Render("due")
	}
	return t.Muted.Render(soon(p.Next, s.now))
}

// soon is short enough to leave room for a title: a day's name within the week.
func soon(at, now time.Time) string {
	if at.YearDay() != now.YearDay() && at.Before(now.AddDate(0, 0, 6)) {
		return at.Format("Mon 15:04")
	}
	return plain.When(at, now)
}

func (s *Screen) serveState() string {
	t := s.env.Theme
	switch {
	case !s.serve.Running:
		return t.Muted.Render("stopped")
	case s.serve.Problem != "":
		return ui.Error(t, "problem")
	}
	return ui.Good(t, "running")
}

func (s *Screen) discordState() string {
	t := s.env.Theme
	switch {
	case s.discordErr != nil, s.serve.Discord == discord.Failed:
		return ui.Error(t, "failed")
	case !s.discord.HasToken():
		return t.Muted.Render("not set up")
	case s.serve.Discord == discord.Connected:
		return ui.Good(t, "connected")
	}
	return t.Muted.Render(string(cmp.Or(s.serve.Discord, discord.Offline)))
}
