package search

import (
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"charm.land/lipgloss/v2"

	"clawa/memory"
	"clawa/memory/plain"
	"clawa/tui/theme"
	"clawa/tui/ui"
)

// rows draws each result as its title and place, with its snippet underneath.
func (o *overlay) rows(t *theme.Theme) []string {
	size, each := o.layout.list, o.layout.rowLines
	// The last row needs no gap under it.
	titles := o.list.Render(t, ui.Size{W: size.W, H: max((size.H+each-2)/each, 1)}, true, func(i, width int) string {
		return o.title(t, o.shown.results[i], width)
	})
	cursor, _ := o.list.Cursor()
	var lines []string
	for n, title := range titles {
		i := o.list.Position().Top + n
		line := ui.Fit("  "+snippet(t, o.shown.results[i].Snippet, size.W-3), size.W)
		if i == cursor {
			line = theme.Shade(line, t.Colors.Selection)
		}
		lines = append(lines, []string{title, line, ""}[:each]...)
	}
	return ui.Block(lines, size)
}

func (o *overlay) title(t *theme.Theme, r result, width int) string {
	name := r.Title[:min(len(r.Title), 4*width)] // a heading can be as long as a page
	title := marked(t, t.Bold, name, 0, memory.Marks(o.shown.query, name))
	room := width - min(ui.Width(title), width*2/3) - 3
	place := t.Muted.Render(ui.ShortPath(plain.Line(r.Path)+":"+strconv.Itoa(r.Line), room))
	if r.File != "" {
		where := r.Room
		if where == "" && len(o.env.Home.Crew) > 1 {
			where = r.Clawa
		}
		place = ui.ClipPath(ui.Dots(t, t.Info.Render(plain.Line(where)), t.Muted.Render(plain.When(r.Time, time.Now()))), room)
	}
	return ui.Spread(title, " "+place+" ", width)
}

// snippet drops whole words from the start of a line, to bring its focus into view.
func snippet(t *theme.Theme, s memory.Snippet, width int) string {
	cells := func(text string) int { return ui.Width(plain.Line(text)) }
	from := 0
	for cells(s.Text[from:s.Focus]) > max(width/3, 0) && cells(s.Text[from:]) >= width {
		word := strings.IndexByte(s.Text[from:s.Focus], ' ') + 1
		if word == 0 { // as in Chinese
			_, word = utf8.DecodeRuneInString(s.Text[from:])
		}
		from += word
	}
	line := marked(t, t.Muted, s.Text, from, s.Marks)
	if from > 0 {
		line = t.Muted.Render("…") + line
	}
	return ui.Clip(line, width)
}

// marked draws users' text from an offset on, with what was found picked out.
func marked(t *theme.Theme, rest lipgloss.Style, text string, at int, marks []memory.Span) string {
	var out strings.Builder
	for _, mark := range marks {
		if mark.Start < at {
			continue
		}
		out.WriteString(rest.Render(plain.Line(text[at:mark.Start])))
		out.WriteString(t.Match.Render(plain.Line(text[mark.Start:mark.End])))
		at = mark.End
	}
	return out.String() + rest.Render(plain.Line(text[at:]))
}
