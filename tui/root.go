// Package tui is the home manager. Its root model only routes: between the
// terminal, the disk, the screens and the dialogs over them.
package tui

import (
	"maps"
	"slices"

	tea "charm.land/bubbletea/v2"

	"clawa/home"
	"clawa/tui/action"
	"clawa/tui/browse"
	"clawa/tui/crew"
	"clawa/tui/nextcall"
	"clawa/tui/overview"
	"clawa/tui/review"
	"clawa/tui/rooms"
	"clawa/tui/screen"
	"clawa/tui/search"
	"clawa/tui/theme"
	"clawa/tui/ui"
)

// Options change how the home manager starts.
type Options struct {
	Demo bool // The home is a throwaway copy of the sample.
	Tour bool // Begin with the tour.
}

// Model is the root model.
type Model struct {
	env     *screen.Env
	opts    Options
	size    ui.Size
	ids     []screen.ID
	screens map[screen.ID]screen.Screen
	dialogs []screen.Dialog
	feed    feed
	status  status
	search  search.Box

	// Where things were last drawn, for the mouse.
	tabs, hints []hotspot
	box         area
}

// New returns the home manager for h. Close it once its program has ended.
func New(h *home.Home, opts Options) *Model {
	m := &Model{opts: opts}
	m.env = &screen.Env{Shell: m, Home: h, Theme: theme.New(true, false), Showing: screen.Home}
	m.screens = map[screen.ID]screen.Screen{
		screen.Home:      overview.New(m.env),
		screen.Documents: browse.NewDocuments(m.env),
		screen.Memory:    browse.NewMemory(m.env),
		screen.NextCall:  nextcall.New(m.env),
		screen.Review:    review.New(m.env),
		screen.Rooms:     rooms.New(m.env),
		screen.Crew:      crew.New(m.env),
	}
	m.ids = slices.Sorted(maps.Keys(m.screens))
	return m
}

// Init implements tea.Model.
func (m *Model) Init() tea.Cmd {
	if m.opts.Tour {
		m.tour()
	}
	return tea.Batch(tea.RequestBackgroundColor, m.current().Update(screen.Shown{}), m.startFeed())
}

// Update implements tea.Model.
func (m *Model) Update(msg tea.Msg) (tea.Model, tea.Cmd) { return m, m.route(msg) }

func (m *Model) route(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case screen.Result:
		return msg()
	case tea.KeyPressMsg:
		return m.key(msg)
	case tea.MouseMsg:
		return m.mouse(msg)
	case tea.PasteMsg:
		return m.toFront(msg)
	case tea.WindowSizeMsg:
		m.size = ui.Size{W: msg.Width, H: msg.Height}
		m.env.Size = ui.Size{W: msg.Width, H: max(msg.Height-headerLines-footerLines, 0)}
		return m.broadcast(screen.Restyled{})
	}
	if t := m.env.Theme.After(msg); t != m.env.Theme {
		m.env.Theme, msg = t, screen.Restyled{}
	}
	return m.broadcast(msg)
}

func (m *Model) key(msg tea.KeyPressMsg) tea.Cmd {
	m.status.clear()
	key := msg.String()
	if len(m.dialogs) > 0 {
		if key == "ctrl+c" {
			msg = tea.KeyPressMsg{Code: tea.KeyEscape}
		}
		return m.toFront(msg)
	}
	if a, ok := action.Find(m.available(), key); ok && (a.Run != nil || a.Off != "") {
		return m.run(a)
	}
	return m.toFront(msg)
}

func (m *Model) run(a action.Action) tea.Cmd {
	if a.Off != "" {
		m.status.show(noticeRefusal, a.Off)
		return nil
	}
	return a.Run()
}

func (m *Model) current() screen.Screen { return m.screens[m.env.Showing] }

// toFront gives input to the topmost dialog, or else to the screen.
func (m *Model) toFront(msg tea.Msg) tea.Cmd {
	if len(m.dialogs) == 0 {
		return m.current().Update(msg)
	}
	return m.toDialog(m.dialogs[len(m.dialogs)-1], msg)
}

func (m *Model) toDialog(d screen.Dialog, msg tea.Msg) tea.Cmd {
	cmd, done := d.Update(msg)
	// Its answer may have opened another dialog, so it need not be the topmost now.
	if i := slices.Index(m.dialogs, d); done && i >= 0 {
		m.dialogs = slices.Delete(m.dialogs, i, i+1)
	}
	return cmd
}

func (m *Model) broadcast(msg tea.Msg) tea.Cmd {
	var cmds []tea.Cmd
	for _, d := range slices.Clone(m.dialogs) {
		cmds = append(cmds, m.toDialog(d, msg))
	}
	for _, id := range m.ids {
		cmds = append(cmds, m.screens[id].Update(msg))
	}
	return tea.Batch(cmds...)
}
