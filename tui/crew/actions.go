package crew

import (
	"cmp"
	"context"

	tea "charm.land/bubbletea/v2"

	"clawa/home/pulse"
	"clawa/tui/action"
	"clawa/tui/screen"
)

// Actions implements screen.Screen.
func (s *Screen) Actions() []action.Group {
	r, env := s.selected(), s.env
	p := r.pulse
	open := func(path string, external bool) func() tea.Cmd {
		return func() tea.Cmd { return env.Open(screen.Open{Path: path, Edit: !external, External: external}) }
	}
	focus := func(detail bool) func() tea.Cmd {
		return func() tea.Cmd { s.inDetail = detail; return nil }
	}
	toggle, unrunnable := "turn off", action.Unless(!s.running(p), "It is running now")
	if !p.Enabled {
		toggle = "turn on"
	}
	if err := p.Runnable(env.Home); err != nil {
		unrunnable = err.Error()
	}
	return []action.Group{
		{Name: "A Clawa", Idle: r.kind != clawaRow, Actions: []action.Action{
			{Keys: action.Keys("a"), Hint: "act as", Title: "Make every screen show this Clawa", Off: action.Unless(r.clawa.ID != env.Home.Clawa.ID, "The screens already show this Clawa"), Run: func() tea.Cmd {
				env.Say("The screens now show " + r.clawa.Name)
				return env.ActAs(r.clawa.ID)
			}},
			{Keys: action.Keys("e"), Hint: "edit", Title: "Edit this Clawa's CLAW.md", Run: open(r.clawa.Path("CLAW.md"), false)},
			{Keys: action.Keys("E"), Title: "Edit this Clawa's CLAW.md in $EDITOR", Run: open(r.clawa.Path("CLAW.md"), true)},
		}},
		{Name: "A pulse", Idle: r.kind != pulseRow, Actions: []action.Action{
			{Keys: action.Keys("v"), Hint: "review", Title: "Review what changed in this pulse", Off: action.Unless(p.Held, "This version is already reviewed"), Run: func() tea.Cmd {
				return env.Show(screen.Review, screen.OpenChange{Path: p.Path})
			}},
			{Keys: action.Keys("x"), Hint: "run now", Title: "Run this pulse now", Off: unrunnable, Run: func() tea.Cmd { return s.run(p) }},
			{Keys: action.Keys("p"), Hint: "preview", Title: "Preview this pulse's call", Run: func() tea.Cmd { return s.preview(p) }},
			{Keys: action.Keys("space"), Hint: toggle, Title: "Turn this pulse on or off", Run: func() tea.Cmd { return s.toggle(p) }},
			{Keys: action.Keys("e"), Hint: "edit", Title: "Edit this pulse", Run: open(p.Path, false)},
			{Keys: action.Keys("E"), Title: "Edit this pulse in $EDITOR", Run: open(p.Path, true)},
		}},
		{Name: "Crew", Actions: []action.Action{
			{Keys: action.Keys("n"), Hint: "new", Title: "Create a specialist or a pulse", Run: s.askNew},
			{Title: "New specialist", Run: s.askSpecialist},
			{Title: "New pulse", Run: s.askPulse},
			{Keys: action.Keys("D"), Hint: action.Unless(r.kind != discordRow, "set up Discord"), Title: "Set up Discord", Run: func() tea.Cmd { return SetUpDiscord(env) }},
			{Keys: action.Keys("enter", "right", "l"), Title: "Go to the details", Run: focus(true)},
			{Keys: action.Keys("esc", "left", "h"), Title: "Go back to the list", Run: focus(false)},
			{Keys: action.Keys("tab"), Hint: "pane", Title: "Switch pane", Run: focus(!s.inDetail)},
		}},
	}
}

func (s *Screen) run(p pulse.Summary) tea.Cmd {
	h := s.env.Home
	s.started[p.Key()] = true
	var failure error
	return s.env.Do("Running "+p.Title, func() (string, error) {
		_, failure = pulse.Run(context.Background(), h, p.Pulse)
		return "", nil
	}, func() tea.Cmd {
		delete(s.started, p.Key())
		if failure != nil {
			return s.env.Fail(failure)
		}
		return s.env.Say("Ran " + p.Title)
	})
}

func (s *Screen) toggle(p pulse.Summary) tea.Cmd {
	h, done := s.env.Home, "Turned off "
	if !p.Enabled {
		done = "Turned on "
	}
	return s.env.Do("Saving", func() (string, error) { return done + cmp.Or(p.Title, p.ID), pulse.SetEnabled(h, p.Pulse, !p.Enabled) }, nil)
}

func (s *Screen) preview(p pulse.Summary) tea.Cmd {
	return s.env.Show(screen.NextCall, screen.ViewCall{From: screen.Crew, Clawa: p.Clawa.ID, Key: p.Room().Key})
}
