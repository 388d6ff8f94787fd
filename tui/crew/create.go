package crew

import (
	"errors"
	"fmt"

	tea "charm.land/bubbletea/v2"

	"clawa/home"
	"clawa/home/crew"
	"clawa/home/pulse"
	"clawa/home/pulse/spec"
	"clawa/memory/plain"
	"clawa/tui/dialog"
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
	return s.env.Ask(&dialog.Input{
		Title: "New pulse · 2 of 3", Body: "When does it run? Write " + spec.Grammar + ".", Value: "daily 9:00",
		Submit: func(schedule string) (tea.Cmd, error) {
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
