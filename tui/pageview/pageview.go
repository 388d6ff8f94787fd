// Package pageview shows a page, rendered or as its source, and hides nothing
// that a model would read: front matter, comments, tags and addresses all show.
//
// A page is split into chunks, and only those near the screen are rendered, in
// commands. Until a chunk is ready its source stands in, so no key ever waits.
package pageview

import (
	tea "charm.land/bubbletea/v2"

	"clawa/memory"
	"clawa/tui/source"
	"clawa/tui/theme"
	"clawa/tui/ui"
)

// widest keeps rendered prose easy to read on a wide terminal.
const widest = 104

// Look is how pages are being drawn. Hand it to NewPage.
type Look struct {
	theme            *theme.Theme
	width, height    int
	rendered, reveal bool
}

// same reports whether a chunk comes out alike under both.
func (l Look) same(other Look) bool {
	return l.theme == other.theme && l.width == other.width && l.reveal == other.reveal
}

// Model shows one page at a time. The zero Model is ready for SetLook.
type Model struct {
	page           *Page
	theme          *theme.Theme
	size           ui.Size
	source, reveal bool

	cursor    place
	y         int // the screen row that the cursor would like to be on
	link      int // the selected link, from 1
	rendering bool

	// The last version with any text, and the cursor in it. A file is empty for a moment while it is rewritten.
	read   *Page
	readAt place
}

type renderedMsg struct {
	model  *Model
	look   Look
	chunks []*chunk
	rows   [][]row
}

// SetLook sets the theme and the size.
func (m *Model) SetLook(t *theme.Theme, size ui.Size) tea.Cmd {
	m.theme, m.size = t, size
	m.y = min(m.y, max(size.H-1, 0))
	return m.render()
}

// Look returns how a page would be drawn now.
func (m *Model) Look() Look {
	look := Look{m.theme, max(m.size.W, 1), m.size.H, !m.source, m.reveal}
	if look.rendered {
		look.width = min(look.width, widest)
	}
	return look
}

// look is Look for the page being shown, which may have only a source.
func (m *Model) look() Look {
	look := m.Look()
	if !m.page.sheet.Markdown {
		look.rendered, look.width = false, max(m.size.W, 1)
	}
	return look
}

// Show shows another page from its top, with its secrets masked. It may be nil.
func (m *Model) Show(page *Page) tea.Cmd {
	m.page, m.read, m.cursor, m.y, m.link, m.reveal = page, nil, place{}, 0, 0, false
	return m.render()
}

// Reload shows a newer version of the page, and keeps the reader's place.
func (m *Model) Reload(page *Page) tea.Cmd {
	if m.page == nil {
		return m.Show(page)
	}
	if m.read == nil || m.page.text.String() != "" {
		m.read, m.readAt = m.page, m.cursor
	}
	if m.page.text.String() != page.text.String() {
		m.cursor, m.link = place{m.read.text.Follow(m.readAt.at, page.text), m.readAt.nth}, 0
	}
	m.page = page
	return m.render()
}

// GoTo puts the cursor on a line (from 1), and that line on a row of the screen.
func (m *Model) GoTo(line, row int) tea.Cmd {
	if m.page != nil {
		m.cursor, m.y, m.link = place{at: m.page.text.Line(line - 1).Start}, min(row, max(m.size.H-1, 0)), 0
	}
	return m.render()
}

// Place returns the cursor's line, from 1, and the screen row that it is on.
func (m *Model) Place() (line, row int) {
	if m.page == nil {
		return 1, 0
	}
	_, y := m.window()
	return m.page.text.LineAt(m.cursor.at) + 1, y
}

// Source reports whether the source view is on.
func (m *Model) Source() bool { return m.source }

// ToggleSource switches between the two views, staying on the same line.
func (m *Model) ToggleSource() tea.Cmd {
	m.source, m.cursor.nth = !m.source, 0
	return m.render()
}

// Revealed reports whether secrets are showing.
func (m *Model) Revealed() bool { return m.reveal }

// ToggleSecrets reveals or masks the secrets of this page.
func (m *Model) ToggleSecrets() tea.Cmd {
	m.reveal = !m.reveal
	return m.render()
}

// HasLinks reports whether the page has any link.
func (m *Model) HasLinks() bool { return m.page != nil && len(m.page.links) > 0 }

// NextLink selects the link after the cursor (step 1) or before it (step -1), going round.
func (m *Model) NextLink(step int) tea.Cmd {
	if !m.HasLinks() {
		return nil
	}
	links := m.page.links
	next, _ := m.page.linksIn(source.Span{Start: m.cursor.at})
	if m.link > 0 {
		next = m.link - 1 + step
	} else if step < 0 {
		next--
	}
	next = (next + len(links)) % len(links)
	spots, _ := m.window()
	m.link, m.cursor, m.y = next+1, place{at: m.page.label(next)}, m.size.H/2
	for y, s := range spots {
		if s == m.locate() {
			m.y = y // it was in view already, so nothing moves
		}
	}
	return m.render()
}

// Link returns the selected link or, failing that, the first on the cursor's row.
func (m *Model) Link() (memory.Link, bool) {
	if m.page == nil {
		return memory.Link{}, false
	}
	i := m.link - 1
	if i < 0 {
		i = m.page.linkOn(m.row(m.locate()), -1)
	}
	if i < 0 {
		return memory.Link{}, false
	}
	return m.page.links[i], true
}

// Click puts the cursor on a cell, and reports whether that selected a link.
func (m *Model) Click(x, y int) bool {
	if m.page == nil {
		return false
	}
	spots, _ := m.window()
	if y < 0 || y >= len(spots) {
		return false
	}
	m.rest(spots[y], y)
	m.link = m.page.linkOn(m.row(spots[y]), max(x, 0)) + 1
	return m.link > 0
}

// Update takes the keys and the wheel that move through a page, and the results
// of its own commands. It ignores other messages.
func (m *Model) Update(msg tea.Msg) tea.Cmd {
	if done, ok := msg.(renderedMsg); ok && done.model == m {
		for i, c := range done.chunks {
			c.rendered, c.look = done.rows[i], done.look
		}
		m.rendering = false
		return m.render()
	}
	if rows, ok := ui.Motion(msg, m.size.H, far); ok && m.page != nil {
		m.move(rows)
		return m.render()
	}
	return nil
}

// render asks for the chunks on the screen and, once it has those, for the
// ones a screen away. One command runs at a time, so a held key queues nothing.
func (m *Model) render() tea.Cmd {
	if m.page == nil || m.rendering || !m.look().rendered || m.size.H <= 0 {
		return nil
	}
	page, look := m.page, m.look()
	spots, _ := m.window()
	for _, margin := range []int{0, m.size.H} {
		first, _ := m.step(spots[0], -margin)
		last, _ := m.step(spots[len(spots)-1], margin)
		done := renderedMsg{model: m, look: look}
		for _, c := range page.chunks[first.chunk : last.chunk+1] {
			if !c.look.same(look) {
				done.chunks = append(done.chunks, c)
			}
		}
		if m.rendering = len(done.chunks) > 0; m.rendering {
			return func() tea.Msg {
				for _, c := range done.chunks {
					done.rows = append(done.rows, page.render(c, look))
				}
				return done
			}
		}
	}
	return nil
}
