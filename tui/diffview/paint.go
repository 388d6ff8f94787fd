package diffview

import (
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"clawa/memory/diff"
	"clawa/tui/source"
	"clawa/tui/theme"
	"clawa/tui/ui"
)

// contextRows is how much of a long unchanged line is worth showing.
const contextRows = 2

// painter draws rows for one theme and width.
type painter struct {
	theme  *theme.Theme
	width  int
	digits int
}

// columns draws a row as blocks of equal height, one for each side. Each leaves
// out its first cell, where the cursor goes.
func (p painter) columns(r row) [][]string {
	t, width := p.theme, max(p.width-1, 0)
	switch {
	case r.note != nil:
		return [][]string{r.note.Render(t, width)}
	case r.lines == nil:
		return [][]string{{ui.Fit(t.Faint.Render(ui.Right("⋯", p.digits))+"   "+t.Muted.Render(source.Shown(r.gap)), width)}}
	case len(r.lines) == 1:
		return [][]string{p.line(r.lines[0], width)}
	}
	half := max(p.width/2-1, 0)
	left, right := p.line(r.lines[0], half), p.line(r.lines[1], max(width-half-1, 0))
	for len(left) < len(right) {
		left = append(left, ui.Spaces(half))
	}
	return [][]string{left, append(right, make([]string, len(left)-len(right))...)}
}

// Render draws the note in lines of at most width cells.
func (n Note) Render(t *theme.Theme, width int) []string {
	style, sign := t.Warning, ui.Warning
	if n.Grave {
		style, sign = t.Error, ui.Error
	}
	return ui.Hang(sign(t, "")+" ", style.Render(source.Shown(n.Text)), width)
}

func (p painter) line(l *line, width int) []string {
	if l == nil {
		return nil
	}
	text, words := l.shown()
	ink, word, mark := p.inks(l.sign)
	room := max(width-p.digits-3, 2)
	margin := mark.Styled(ui.Right(strconv.Itoa(l.number), p.digits) + [...]string{"   ", " − ", " + "}[l.sign])
	var rows []string
	for at := 0; at < len(text) || rows == nil; {
		size, cells := firstRow(text[at:], room)
		end := at + size
		var out strings.Builder
		out.WriteString(margin)
		if l.brief && len(rows)+1 == contextRows && end < len(text) {
			return append(rows, margin+ink.Styled(ui.Fit(strings.TrimRight(text[at:end], " ")+"…", room)))
		}
		for len(words) > 0 && words[0].Start < end {
			from, to := max(words[0].Start, at), min(words[0].End, end)
			out.WriteString(ink.Styled(text[at:from]) + word.Styled(text[from:to]))
			if at = to; words[0].End > end {
				break
			}
			words = words[1:]
		}
		out.WriteString(ink.Styled(text[at:end] + ui.Spaces(room-cells)))
		rows, at = append(rows, out.String()), end
		margin = mark.Styled(ui.Spaces(p.digits + 3))
	}
	return rows
}

// inks returns the styles of a line's text, its changed words and its margin.
func (p painter) inks(s sign) (text, word, margin ansi.Style) {
	c := p.theme.Colors
	switch {
	case !p.theme.Tinted():
		return nil, ansi.Style{}.Reverse(true), nil
	case s == removed:
		return ansi.Style{}.BackgroundColor(c.Removed), ansi.Style{}.BackgroundColor(c.RemovedWord).Bold(),
			ansi.Style{}.BackgroundColor(c.Removed).ForegroundColor(c.Error)
	case s == added:
		return ansi.Style{}.BackgroundColor(c.Added), ansi.Style{}.BackgroundColor(c.AddedWord).Bold(),
			ansi.Style{}.BackgroundColor(c.Added).ForegroundColor(c.Good)
	}
	return ansi.Style{}.ForegroundColor(c.Muted), nil, ansi.Style{}.ForegroundColor(c.Faint)
}

// shown returns the line as it is safe to draw, and the words that its twin lacks.
func (l *line) shown() (string, []diff.Span) {
	body, ending := cutEnding(l.text)
	text := source.Shown(body)
	if l.twin == nil {
		return text, nil
	}
	other, otherEnding := cutEnding(l.twin.text)
	if body == other && ending != otherEnding { // Otherwise the two would look the same.
		return text + " " + ending, []diff.Span{{Start: len(text) + 1, End: len(text) + 1 + len(ending)}}
	}
	if l.sign == removed {
		words, _ := diff.Words(text, source.Shown(other))
		return text, words
	}
	_, words := diff.Words(source.Shown(other), text)
	return text, words
}

// cutEnding returns a line without its ending, and the name of that.
func cutEnding(text string) (body, ending string) {
	if body, ok := strings.CutSuffix(text, "\r\n"); ok {
		return body, "‹CRLF›"
	}
	if body, ok := strings.CutSuffix(text, "\n"); ok {
		return body, "‹LF›"
	}
	return text, "‹no line end›"
}

// firstRow returns the bytes and cells of text that fit in room, breaking after
// a space where there is one in the latter half.
func firstRow(text string, room int) (size, cells int) {
	gap, gapCells := 0, 0
	for size < len(text) {
		cluster, width := ansi.FirstGraphemeCluster(text[size:], ansi.GraphemeWidth)
		if cells+width > room && size > 0 {
			if gapCells > room/2 {
				return gap, gapCells
			}
			break
		}
		if size, cells = size+len(cluster), cells+width; cluster == " " {
			gap, gapCells = size, cells
		}
	}
	return size, cells
}
