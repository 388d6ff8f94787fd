package welcome

import (
	"cmp"
	"errors"
	"os/exec"
	"strings"

	tea "charm.land/bubbletea/v2"

	"clawa/home"
	"clawa/home/pi"
	"clawa/home/prompt"
	"clawa/home/setup"
	"clawa/home/trust"
	"clawa/memory/plain"
	"clawa/tui/screen"
	"clawa/tui/theme"
	"clawa/tui/ui"
)

// arrival is a home that has just been made.
type arrival struct {
	*setup.Created
	name string
	call *prompt.Call
}

func create(plan setup.Plan) (a arrival, err error) {
	if a.Created, err = setup.Create(plan); err != nil {
		return a, err
	}
	h, err := home.Open(home.Options{Dir: a.Root})
	if err != nil {
		return a, err
	}
	defer h.Close()
	a.name = plain.Line(h.Clawa.Name)
	a.call, err = prompt.Assemble(h, prompt.Request{Room: trust.Terminal()})
	return a, err
}

func (m *Model) arrive(a arrival) tea.Cmd {
	m.trail, m.outcome.Home = nil, a.Root // What is written cannot be walked back.
	about := "The home is made. Here is what it puts in the very first call to your model's provider, and in every call after.\n\n" +
		"Pages in memory/ are sent too, whenever " + a.name + " reads one. So keep passwords out of all of it."
	for _, note := range a.Notes {
		about += "\n\n" + theme.MarkWarning + " " + plain.Text(note)
	}
	return m.next(&step{
		title: "Stored locally does not mean never sent", about: about,
		aside:   cached(func(t *theme.Theme, size ui.Size) sheet { return firstCall(t, size.W, a.call) }),
		choices: []choice{{label: "I see", run: func() tea.Cmd { return m.findPi(a, m.next) }}},
	})
}

func firstCall(t *theme.Theme, width int, call *prompt.Call) sheet {
	var contents, texts []string
	for _, part := range call.Parts {
		if name := plain.Line(cmp.Or(part.Path, part.Title)); part.Status.InCall() {
			contents = append(contents, ui.Spread(name, t.Muted.Render(plain.Number(part.Tokens)), width))
			if part.Text != "" {
				texts = append(texts, "", ui.Rule(t, t.Bold.Render(name), width))
				texts = append(texts, markdown(t, strings.TrimSpace(part.Text), width)...)
			}
		}
	}
	contents = append(contents, t.Muted.Render("and Pi's own prompt and tools"))
	return sheet{title: "The first call ≈ " + plain.Count(call.Tokens, "token"), lines: append(contents, texts...)}
}

// findPi looks for Pi, and hands show the step that says what it found.
func (m *Model) findPi(a arrival, show func(*step) tea.Cmd) tea.Cmd {
	type found struct {
		pi.Program
		missing error
	}
	return try(m, "Looking for Pi", func() (f found, _ error) {
		f.Program, f.missing = pi.Find()
		return f, nil
	}, func(f found) tea.Cmd {
		s := &step{}
		tour := choice{"Take the tour", "One minute, seven screens", func() tea.Cmd { m.outcome.Tour = true; return tea.Quit }}
		if f.missing == nil {
			s.aside = cheatSheet(a.Root)
			s.title = theme.MarkGood + " Pi " + plain.Line(f.Version) + " is ready"
			s.about = a.name + " runs on Pi, which holds your provider's login. If you have none yet, type /login in Pi. Type /quit to come back here."
			s.choices = []choice{{"Say hello to " + a.name, "Opens Pi in this terminal", func() tea.Cmd { return m.chat(a.Root) }}, tour}
			return show(s)
		}
		// With nothing beside it, the command fits on one line and can be copied.
		s.title = "One thing is missing: Pi"
		s.about = a.name + " runs on Pi, which you install with Node.js 26. Everything else works without it. In another terminal, run:\n\n" + m.theme.Glow.Render(pi.InstallCommand)
		if !errors.Is(f.missing, pi.ErrMissing) {
			reason, _, _ := strings.Cut(f.missing.Error(), "; ") // The cure is on the screen already.
			s.problem = errors.New(reason)
		}
		again := func() tea.Cmd {
			return m.findPi(a, func(next *step) tea.Cmd {
				if next.aside == nil {
					s.problem = cmp.Or(next.problem, errors.New("it is not there yet"))
					return nil
				}
				m.trail = m.trail[:len(m.trail)-1]
				return m.next(next)
			})
		}
		s.choices = []choice{{"Check again", "Once that has finished", again}, tour}
		return show(s)
	})
}

func (m *Model) chat(dir string) tea.Cmd {
	return try(m, "Starting Pi", func() (*exec.Cmd, error) {
		h, err := home.Open(home.Options{Dir: dir})
		if err != nil {
			return nil, err
		}
		defer h.Close()
		return pi.Chat(h, false, nil)
	}, func(cmd *exec.Cmd) tea.Cmd {
		return screen.Exec(cmd, func(err error) tea.Cmd {
			m.step().problem = err
			m.step().list.Select(1) // The tour comes next.
			return nil
		})
	})
}

func cheatSheet(dir string) aside {
	return func(t *theme.Theme, size ui.Size) sheet {
		lines := []string{""}
		for _, c := range [][2]string{
			{"cd " + plain.Line(home.Tilde(dir)), "clawa uses the home that you are in, else $CLAWA_HOME, else ~/clawa-home."},
			{"clawa chat", "Talk to your agent."},
			{"clawa", "See what it sends, review what it changed, and edit its home."},
		} {
			lines = append(lines, ui.Hang(t.Faint.Render("$ "), t.Glow.Bold(true).Render(c[0]), size.W)...)
			lines = append(append(lines, ui.Hang("  ", t.Muted.Render(c[1]), size.W)...), "")
		}
		return sheet{title: "From now on", lines: lines}
	}
}
