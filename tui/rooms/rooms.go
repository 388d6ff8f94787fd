// Package rooms is the Rooms screen: who is admitted, who knocked, and who sees what.
package rooms

import (
	"cmp"
	"os"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"clawa/home"
	"clawa/home/audience"
	"clawa/home/room/roomlog"
	"clawa/home/trust"
	"clawa/memory/plain"
	"clawa/memory/scan"
	"clawa/tui/screen"
	"clawa/tui/ui"
)

// Screen lists the rooms, with what the selected one gets beside them.
type Screen struct {
	env *screen.Env

	door                door
	sharing             *sharing // Nil until it is loaded.
	doorJob, sharingJob screen.Job
	stale               bool

	rows   []row
	list   ui.List
	follow string // The key of a room to select once it is listed.

	ui.Panes
	seen  ui.Glance[sight]
	text  ui.Scroller
	table ui.List
}

// door is the rooms themselves, which are quick to load.
type door struct {
	settings  home.Settings
	rooms     []audience.Listed
	knocks    []roomlog.Knocker
	strangers []roomlog.Knocker // Refused in a listed room, as not its owner.
	pulses    []trust.Room
	talks     map[string]talk // By key.
}

// talk is a room's latest conversation.
type talk struct {
	file string
	last time.Time
}

// sharing is what the home shares, which takes a look at every page.
type sharing struct {
	survey  []audience.Shared
	table   []cell
	excerpt [trust.T5]excerpt
}

type rowKind int

const (
	headingRow rowKind = iota
	tableRow
	terminalRow
	roomRow
	pulsesRow
	knockRow
)

type row struct {
	kind  rowKind
	title string
	room  audience.Listed // For a knock, the entry that admitting it would make.
	knock roomlog.Knocker // For a listed room, the last sender refused there.
}

// New returns the screen, which loads when it is first shown.
func New(env *screen.Env) *Screen {
	s := &Screen{env: env, stale: true}
	s.list.Skip = func(i int) bool { return s.rows[i].kind == headingRow }
	s.table.Shy = true
	s.setDoor(door{})
	return s
}

// Update implements screen.Screen.
func (s *Screen) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case screen.Shown:
		s.seen = ui.Glance[sight]{}
		return s.load()
	case screen.Changed:
		s.stale = true
		if s.env.Showing == screen.Rooms {
			return s.load()
		}
	case tea.MouseClickMsg, tea.MouseWheelMsg, tea.KeyPressMsg:
		was, _ := s.list.Cursor()
		s.move(msg)
		if now, _ := s.list.Cursor(); now != was {
			s.text.Top, s.follow = 0, ""
		}
	}
	return nil
}

func (s *Screen) move(msg tea.Msg) {
	switch click, clicked := msg.(tea.MouseClickMsg); {
	case clicked:
		if s.Click(click.X, click.Y, s.env.Size, &s.list) && s.selected().kind == tableRow {
			s.table.Click(click.Y - ui.PaneTop - tableHead)
		}
	case !s.ToDetail(msg, s.env.Size):
		s.list.Update(msg)
	case s.selected().kind == tableRow:
		s.table.Update(msg)
	default:
		s.text.Update(msg)
	}
}

// A sight is the selected room, and whether what it gets is on the screen.
type sight struct {
	kind   rowKind
	key    string
	detail bool
}

func (s *Screen) sight() sight {
	_, detail := s.Sizes(s.env.Size)
	return sight{s.selected().kind, s.selected().room.Key, detail.W > 0 && s.sharing != nil}
}

// onceSeen guards what is done to the selected room without a question.
func (s *Screen) onceSeen(act func() tea.Cmd) func() tea.Cmd {
	return func() tea.Cmd {
		if err := s.seen.Check(s.sight()); err != nil {
			return s.env.Fail(err)
		}
		return act()
	}
}

func (s *Screen) selected() row {
	i, _ := s.list.Cursor()
	return s.rows[i]
}

