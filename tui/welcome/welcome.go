// Package welcome is the walkthrough for someone with no home yet. It writes
// nothing before its last confirmation.
package welcome

import (
	tea "charm.land/bubbletea/v2"

	"clawa/home/setup"
	"clawa/tui/screen"
	"clawa/tui/theme"
	"clawa/tui/ui"
)

const creating = "Creating the home"

// Outcome is what the newcomer chose. The zero Outcome is to leave.
type Outcome struct {
	Demo bool   // Look around the sample home.
	Home string // The folder of the home that was made.
	Tour bool   // Open it, with the tour.
}

// Model is the walkthrough: a trail of steps, so that escape can walk back.
type Model struct {
	theme *theme.Theme
	size  ui.Size
	trail []*step
	busy  string // What is being done; keys wait meanwhile.
	held  []tea.Msg

	user    newcomer
	plan    setup.Plan
	outcome Outcome
}

// New returns the walkthrough. It suggests dir, which is absolute, for the home.
func New(dir string) *Model {
	m := &Model{theme: theme.New(true, false), user: meet(), plan: setup.Plan{Dir: dir}}
	m.next(m.menu())
	return m
}

// Outcome returns what was chosen, once the program has ended.
func (m *Model) Outcome() Outcome { return m.outcome }

// Init implements tea.Model.
func (m *Model) Init() tea.Cmd { return tea.RequestBackgroundColor }

// Update implements tea.Model.
func (m *Model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case screen.Result:
		return m, msg()
	case tea.WindowSizeMsg:
		m.size = ui.Size{W: msg.Width, H: msg.Height}
	case tea.KeyPressMsg, tea.PasteMsg, tea.MouseMsg:
		return m, m.input(msg)
	default:
		m.theme = m.theme.After(msg)
	}
	return m, nil
}

func (m *Model) input(msg tea.Msg) tea.Cmd {
	key, _ := msg.(tea.KeyPressMsg)
	s := m.step()
	switch name := key.String(); {
	case m.busy == creating, m.busy != "" && name != "ctrl+c": // Reading can be given up; writing is finished.
		m.held = append(m.held, msg) // A quick typist loses no key to a check.
		return nil
	case name == "ctrl+c", name == "q" && s.field == nil:
		return tea.Quit
	case name == "esc" && len(m.trail) > 1:
		m.trail = m.trail[:len(m.trail)-1]
		return nil
	}
	return s.update(msg)
}

func (m *Model) step() *step { return m.trail[len(m.trail)-1] }

func (m *Model) next(s *step) tea.Cmd {
	s.list.SetCount(len(s.choices))
	m.trail = append(m.trail, s)
	return nil
}

// try runs work in the background, and goes on with then or shows why it cannot.
func try[T any](m *Model, doing string, work func() (T, error), then func(T) tea.Cmd) tea.Cmd {
	m.busy = doing
	return screen.Go(work, func(value T, err error) tea.Cmd {
		held := m.held
		m.busy, m.held, m.step().problem = "", nil, err
		if err != nil {
			return nil // What was typed ahead answers a question that was never reached.
		}
		cmds := []tea.Cmd{then(value)}
		for _, msg := range held {
			cmds = append(cmds, m.input(msg))
		}
		return tea.Batch(cmds...)
	})
}
