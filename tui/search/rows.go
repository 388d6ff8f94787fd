package search

import (
	"strconv"
	"strings"
	"time"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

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
	title := marked(t, t.Bold, name, memory.Marks(o.shown.query, name))
	room := width - min(ui.Width(title), width/2) - 3
	place := t.Muted.Render(ui.ClipPath(plain.Line(r.Path)+":"+strconv.Itoa(r.Line), room))
	if r.File != "" {
		where := r.Room
		if where == "" && len(o.env.Home.Crew) > 1 {
			where = r.Clawa
		}
		place = ui.ClipPath(ui.Dots(t, t.Info.Render(plain.Line(where)), t.Muted.Render(plain.When(r.Time, time.Now()))), room)
	}
	return ui.Spread(title, " "+place+" ", width)
}

// snippet drops the start of a line rather than let its first mark fall off the end.
func snippet(t *theme.Theme, s memory.Snippet, width int) string {
	line := marked(t, t.Muted, s.Text, s.Marks)
	if len(s.Marks) > 0 {
		lead := ui.Width(plain.Line(s.Text[:s.Marks[0].Start]))
		if drop := min(lead-width/3, ui.Width(line)-width); drop > 0 {
			line = ansi.TruncateLeft(line, drop+1, t.Muted.Render("…"))
		}
	}
	return ui.Clip(line, width)
}

// marked draws users' text with what was found picked out.
func marked(t *theme.Theme, rest lipgloss.Style, text string, marks []memory.Span) string {
	var out strings.Builder
	at := 0
	for _, mark := range marks {
		out.WriteString(rest.Render(plain.Line(text[at:mark.Start])))
		out.WriteString(t.Match.Render(plain.Line(text[mark.Start:mark.End])))
		at = mark.End
	}
	return out.String() + rest.Render(plain.Line(text[at:]))
}
