// Package nextcall is the Next call screen: what a provider will be sent, part
// by part or as the exact request, for the terminal or for any room.
package nextcall

import (
	tea "charm.land/bubbletea/v2"

	"clawa/home"
	"clawa/home/preview"
	"clawa/tui/screen"
	"clawa/tui/ui"
)

// Screen lists the parts of a call, with the selected one's text beside them.
type Screen struct {
	env *screen.Env

	asked  screen.ViewCall
	reveal bool
	stale  bool
	job    screen.Job

	*loaded // Never nil; its call is, until one has been loaded.
	problem error
	parts   listing
	face    face

	wire  *wire // Set while the exact request shows.
	draft string

	ui.Panes
}

// New returns the screen, which loads when it is first shown.
func New(env *screen.Env) *Screen {
	return &Screen{env: env, stale: true, loaded: &loaded{}, draft: "Hello"}
}

// Update implements screen.Screen.
func (s *Screen) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case screen.Shown:
		// What another screen asked for, and any secret, lasts until the user leaves.
		if s.asked.From != 0 || s.reveal {
			s.reset(screen.ViewCall{})
		}
	case screen.ViewCall:
		s.reset(msg)
	case screen.Changed:
		s.stale = true
		if s.wire != nil && (msg.All || msg.Sessions || len(msg.Paths) > 0) {
			s.wire.outdated = true
		}
	case tea.MouseClickMsg:
		s.Click(msg.X, msg.Y-s.headerHeight(), s.env.Size, &s.showing().List)
	case tea.MouseWheelMsg, tea.KeyPressMsg:
		s.move(msg)
	default:
		return nil
	}
	if s.env.Showing != screen.NextCall {
		return nil
	}
	return tea.Batch(s.load(), s.loadFace())
}

// reset turns to another call. The old one goes at once, lest it be taken for the new.
func (s *Screen) reset(asked screen.ViewCall) {
	s.asked, s.reveal, s.stale, s.InDetail = asked, false, true, false
	s.loaded, s.problem, s.parts, s.wire = &loaded{}, nil, listing{}, nil
}

func (s *Screen) showing() *listing {
	if s.wire != nil {
		return &s.wire.blocks
	}
	return &s.parts
}

func (s *Screen) move(msg tea.Msg) {
	if text := s.showing().selected().text; !s.ToDetail(msg, s.env.Size) {
		s.showing().Update(msg)
	} else if text != nil {
		text.scroll(msg)
	}
}

func (s *Screen) load() tea.Cmd {
	if !s.stale {
		return nil
	}
	s.stale = false
	h, asked, reveal := s.env.Home, s.asked, s.reveal
	return screen.Latest(&s.job, func() (*loaded, error) { return load(h, asked, reveal) }, func(l *loaded, err error) tea.Cmd {
		if s.problem = err; err != nil {
			l = &loaded{}
		}
		s.loaded = l
		s.parts.set(l.entries, l.first)
		return s.loadFace()
	})
}

// actor returns the home as the Clawa whose call is asked for.
func actor(h *home.Home, asked screen.ViewCall) (*home.Home, error) {
	if asked.Clawa == "" {
		return h, nil
	}
	return h.As(asked.Clawa)
}

func target(asked screen.ViewCall) preview.Target {
	return preview.Target{Key: asked.Key, Sender: asked.Sender}
}
