package nextcall

import (
	"cmp"
	"slices"

	"clawa/home"
	"clawa/home/prompt"
	"clawa/tui/ui"
)

// An entry is a row of the list, with all that the pane beside it shows.
type entry struct {
	title   string
	heading bool
	mark    home.Severity
	figure  string // At the right of the row.
	other   string // The same figure in the call that this one is compared with.

	note  string // On the pane's edge.
	facts []fact
	text  *text // May be nil.
	// What was being read when the text went. A file is empty for a moment while it is rewritten.
	emptied *text

	row prompt.Row // Zero unless it is a part of the call.
}

// A fact is a sentence that stays above the text.
type fact struct {
	mark      home.Severity // Blank if nothing is wrong.
	text, fix string
}

// A listing is entries and a cursor over them.
type listing struct {
	ui.List
	entries []entry
}

// set replaces the entries. The cursor and the reader keep their places, and
// otherwise start at first.
func (l *listing) set(entries []entry, first int) {
	if was := l.selected(); was.title != "" {
		at, _ := l.Cursor()
		same := func(e entry) bool { return e.title == was.title && e.row.Kind == was.row.Kind && !e.heading }
		if first = at; at >= len(entries) || !same(entries[at]) {
			if i := slices.IndexFunc(entries, same); i >= 0 {
				first = i
			}
		}
		if read := cmp.Or(was.text, was.emptied); first < len(entries) && same(entries[first]) && read != nil && read.moved {
			if now := entries[first].text; now == nil {
				entries[first].emptied = read
			} else {
				now.top, now.moved, now.lead = now.sheet.Snap(min(read.top, now.sheet.Len())), true, false
			}
		}
	}
	l.entries = entries
	l.Skip = func(i int) bool { return entries[i].heading }
	l.SetCount(len(entries))
	l.Select(first)
}

func (l *listing) selected() entry {
	if i, ok := l.Cursor(); ok {
		return l.entries[i]
	}
	return entry{}
}

// under starts a group of entries.
func under(entries []entry, title string) []entry {
	if len(entries) > 0 {
		entries = append(entries, entry{heading: true})
	}
	return append(entries, entry{heading: true, title: title})
}
