package source

import (
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"clawa/tui/theme"
	"clawa/tui/ui"
)

// ink is a way to draw text.
type ink uint8

const (
	inkPlain ink = iota
	inkHeading
	inkMarker
	inkStrong
	inkCode
	inkLink
	inkAside
	inkLost
	inkAlarm
	inkMatch
	inkSelected
)

func (i ink) style(t *theme.Theme) ansi.Style {
	c, style := t.Colors, ansi.Style{}
	switch i {
	case inkHeading:
		return style.ForegroundColor(c.Accent).Bold()
	case inkMarker:
		return style.ForegroundColor(c.Accent)
	case inkStrong:
		return style.Bold()
	case inkCode:
		return style.ForegroundColor(c.Glow)
	case inkLink:
		return style.ForegroundColor(c.Info)
	case inkAside:
		return style.ForegroundColor(c.Muted).Italic(true)
	case inkLost:
		return style.ForegroundColor(c.Muted)
	case inkAlarm:
		return style.ForegroundColor(c.Error).Underline(true)
	case inkMatch:
		return style.ForegroundColor(t.Match.GetForeground()).Bold().Underline(true)
	case inkSelected:
		return style.ForegroundColor(c.Accent).Reverse(true)
	}
	return nil
}

// Marks are what is picked out on a sheet just now.
type Marks struct {
	Line     int    // its number is drawn brightly
	Selected Span   // may reach past a line's end, which then shows as one cell
	Matches  []Span // in order
}

// Paint draws a row, with its line number.
func (s *Sheet) Paint(t *theme.Theme, r Row, marks Marks) string {
	var out strings.Builder
	out.WriteString(s.number(t, r, marks.Line))
	out.WriteString(ui.Spaces(r.indent))

	pen := inkPlain
	write := func(text string, with ink) {
		if with != pen {
			if pen != inkPlain {
				out.WriteString(ansi.ResetStyle)
			}
			if pen = with; pen != inkPlain {
				out.WriteString(pen.style(t).String())
			}
		}
		out.WriteString(text)
	}
	strokes, secrets, matches := s.colour(r.Line), s.Secrets, marks.Matches
	for at, col := r.Start, r.indent; at < r.End; {
		g, with := firstGlyph(s.s[at:r.End], col), inkPlain
		for len(strokes) > 0 && strokes[0].End <= at {
			strokes = strokes[1:]
		}
		secrets, matches = from(secrets, at), from(matches, at)
		secret := len(secrets) > 0 && secrets[0].Start < at+g.size
		if secret && !s.Reveal {
			g.shown = strings.Repeat("•", g.width)
		}
		switch {
		case marks.Selected.Has(at):
			with = inkSelected
		case len(matches) > 0 && matches[0].Has(at):
			with = inkMatch
		case secret || g.odd:
			with = inkAlarm
		case s.cut != NoCut && at >= s.cut:
			with = inkLost
		case len(strokes) > 0 && strokes[0].Has(at):
			with = strokes[0].ink
		}
		write(g.shown, with)
		at, col = at+g.size, col+g.width
	}
	if r.last && marks.Selected.Has(r.End) {
		write(" ", inkSelected)
	}
	write("", inkPlain)
	return out.String()
}

func (s *Sheet) number(t *theme.Theme, r Row, current int) string {
	gutter := s.Gutter()
	if gutter == 0 || r.Start != s.Line(r.Line).Start {
		return ui.Spaces(gutter)
	}
	colour := t.Colors.Faint
	if r.Line == current {
		colour = t.Colors.Accent
	}
	return ansi.Style{}.ForegroundColor(colour).Styled(ui.Right(strconv.Itoa(r.Line+1), gutter-1)) + " "
}

// CutLine draws the line that stands where a budget cuts the text.
func CutLine(t *theme.Theme, width int) string {
	label := " cut here: the rest is not sent "
	side := max(width-len(label), 0)
	return t.Warning.Render(ui.Clip(strings.Repeat("╌", side/2)+label+strings.Repeat("╌", side-side/2), width))
}

// Position places a view of height rows, showing the bytes from start to end,
// on a scroll bar. Rows out of sight are never laid out, so it goes by bytes.
func (t Text) Position(start, end, height int) ui.Position {
	if start == 0 && end >= t.Len()-1 {
		return ui.Position{}
	}
	total := max(height*t.Len()/max(end-start, 1), height+1)
	return ui.Position{Top: (total - height) * start / max(t.Len()-(end-start), 1), Total: total}
}
