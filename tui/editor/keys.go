package editor

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"clawa/tui/source"
)

func (m *Model) press(key tea.KeyPressMsg) tea.Cmd {
	name := key.String()
	if m.find != nil && m.findKey(key) || m.completing() && m.completeKey(name) {
		return nil
	}
	b := m.buf
	if key.Text != "" {
		m.column = 0
		b.key(b.selection(), key.Text)
		return m.suggest()
	}
	if name == "backspace" || name == "shift+backspace" || name == "ctrl+h" {
		m.column = 0
		b.erase(b.Prev(b.cursor))
		return m.suggest()
	}
	m.completion = nil
	if m.move(strings.Replace(name, "shift+", "", 1), key.Mod.Contains(tea.ModShift)) {
		return nil
	}
	m.column = 0
	switch name {
	case "enter", "shift+enter", "ctrl+j":
		b.newline()
	case "delete", "ctrl+d":
		b.erase(b.Next(b.cursor))
	case "ctrl+w", "alt+backspace", "ctrl+backspace":
		b.erase(b.wordLeft(b.cursor))
	case "alt+d", "ctrl+delete":
		b.erase(b.wordRight(b.cursor))
	case "ctrl+u":
		b.erase(b.Line(b.LineAt(b.cursor)).Start)
	case "tab":
		if b.cursor == b.anchor {
			b.key(b.selection(), b.indentStep())
		} else {
			b.shift(true)
		}
	case "shift+tab":
		b.shift(false)
	case "ctrl+z":
		b.undo()
	case "ctrl+y", "ctrl+shift+z":
		b.redo()
	case "ctrl+a":
		b.moveTo(0, false)
		b.moveTo(b.Len(), true)
	case "ctrl+c":
		return m.copy(m.taken())
	case "ctrl+x":
		span := m.taken()
		cmd := m.copy(span)
		b.replace(span, "")
		return cmd
	case "ctrl+v":
		b.replace(b.selection(), m.clipboard)
	case "ctrl+f":
		m.openFind()
	case "ctrl+g":
		if cut := b.Cut(); cut != source.NoCut {
			m.show(cut, m.room()/2)
		}
	case "ctrl+r":
		b.Reveal = !b.Reveal
	case "esc":
		b.moveTo(b.cursor, false)
	}
	return nil
}

// taken is what copy and cut take: the selection, or else the whole line.
func (m *Model) taken() source.Span {
	b := m.buf
	if b.cursor != b.anchor {
		return b.selection()
	}
	line := b.Line(b.LineAt(b.cursor))
	return source.Span{Start: line.Start, End: b.Next(line.End)}
}

// copy also offers the text to the terminal's clipboard.
func (m *Model) copy(span source.Span) tea.Cmd {
	if span.Start == span.End {
		return nil
	}
	m.clipboard = strings.Clone(m.buf.Slice(span))
	return tea.SetClipboard(m.clipboard)
}
