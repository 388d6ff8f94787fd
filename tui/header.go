package tui

import (
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"clawa/home"
	"clawa/memory/plain"
	"clawa/tui/screen"
	"clawa/tui/ui"
)

// tabForm is how much of each tab is spelled out, from most to least.
type tabForm int

const (
	tabsWithName tabForm = iota
	tabsWhole
	tabsShort
	tabsNumbered
)

// header draws the tabs in the fullest form that fits, then where we are.
func (m *Model) header() string {
	line := m.tabRow(tabsWithName)
	for form := tabsWhole; form <= tabsNumbered && ui.Width(line) > m.size.W; form++ {
		line = m.tabRow(form)
	}
	const leastPlace = 8
	if room := m.size.W - ui.Width(line) - 3; room >= leastPlace {
		return ui.Spread(line, ui.ClipPath(m.place(), room)+" ", m.size.W)
	}
	return ui.Fit(line, m.size.W)
}

func (m *Model) tabRow(form tabForm) string {
	line := ""
	if form == tabsWithName {
		line = " " + m.env.Theme.Gradient("clawa") + " "
	}
	m.tabs = m.tabs[:0]
	for _, id := range m.ids {
		tab := m.tab(id, form)
		m.tabs = append(m.tabs, hotspot{ui.Width(line), ui.Width(tab), func() tea.Cmd { return m.Show(id, nil) }})
		line += tab
	}
	return line
}

func (m *Model) tab(id screen.ID, form tabForm) string {
	t := m.env.Theme
	number, name, badge := strconv.Itoa(int(id)), " "+id.String(), ""
	if b, ok := m.screens[id].(screen.Badged); ok && b.Badge() > 0 {
		badge = " " + plain.Number(b.Badge())
	}
	if form >= tabsShort {
		name = strings.NewReplacer("Documents", "Docs", "Next call", "Call").Replace(name)
	}
	if id == m.env.Showing {
		return t.Chip.Render(" " + number + name + badge + " ")
	}
	if form == tabsNumbered {
		name, badge = "", ""
	}
	tab := " " + t.Accent.Render(number) + t.Muted.Render(name) + t.Glow.Bold(true).Render(badge)
	if form < tabsShort {
		tab += " "
	}
	return tab
}

func (m *Model) place() string {
	t, h := m.env.Theme, m.env.Home
	where := home.Tilde(h.Root)
	if m.opts.Demo {
		where = "demo home (fiction)"
	}
	as := ""
	if !h.Clawa.IsMain() {
		as = t.Glow.Render("as " + plain.Line(h.Clawa.Name))
	}
	return ui.Dots(t, t.Muted.Render(plain.Line(where)), as)
}
