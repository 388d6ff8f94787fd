package editor

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"clawa/tui/source"
)

const (
	mostChoices  = 6
	longestQuery = 200
)

// completion is the list that opens after "[[".
type completion struct {
	query   source.Span
	choices []string
	chosen  int
}

// completedMsg brings the choices for the text as it was at one revision.
type completedMsg struct {
	editor   *Model
	revision int
	choices  []string
}

// suggest opens, updates or closes the list after a key has changed the text.
func (m *Model) suggest() tea.Cmd {
	cursor := m.buf.cursor
	before := m.Text()[max(cursor-longestQuery, 0):cursor]
	open := strings.LastIndex(before, "[[")
	if m.opts.Complete == nil || open < 0 || strings.ContainsAny(before[open+2:], "]|#\n") {
		m.completion = nil
		return nil
	}
	if m.completion == nil {
		m.completion = &completion{}
	}
	query, revision, complete := before[open+2:], m.buf.revision, m.opts.Complete
	m.completion.query = source.Span{Start: cursor - len(query), End: cursor}
	return func() tea.Msg { return completedMsg{m, revision, complete(query)} }
}

func (m *Model) completing() bool { return m.completion != nil && len(m.completion.choices) > 0 }

// completeKey handles the keys that belong to the open list.
func (m *Model) completeKey(key string) bool {
	c := m.completion
	switch key {
	case "down", "ctrl+n":
		c.chosen = (c.chosen + 1) % len(c.choices)
	case "up", "ctrl+p":
		c.chosen = (c.chosen + len(c.choices) - 1) % len(c.choices)
	case "enter", "tab":
		if strings.HasPrefix(m.Text()[c.query.End:], "]]") {
			c.query.End += len("]]")
		}
		m.buf.replace(c.query, c.choices[c.chosen]+"]]")
		m.completion = nil
	case "esc":
		m.completion = nil
	default:
		return false
	}
	return true
}