func (s *Screen) load() tea.Cmd {
	if !s.stale {
		return nil
	}
	h := s.env.Home
	s.stale = false
	return tea.Batch(
		screen.Latest(&s.doorJob, func() (door, error) { return loadDoor(h) }, func(d door, err error) tea.Cmd {
			s.setDoor(d)
			return s.env.Fail(err)
		}),
		screen.Latest(&s.sharingJob, func() (*sharing, error) { return newSharing(audience.Survey(h), h.Scanner()), nil }, func(loaded *sharing, _ error) tea.Cmd {
			s.setSharing(loaded)
			return nil
		}),
	)
}

// setSharing keeps the cursor on its file, so that a key press cannot share another.
func (s *Screen) setSharing(loaded *sharing) {
	was, _ := s.cell()
	at, _ := s.table.Cursor()
	start := func() int { return slices.IndexFunc(s.sharing.table, func(c cell) bool { return c.path == was.path }) }
	if s.sharing != nil {
		at -= start()
	}
	s.sharing = loaded
	s.table.SetCount(len(loaded.table))
	if first := start(); first >= 0 {
		s.table.Select(first + at)
	}
}

func loadDoor(h *home.Home) (d door, err error) {
	d = door{settings: h.Settings(), pulses: audience.Pulses(h), talks: map[string]talk{}}
	d.rooms = audience.Rooms(d.settings)
	for _, room := range d.rooms {
		if files := roomlog.Sessions(h, room.Key); len(files) > 0 {
			if info, err := os.Stat(files[0]); err == nil {
				d.talks[room.Key] = talk{files[0], info.ModTime()}
			}
		}
	}
	if d.knocks, err = roomlog.Knocks(h, d.settings.Trust); err == nil {
		d.strangers, err = roomlog.Strangers(h, d.settings.Trust)
	}
	return d, err
}

func newSharing(survey []audience.Shared, scanner *scan.Scanner) *sharing {
	loaded := &sharing{survey: survey, table: cells(survey, scanner)}
	for tier := trust.T2; tier <= trust.T4; tier++ {
		loaded.excerpt[tier] = newExcerpt(survey, tier, scanner)
	}
	return loaded
}

func (s *Screen) setDoor(d door) {
	var was row
	if len(s.rows) > 0 {
		was = s.selected()
	}
	s.door = d
	s.rows = []row{
		{kind: tableRow}, {}, {title: "Admitted"},
		{kind: terminalRow, room: audience.Listed{Entry: trust.Entry{Key: trust.TerminalKey, Tier: trust.T1, Name: "This terminal"}}},
	}
	for _, room := range d.rooms {
		r := row{kind: roomRow, room: room}
		if i := slices.IndexFunc(d.strangers, func(k roomlog.Knocker) bool { return k.Key == room.Key }); i >= 0 {
			r.knock = d.strangers[i]
		}
		s.rows = append(s.rows, r)
	}
	if len(d.pulses) > 0 {
		s.rows = append(s.rows, row{kind: pulsesRow, room: audience.Listed{Entry: trust.Entry{Key: "pulse:", Tier: trust.T2, Name: plain.Count(len(d.pulses), "pulse")}}})
	}
	if len(d.knocks) > 0 {
		s.rows = append(s.rows, row{}, row{title: "Knocked, and were refused"})
	}
	for _, k := range d.knocks {
		s.rows = append(s.rows, row{kind: knockRow, knock: k, room: audience.Listed{Entry: trust.Entry{Key: k.Key, Tier: suggest(k.Key)}}})
	}
	s.list.SetCount(len(s.rows))
	// The cursor stays on its room, so that a new knock cannot slide under a key
	// press. It returns to a listed room that an editor's save took away for a moment.
	if was.kind == roomRow {
		s.follow = cmp.Or(s.follow, was.room.Key)
	}
	at := slices.IndexFunc(s.rows, func(r row) bool { return r.kind == roomRow && r.room.Key == s.follow })
	if at < 0 {
		at = slices.IndexFunc(s.rows, func(r row) bool { return r.kind == was.kind && r.room.Key == was.room.Key && r.kind != headingRow })
	}
	if at >= 0 {
		s.list.Select(at)
	}
}

// suggest is the tier offered for a room that knocked. Only a group is closed to
// strangers by its nature.
func suggest(key string) trust.Tier {
	if k, _ := trust.ParseKey(key); k.Kind == trust.Group {
		return trust.T3
	}
	return trust.T4
}
