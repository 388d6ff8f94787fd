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

const leastPlace, longestName = 8, 16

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
	t, h := m.env.Theme, m.env.Home
	as := ""
	if !h.Clawa.IsMain() { // Whose files these are matters more than the tabs' names.
		as = t.Glow.Render(ui.Clip(" as "+plain.Line(h.Clawa.Name), longestName)) + " "
	}
	line := m.tabRow(tabsWithName)
	for form := tabsWhole; form <= tabsNumbered && ui.Width(line+as) > m.size.W; form++ {
		line = m.tabRow(form)
	}
	if room := m.size.W - ui.Width(line+as) - 3; room >= leastPlace {
		as = t.Muted.Render(m.place(room)) + " " + as
	}
	return ui.Fit(line+ui.Right(as, m.size.W-ui.Width(line)), m.size.W)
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

func (m *Model) place(width int) string {
	const demo = "demo home (fiction)"
	switch {
	case !m.opts.Demo:
		return ui.ShortPath(plain.Line(home.Tilde(m.env.Home.Root)), width)
	case width < len(demo):
		return "demo"
	}
	return demo
}
