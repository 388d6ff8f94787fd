package crew

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	tea "charm.land/bubbletea/v2"

	"clawa/home"
	"clawa/home/crew"
	"clawa/home/pulse"
	"clawa/home/pulse/spec"
	"clawa/memory/plain"
	"clawa/tui/dialog"
	"clawa/tui/ui"
)

func (s *Screen) askNew() tea.Cmd {
	return s.env.Ask(&dialog.Choice{Title: "New", Options: []dialog.Option{
		{Key: "p", Label: "A pulse: work that " + plain.Line(s.env.Home.Clawa.Name) + " does on a schedule", Run: s.askPulse},
		{Key: "s", Label: "A specialist: another Clawa, with its own voice", Run: s.askSpecialist},
	}})
}

func (s *Screen) askSpecialist() tea.Cmd {
	env := s.env
	return env.Ask(&dialog.Input{
		Title: "New specialist · 1 of 2", Body: "What is it called?", Placeholder: "Scout",
		Submit: func(name string) (tea.Cmd, error) {
			if err := crew.CheckName(env.Home, name); err != nil {
				return nil, err
			}
			return env.Ask(&dialog.Input{
				Title: "New specialist · 2 of 2", Placeholder: "Finds and checks sources",
				Body: "What is " + plain.Line(name) + " for? This goes into its CLAW.md and into the crew map, where the main Clawa reads whom to ask.",
				Submit: func(purpose string) (tea.Cmd, error) {
					h, added := env.Home, home.Clawa{}
					return env.Do("Adding "+name, func() (_ string, err error) {
						added, err = crew.Add(h, name, purpose)
						return "Added " + name + " in " + added.Dir + "/", err
					}, func() tea.Cmd { return s.goTo("clawa " + added.ID) }), nil
				},
			}), nil
		},
	})
}

func (s *Screen) askPulse() tea.Cmd {
	return s.env.Ask(&dialog.Input{
		Title: "New pulse · 1 of 3", Body: "What is it called?", Placeholder: "Morning brief",
		Submit: func(title string) (tea.Cmd, error) {
			if title == "" {
				return nil, errors.New("a pulse needs a title")
			}
			return s.askSchedule(title), nil
		},
	})
}

func (s *Screen) askSchedule(title string) tea.Cmd {
	const usual = "daily 9:00"
	t, body := s.env.Theme, "When does it run?\n"
	for _, example := range [][2]string{
		{usual, "in local time"}, {"weekly mon 10:00", ""}, {"every 30m", "or 4h, or 2d"},
		{time.Now().AddDate(0, 0, 1).Format("at 2006-01-02 9:00"), "once"}, {"manual", "only when you run it"},
	} {
		body += "\n  " + t.Info.Render(ui.Fit(example[0], 21)) + t.Muted.Render(example[1])
	}
	return s.env.Ask(&dialog.Input{
		Title: "New pulse · 2 of 3", Body: body, Placeholder: usual,
		Submit: func(schedule string) (tea.Cmd, error) {
			schedule = cmp.Or(schedule, usual)
			if _, err := spec.ParseSchedule(schedule); err != nil {
				return nil, err
			}
			return s.askTask(title, schedule), nil
		},
	})
}

func (s *Screen) askTask(title, schedule string) tea.Cmd {
	env := s.env
	return env.Ask(&dialog.Input{
		Title: "New pulse · 3 of 3", Placeholder: "Sum up what is new in memory",
		Body: fmt.Sprintf("What should %s do? It will see only text shared with T2. To give it more, edit the pulse afterwards.", plain.Line(env.Home.Clawa.Name)),
		Submit: func(task string) (tea.Cmd, error) {
			if task == "" {
				return nil, errors.New("say what it should do")
			}
			h, path := env.Home, ""
			return env.Do("Creating "+title, func() (_ string, err error) {
				path, err = pulse.Create(h, title, schedule, task)
				return "Created " + path, err
			}, func() tea.Cmd { return s.goTo(path) }), nil
		},
	})
}
