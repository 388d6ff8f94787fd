package tui

import (
	"strconv"

	tea "charm.land/bubbletea/v2"

	"clawa/tui/dialog"
	"clawa/tui/screen"
	"clawa/tui/theme"
	"clawa/tui/ui"
)

const tourWidth = 58

// stop is what the tour says about one screen.
type stop struct {
	screen screen.ID
	text   string
	keys   [][2]string
}

func stops() []stop {
	return []stop{
		{screen.Home, "Your agent at a glance: how full its documents are, what waits for you, and what is wrong, worst first.", [][2]string{{"f", "fix it"}, {"e", "edit"}, {"c", "chat"}}},
		{screen.Documents, "These few files are your agent. They are sent on every turn, and text past a budget is cut.", [][2]string{{"e", "edit"}, {"m", "move section"}}},
		{screen.Memory, "The vault holds all that it needs only sometimes. A page is sent only when it is read.", [][2]string{{"/", "search"}, {"ctrl+k", "go to any file"}}},
		{screen.NextCall, "Exactly what the provider gets next, part by part. The running agent uses the same code.", [][2]string{{"w", "exact request"}, {"r", "view as room"}}},
		{screen.Review, "Whatever your agent changes or proposes waits here. Every step can be undone, with or without git.", [][2]string{{"a", "accept"}, {"x", "reject"}, {"u", "undo"}}},
		{screen.Rooms, "Who may hear what. A room that is not listed gets no answer, and a group sees only what you share.", [][2]string{{"n", "admit a room"}, {"S", "share a section"}}},
		{screen.Crew, "Specialists and scheduled work, when you want them. That is all: the keys are always at the bottom.", [][2]string{{"?", "every key"}, {"ctrl+t", "this tour again"}}},
	}
}

// tour walks through the screens, with a word on each.
type tour struct {
	shell screen.Shell
	at    int
}

func (m *Model) tour() tea.Cmd {
	m.Ask(&tour{shell: m})
	return m.Show(stops()[0].screen, nil)
}

// Update implements screen.Dialog.
func (g *tour) Update(msg tea.Msg) (tea.Cmd, bool) {
	switch msg := msg.(type) {
	case tea.MouseClickMsg:
		return g.walk(1)
	case tea.KeyPressMsg:
		switch msg.String() {
		case "enter", "space", "right", "l", "tab":
			return g.walk(1)
		case "left", "h", "backspace", "shift+tab":
			return g.walk(-1)
		case "esc", "q":
			return nil, true
		}
		// Any other key is the user trying what the tour has just said.
		return func() tea.Msg { return msg }, true
	}
	return nil, false
}

func (g *tour) walk(by int) (tea.Cmd, bool) {
	if g.at+by == len(stops()) {
		return g.shell.Show(screen.Home, nil), true
	}
	g.at = max(g.at+by, 0)
	return g.shell.Show(stops()[g.at].screen, nil), false
}

// View implements screen.Dialog.
func (g *tour) View(t *theme.Theme, room ui.Size) []string {
	stop, width := stops()[g.at], dialog.Room(room, tourWidth).W
	keys := ""
	for _, k := range stop.keys {
		keys += ui.Hint(t, k[0], k[1]) + "   "
	}
	next := "next"
	if g.at == len(stops())-1 {
		next = "finish"
	}
	title := "Tour " + strconv.Itoa(g.at+1) + " of " + strconv.Itoa(len(stops())) + " · " + stop.screen.String()
	box := dialog.Box(t, title, width, append(ui.Wrap(stop.text, width), "", keys), ui.Hint(t, "→", next), ui.Hint(t, "←", "back"), ui.Hint(t, "esc", "end"))
	for i, line := range box {
		box[i] = theme.Shade(line, t.Colors.Selection)
	}
	return box
}
