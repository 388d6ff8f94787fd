package welcome

import (
	"errors"
	"fmt"

	tea "charm.land/bubbletea/v2"

	"clawa/home"
	"clawa/home/portrait"
	"clawa/home/setup"
	"clawa/memory/plain"
	"clawa/memory/scan"
	"clawa/tui/picture"
	"clawa/tui/ui"
)

func (m *Model) menu() *step {
	return &step{
		title: "A home for your agent",
		about: "Your agent lives in a folder of Markdown. clawa shows what it sends, what it changes and who can hear it.",
		choices: []choice{
			{"Create a home", "A few questions, about two minutes", func() tea.Cmd {
				m.plan = setup.Plan{Dir: m.plan.Dir}
				return m.next(m.askPlace())
			}},
			{"Import one", "From an OpenClaw workspace or a Hermes home", func() tea.Cmd { return m.next(m.askSource()) }},
			{"Look around the demo", "A fictional home that you cannot break", func() tea.Cmd { m.outcome.Demo = true; return tea.Quit }},
		},
	}
}

// question is one whose answer becomes a line of a document.
type question struct {
	title, about, file string
	answer             func(*setup.Answers) *string
	suggestions        []string
}

func (m *Model) questions() []question {
	return []question{
		{"What is your agent called?", "Skip anything you like: it will ask you later, in conversation.", "CLAW.md",
			func(a *setup.Answers) *string { return &a.Name }, []string{"Clawa", "Juniper", "Pebble"}},
		{"How should it sound?", "Name and voice go with it into any group that you let it join.", "CLAW.md",
			func(a *setup.Answers) *string { return &a.Voice }, []string{"warm, direct and brief", "dry, precise and a little wry", "curious and playful"}},
		{"What should it call you?", "This document is about you. No group ever sees it, unless you share a part.", "HUMAN.md",
			func(a *setup.Answers) *string { return &a.Human }, []string{m.user.name}},
		{"What may it bring up in private chat?", "Private chat is this terminal, and any direct room that you list as yours.", "HUMAN.md",
			func(a *setup.Answers) *string { return &a.PrivateChat }, []string{"anything I have told it", "all but health and money", "only what I raise first"}},
		{"What may it keep in local notes?", "Notes stay on this machine until it reads one. Then they go to the model's provider too.", "HUMAN.md",
			func(a *setup.Answers) *string { return &a.LocalNotes }, []string{"preferences, plans, projects", "anything but secrets", "only what I ask it to"}},
		{"What needs your approval first?", "This is an instruction that it follows, not a lock.", home.Instructions,
			func(a *setup.Answers) *string { return &a.Approvals }, []string{"messaging, buying or deleting", "any action outside its home", "spending money"}},
	}
}

// stage numbers the steps of creating: the place, the questions, the portrait and git.
func (m *Model) stage(at int) stage { return stage{at, len(m.questions()) + 3} }

func (m *Model) askPlace() *step {
	s := m.placeStep(func(dir string) (setup.Plan, error) { return setup.Plan{Dir: dir}, setup.CheckDir(dir) }, func(plan setup.Plan) tea.Cmd {
		m.plan.Dir = plan.Dir
		return m.next(m.ask(0))
	})
	s.stage, s.aside = m.stage(1), m.layout(func() setup.Plan { return setup.Plan{Dir: m.user.newFolder(s.answer())} })
	return s
}

// placeStep asks where the home is to live, until plan accepts the folder.
func (m *Model) placeStep(plan func(dir string) (setup.Plan, error), then func(setup.Plan) tea.Cmd) *step {
	return &step{
		title:   "Where should the home live?",
		about:   "It is an ordinary folder. Nothing is written until you confirm at the end, and nothing is ever overwritten.",
		field:   ui.NewField("", "type a folder"),
		choices: suggest(home.Tilde(m.plan.Dir)),
		submit: func(typed string) tea.Cmd {
			dir := m.user.newFolder(typed)
			return try(m, "Looking there", func() (setup.Plan, error) {
				if typed == "" || dir == m.user.dir {
					return setup.Plan{}, errors.New("the home needs a folder of its own, such as ~/clawa-home")
				}
				return plan(dir)
			}, then)
		},
	}
}

