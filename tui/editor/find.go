package editor

import (
	"strings"
	"unicode"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"

	"clawa/tui/source"
)

// finder is the find bar. It is blind to letter case.
type finder struct {
	query  string
	stale  bool   // the query is left from last time, and typing replaces it
	folded string // the text, which cannot change while the bar is open
	origin int
}

// fold lowers the case of s without moving any byte, so that an offset in the
// result is an offset in s.
func fold(s string) string {
	out := []byte(s)
	for i, r := range s {
		if lower := unicode.ToLower(r); lower != r && utf8.RuneLen(lower) == utf8.RuneLen(r) {
			utf8.EncodeRune(out[i:], lower)
		}
	}
	return string(out)
}

func (m *Model) openFind() {
	selected := m.buf.selection()
	m.find = &finder{query: m.lastQuery, stale: true, folded: fold(m.Text()), origin: selected.Start}
}

func (m *Model) closeFind() { m.lastQuery, m.find = m.find.query, nil }

// findKey handles a key while the bar is open. A key that is not the bar's
// closes it and is left to the editor.
func (m *Model) findKey(key tea.KeyPressMsg) bool {
	f := m.find
	switch key.String() {
	case "esc":
		m.closeFind()
	case "enter", "down", "ctrl+f":
		m.seek(m.buf.selection().End, true)
	case "shift+enter", "up":
		m.seek(m.buf.selection().Start, false)
	case "backspace":
		_, size := utf8.DecodeLastRuneInString(f.query)
		f.query, f.stale = f.query[:len(f.query)-size], false
		m.seek(f.origin, true)
	default:
		if key.Text == "" {
			m.closeFind()
			return false
		}
		m.findMore(key.Text)
	}
	return true
}

func (m *Model) findMore(text string) {
	if m.find.stale {
		m.find.query, m.find.stale = "", false
	}
	m.find.query += text
	m.seek(m.find.origin, true)
}

// seek selects the nearest match in one direction, going round at the end.
func (m *Model) seek(from int, forward bool) {
	text, query := m.find.folded, fold(m.find.query)
	var at int
	if forward {
		if at = strings.Index(text[from:], query); at >= 0 {
			at += from
		} else {
			at = strings.Index(text, query)
		}
	} else if at = strings.LastIndex(text[:from], query); at < 0 {
		at = strings.LastIndex(text, query)
	}
	if at < 0 || query == "" {
		m.buf.moveTo(m.find.origin, false)
		return
	}
	m.buf.moveTo(m.buf.Snap(at), false)
	m.buf.moveTo(m.buf.Next(m.buf.Snap(at+len(query)-1)), true)
}

// within returns the matches that lie in a span.
func (f *finder) within(span source.Span) []source.Span {
	var found []source.Span
	query := fold(f.query)
	for at := span.Start; query != ""; {
		i := strings.Index(f.folded[at:span.End], query)
		if i < 0 {
			break
		}
		at += i + len(query)
		found = append(found, source.Span{Start: at - len(query), End: at})
	}
	return found
}

// count returns how many matches end by offset, and how many there are.
func (f *finder) count(offset int) (upTo, all int) {
	query := fold(f.query)
	return strings.Count(f.folded[:offset], query), strings.Count(f.folded, query)
}
