package crew

import (
	"context"
	"os/exec"

	tea "charm.land/bubbletea/v2"

	"clawa/home"
	"clawa/home/pi"
	"clawa/home/pulse"
	"clawa/memory/plain"
	"clawa/tui/action"
	"clawa/tui/dialog"
	"clawa/tui/screen"
)

// Actions implements screen.Screen.
func (s *Screen) Actions() []action.Group {
	r, env := s.selected(), s.env
	p := r.pulse
	open := func(path string, external bool) func() tea.Cmd {
		return func() tea.Cmd { return env.Open(screen.Open{Path: path, Edit: !external, External: external}) }
	}
	toggle, run, unrunnable := "turn off", "run now", action.Unless(!s.running(p), "Serve is running it now")
	if !p.Enabled {
		toggle = "turn on"
	}
	if s.started[p.Key()] != nil {
		run, unrunnable = "stop", ""
	} else if err := p.Runnable(env.Home); err != nil {
		unrunnable = err.Error()
	}
	return s.Crossing(s.env.Size, []action.Group{
		{Name: "Crew: a Clawa", Idle: r.kind != clawaRow, Actions: []action.Action{
			{Keys: action.Keys("a"), Hint: "switch to", Title: "Make every screen show this Clawa", Off: action.Unless(r.clawa.ID != env.Home.Clawa.ID, "The screens already show this Clawa"), Run: func() tea.Cmd {
				env.Say("The screens now show " + r.clawa.Name)
				return env.ActAs(r.clawa.ID)
			}},
			{Keys: action.Keys("c"), Hint: "chat", Title: "Chat with this Clawa, in Pi", Run: func() tea.Cmd { return s.chat(r.clawa) }},
			{Keys: action.Keys("p"), Hint: "next call", Title: "Preview this Clawa's next call", Run: func() tea.Cmd { return s.preview(r.clawa, "") }},
			{Keys: action.Keys("e"), Hint: "edit", Title: "Edit this Clawa's CLAW.md", Run: open(r.clawa.Path("CLAW.md"), false)},
			{Keys: action.Keys("E"), Title: "Edit this Clawa's CLAW.md in $EDITOR", Run: open(r.clawa.Path("CLAW.md"), true)},
		}},
		{Name: "Crew: a pulse", Idle: r.kind != pulseRow, Actions: []action.Action{
			{Keys: action.Keys("v"), Hint: "review", Title: "Review what changed in this pulse", Off: action.Unless(p.Held, "This version is already reviewed"), Run: func() tea.Cmd {
				return env.Show(screen.Review, screen.OpenChange{Path: p.Path})
			}},
			{Keys: action.Keys("x"), Hint: run, Title: "Run this pulse now, or stop that run", Off: unrunnable, Run: func() tea.Cmd { return s.run(p) }},
			{Keys: action.Keys("p"), Hint: "next call", Title: "Preview this pulse's call", Run: func() tea.Cmd { return s.preview(p.Clawa, p.Room().Key) }},
			{Keys: action.Keys("space"), Hint: toggle, Title: "Turn this pulse on or off", Run: func() tea.Cmd { return s.toggle(p) }},
			{Keys: action.Keys("e"), Hint: "edit", Title: "Edit this pulse", Run: open(p.Path, false)},
			{Keys: action.Keys("E"), Title: "Edit this pulse in $EDITOR", Run: open(p.Path, true)},
			{Keys: action.Keys("d"), Title: "Delete this pulse", Run: func() tea.Cmd { return s.askDelete(p) }},
		}},
		{Name: "Crew", Actions: []action.Action{
			{Keys: action.Keys("D"), Hint: action.HintIf(r.kind == discordRow, "set up"), Title: "Set up Discord", Run: func() tea.Cmd { return SetUpDiscord(env) }},
			{Keys: action.Keys("n"), Hint: "new", Title: "Create a specialist or a pulse", Run: s.askNew},
			{Title: "New specialist", Run: s.askSpecialist},
			{Title: "New pulse", Run: s.askPulse},
		}},
	}, []action.Group{
		{Name: "Crew: the list", Idle: s.InDetail, Actions: []action.Action{s.In("read", "Go to the details")}},
		{Name: "Crew: the details", Idle: !s.InDetail, Actions: []action.Action{s.Out()}},
	}, nil)
}

func (s *Screen) run(p pulse.Summary) tea.Cmd {
	if stop := s.started[p.Key()]; stop != nil {
		stop()
		return nil
	}
	h := s.env.Home
	ctx, stop := context.WithCancel(context.Background())
	s.started[p.Key()] = stop
	var failure error
	return s.env.Do("Running "+p.Title+" (x stops it)", func() (string, error) {
		defer stop()
		// The row may be older than the file, or than its review.
		var current pulse.Pulse
		if current, failure = pulse.Find(h, p.Key()); failure == nil {
			_, failure = pulse.Run(ctx, h, current)
		}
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
	return s.env.Do("Saving", func() (string, error) { return done + p.Title, pulse.SetEnabled(h, p.Pulse, !p.Enabled) }, nil)
}

func (s *Screen) askDelete(p pulse.Summary) tea.Cmd {
	h := s.env.Home
	return s.env.Ask(dialog.Confirm("Delete "+plain.Line(p.Title)+"?", plain.Line(p.Path)+" goes, and u brings it back.", "Delete it", func() tea.Cmd {
		return s.env.Do("Deleting", func() (string, error) { return "Deleted " + p.Title, pulse.Delete(h, p.Pulse) }, nil)
	}))
}

func (s *Screen) preview(c home.Clawa, room string) tea.Cmd {
	return s.env.Show(screen.NextCall, screen.ViewCall{From: screen.Crew, Clawa: c.ID, Key: room})
}

func (s *Screen) chat(c home.Clawa) tea.Cmd {
	h, err := s.env.Home.As(c.ID)
	if err != nil {
		return s.env.Fail(err)
	}
	return screen.Go(func() (*exec.Cmd, error) { return pi.Chat(h, false, nil) }, func(cmd *exec.Cmd, err error) tea.Cmd {
		if err != nil {
			return s.env.Fail(err)
		}
		return screen.Exec(cmd, s.env.Fail)
	})
}