func (m *Model) ask(i int) *step {
	questions := m.questions()
	if i == len(questions) {
		return m.askPortrait()
	}
	q := questions[i]
	s := &step{stage: m.stage(i + 2), title: q.title, about: q.about, choices: suggest(q.suggestions...)}
	s.field = ui.NewField(*q.answer(&m.plan.Answers), "type your own")
	record := func(answer string) tea.Cmd {
		*q.answer(&m.plan.Answers) = answer
		return m.next(m.ask(i + 1))
	}
	s.skip = func() tea.Cmd { return record("") }
	s.submit = func(answer string) tea.Cmd {
		return try(m, "Checking", func() (string, error) { return answer, harmless(answer) }, record)
	}
	s.aside = shaping(q.file, func(answered bool) setup.Answers {
		answers := m.plan.Answers
		// Two different answers show which line of the file is this question's.
		if *q.answer(&answers) = s.answer(); !answered {
			*q.answer(&answers) += "?"
		}
		return answers
	})
	return s
}

func harmless(answer string) error {
	var scanner scan.Scanner
	if found := append(scanner.Secrets(answer), scanner.Accounts(answer)...); len(found) > 0 {
		return fmt.Errorf("that looks private (%s), and this document is sent to the provider on every turn; leave it out", found[0].Rule)
	}
	return nil
}

func (m *Model) askPortrait() *step {
	type brought struct {
		files   map[string][]byte
		picture picture.Picture
		title   string
	}
	s := &step{
		stage: m.stage(len(m.questions()) + 2), title: "Does it have a face?",
		about: "A portrait is optional. A model that can see is shown it once in each conversation. A small copy is kept, without location or other metadata.",
		field: ui.NewField("", "type a path, or drop a file"), aside: noPortrait,
	}
	s.skip = func() tea.Cmd {
		m.plan.Brought = nil
		return m.next(m.askGit())
	}
	s.submit = func(typed string) tea.Cmd {
		if typed == "" {
			return s.skip()
		}
		return try(m, "Reading the picture", func() (b brought, err error) {
			file, err := existing(typed)
			if err != nil {
				return b, err
			}
			p, data, err := portrait.Bring(file)
			if err != nil {
				return b, err
			}
			img, err := p.Image()
			if err != nil {
				return b, err
			}
			return brought{map[string][]byte{p.Path: data}, picture.New(img), p.Path + " · " + p.Bounded.String()}, nil
		}, func(b brought) tea.Cmd {
			m.plan.Brought = b.files
			return m.next(&step{
				stage: s.stage, title: "Is this the one?", about: "Escape goes back for another.", aside: drawn(b.title, b.picture),
				choices: []choice{{label: "Yes, use it", run: func() tea.Cmd { return m.next(m.askGit()) }}},
			})
		})
	}
	return s
}

func (m *Model) askGit() *step {
	use := func(git bool) func() tea.Cmd {
		return func() tea.Cmd {
			m.plan.Answers.Git = git
			return m.next(m.confirm("Create the home", m.layout(func() setup.Plan { return m.plan })))
		}
	}
	return &step{
		stage: m.stage(len(m.questions()) + 3), title: "Keep it in git?",
		about:   "Git would track the documents and memory/, and ignore private memory, notes, conversations and Discord. Review and undo work either way.",
		choices: []choice{{label: "Yes, use git", run: use(true)}, {label: "No", run: use(false)}},
		skip:    use(false),
		aside:   shaping(".gitignore", func(bool) setup.Answers { return setup.Answers{Git: true} }),
	}
}

// confirm is the last step before anything is written.
func (m *Model) confirm(act string, what aside) *step {
	return &step{
		title: "Ready?", aside: what,
		about: "The home will be at " + plain.Line(home.Tilde(m.plan.Dir)) + ". Any file that is there already stays as it is.",
		choices: []choice{{label: act, run: func() tea.Cmd {
			plan := m.plan
			return try(m, creating, func() (arrival, error) { return create(plan) }, m.arrive)
		}}},
	}
}
