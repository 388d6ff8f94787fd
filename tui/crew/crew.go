// Package crew is the Crew screen: the Clawas of a home, their pulses, and the
// state of `clawa serve`.
package crew

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"clawa/home"
	"clawa/home/discord"
	"clawa/home/pulse"
	"clawa/home/serve"
	"clawa/tui/screen"
	"clawa/tui/ui"
)

type kind int

const (
	heading kind = iota
	clawaRow
	pulseRow
	noPulseRow
	serveRow
	discordRow
)

// A row is one line of the list. Its key keeps the cursor on it across reloads.
type row struct {
	kind  kind
	key   string
	clawa home.Clawa
	text  string // the Clawa's CLAW.md
	pulse pulse.Summary
	week  *week // of the pulse, or for serve of them all; nil if nothing is planned
}

// house is everything that the screen reads from disk.
type house struct {
	rows       []row
	now        time.Time
	serve      serve.Status
	discord    discord.Config
	discordErr error
	rooms      int // listed Discord rooms
}

// Screen is the Crew screen.
type Screen struct {
	env *screen.Env
	house
	job    screen.Job
	list   ui.List
	detail ui.Scroller
	ui.Panes
	wanted  string                        // the key to select once it is listed
	started map[string]context.CancelFunc // pulses run from this screen, and not finished
}

// New returns the screen, which loads when it is first shown.
func New(env *screen.Env) *Screen {
	s := &Screen{env: env, started: map[string]context.CancelFunc{}}
	s.list.Skip = func(i int) bool { return s.rows[i].kind == heading }
	return s
}

func read(h *home.Home) (house, error) {
	hs := house{now: time.Now(), serve: serve.ReadStatus(h), rooms: len(discord.Rooms(h))}
	hs.discord, hs.discordErr = discord.ReadConfig(h)
	pulses, err := pulse.Overview(h, hs.now)
	mask := h.Scanner().Screen

	hs.rows = []row{{key: "Clawas"}}
	for _, c := range h.Crew {
		text, _ := h.Store.Text(c.Path("CLAW.md")) // Home reports one that cannot be read
		hs.rows = append(hs.rows, row{kind: clawaRow, key: "clawa " + c.ID, clawa: c, text: strings.TrimSpace(mask(text))})
	}
	hs.rows = append(hs.rows, row{}, row{key: "Pulses"})
	for _, p := range pulses {
		p.Title, p.Body, p.Result = cmp.Or(p.Title, p.ID), mask(p.Body), mask(p.Result)
		hs.rows = append(hs.rows, row{kind: pulseRow, key: p.Path, pulse: p, week: newWeek(hs.now, p)})
	}
	if len(pulses) == 0 {
		hs.rows = append(hs.rows, row{kind: noPulseRow, key: "no pulse"})
	}
	hs.rows = append(hs.rows, row{}, row{key: "Always on"}, row{kind: serveRow, key: "serve", week: newWeek(hs.now, pulses...)}, row{kind: discordRow, key: "discord"})
	return hs, err
}

func (s *Screen) load() tea.Cmd {
	h := s.env.Home
	return screen.Latest(&s.job, func() (house, error) { return read(h) }, func(hs house, err error) tea.Cmd {
		was := s.selected().key
		s.house = hs
		s.list.SetCount(len(s.rows))
		if s.selectKey(s.wanted) {
			s.wanted = ""
		} else if !s.selectKey(was) {
			s.detail.Top = 0
		}
		return s.env.Fail(err)
	})
}

func (s *Screen) selectKey(key string) bool {
	i := slices.IndexFunc(s.rows, func(r row) bool { return r.kind != heading && r.key == key })
	if i >= 0 {
		s.list.Select(i)
	}
	return i >= 0
}

// goTo selects what was just created, now or as soon as the watcher reports it.
func (s *Screen) goTo(key string) tea.Cmd {
	if !s.selectKey(key) {
		s.wanted = key
	}
	return nil
}

func (s *Screen) selected() row {
	if i, ok := s.list.Cursor(); ok {
		return s.rows[i]
	}
	return row{}
}

// Update implements screen.Screen.
func (s *Screen) Update(msg tea.Msg) tea.Cmd {
	was := s.selected().key
	switch msg := msg.(type) {
	case screen.Shown:
		return s.load() // a serve that was killed leaves no event behind
	case screen.Changed:
		if s.env.Showing == screen.Crew && (msg.All || msg.State || len(msg.Paths) > 0) {
			return s.load()
		}
	case tea.MouseClickMsg:
		s.Click(msg.X, msg.Y, s.env.Size, &s.list)
	case tea.MouseWheelMsg, tea.KeyPressMsg:
		if s.ToDetail(msg, s.env.Size) {
			s.detail.Update(msg)
		} else {
			s.list.Update(msg)
		}
	}
	if s.selected().key != was {
		s.detail.Top = 0
	}
	return nil
}

func (s *Screen) running(p pulse.Summary) bool {
	return s.started[p.Key()] != nil || slices.Contains(s.serve.Pulses, p.Key())
}
