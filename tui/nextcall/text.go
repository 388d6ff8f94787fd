package nextcall

import (
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"clawa/tui/source"
	"clawa/tui/theme"
	"clawa/tui/ui"
)

// A look is how a line is drawn.
type look uint8

const (
	ordinary look = iota
	heading
	quiet
	added
	removed
	unshared // T1 gets it, and the room in view does not.
)

type line struct {
	number int // In its file, or zero.
	look   look
	lost   bool // In a room's view: T1's budget cuts it off.
}

// A text is what the right-hand pane scrolls through. Only the rows in view are
// laid out, so a conversation of any length costs the same to draw.
type text struct {
	sheet  *source.Sheet
	lines  []line
	digits int  // Of the largest line number.
	beside bool // It holds both a room's lines and T1's.

	top, height int
	lead        bool // Start a little above top, to show what leads up to it.
	moved       bool
	shown       source.Span
}

// A draft is a text being written.
type draft struct {
	body  strings.Builder
	lines []line
}

// add writes lines of one look. If they have numbers, they count up.
func (d *draft) add(l line, text string) {
	text = strings.TrimSuffix(text, "\n")
	if len(d.lines) > 0 {
		d.body.WriteByte('\n')
	}
	d.body.WriteString(text)
	for range strings.Count(text, "\n") + 1 {
		if d.lines = append(d.lines, l); l.number > 0 {
			l.number++
		}
	}
}

func (d *draft) say(look look, text string) { d.add(line{look: look}, text) }

func (d *draft) section(title, text string) {
	if len(d.lines) > 0 {
		d.say(ordinary, "")
	}
	if d.say(heading, title); text != "" {
		d.say(ordinary, text)
	}
}

func (d *draft) text(markdown bool) *text {
	if len(d.lines) == 0 {
		return nil
	}
	t := &text{sheet: source.NewSheet(d.body.String(), markdown), lines: d.lines}
	if last := d.lines[len(d.lines)-1].number; last > 0 {
		t.digits = max(len(strconv.Itoa(last)), 3)
	}
	return t
}

func plainText(body string, markdown bool) *text {
	var d draft
	if body != "" {
		d.say(ordinary, body)
	}
	return d.text(markdown)
}

// cutAt draws the budget's cut at an offset, and opens the text there.
func (t *text) cutAt(offset int) {
	t.sheet.SetCut(offset)
	t.top, t.lead = max(t.sheet.Cut(), 0), true
}

// line returns the line of the file that is being looked at: the cut if it is
// in view, and otherwise the top.
func (t *text) line() int {
	at := min(t.top, t.sheet.Len())
	if cut := t.sheet.Cut(); t.shown.Has(cut) {
		at = cut
	}
	return t.lines[t.sheet.LineAt(at)].number
}

func (t *text) scroll(msg tea.Msg) {
	end := t.sheet.Len() + t.height
	n, ok := ui.Motion(msg, t.height, end)
	if !ok {
		return
	}
	if t.moved, t.lead = true, false; n == end || n == -end {
		t.top = max(n, 0)
		return
	}
	t.top = t.step(t.sheet.RowAt(min(t.top, t.sheet.Len())), n).Start
}

func (t *text) step(row source.Row, n int) source.Row {
	for ; n > 0; n-- {
		row, _ = t.sheet.Below(row)
	}
	for ; n < 0; n++ {
		row, _ = t.sheet.Above(row)
	}
	return row
}

// window returns the rows in view, with nil for the cut, and keeps the view full.
func (t *text) window() (rows []*source.Row) {
	first := t.sheet.RowAt(min(t.top, t.sheet.Len()))
	if t.lead {
		first, t.lead = t.step(first, -t.height/2), false
	}
	drawn := func(row source.Row) []*source.Row {
		if row.Start == t.sheet.Cut() {
			return []*source.Row{nil, &row}
		}
		return []*source.Row{&row}
	}
	last := first
	for row, more := first, true; more && len(rows) < t.height; row, more = t.sheet.Below(row) {
		rows, last = append(rows, drawn(row)...), row
	}
	for {
		above, more := t.sheet.Above(first)
		if !more || len(rows)+len(drawn(above)) > t.height {
			break
		}
		first, rows = above, append(drawn(above), rows...)
	}
	t.top, t.shown = first.Start, source.Span{Start: first.Start, End: last.End}
	return rows[:min(len(rows), t.height)]
}

// sideBySide is the width from which a room's text and T1's each get a column.
const sideBySide = 96

func (t *text) view(th *theme.Theme, size ui.Size) (lines []string) {
	gutter := 0
	if t.digits > 0 {
		gutter = t.digits + 1
	}
	width, split := size.W-gutter, t.beside && size.W >= sideBySide
	if split {
		width = (width - 3) / 2
	} else if t.beside {
		width -= 2
	}
	// The sheet's own line numbers are laid out, and then left off.
	t.sheet.SetWidth(max(width+t.sheet.Gutter(), 20))
	t.height = size.H
	for _, row := range t.window() {
		if row == nil {
			lines = append(lines, source.CutLine(th, size.W))
			continue
		}
		l, number := t.lines[row.Line], ""
		if l.number > 0 && row.Start == t.sheet.Line(row.Line).Start {
			number = strconv.Itoa(l.number) + " "
		}
		painted := ansi.TruncateLeft(t.sheet.Paint(th, *row, source.Marks{}), t.sheet.Gutter(), "")
		switch {
		case split:
			painted = l.columns(th, painted, width)
		case t.beside && l.look != unshared:
			painted = th.Good.Render(markShared) + " " + painted
		case t.beside:
			painted = "  " + l.look.restyle(th, painted, width)
		default:
			painted = l.look.restyle(th, painted, width)
		}
		lines = append(lines, th.Faint.Render(ui.Right(number, gutter))+painted)
	}
	return lines
}

const markShared = "▌"

// columns draws a row as the room gets it, and as T1 does.
func (l line) columns(th *theme.Theme, painted string, width int) string {
	room, owner := painted, painted
	if l.look == unshared {
		room = th.Faint.Render(strings.Repeat("╱", min(ui.Width(painted), width)))
	}
	if l.lost {
		owner = quiet.restyle(th, painted, width)
	}
	return ui.Fit(room, width) + th.Faint.Render(" │ ") + owner
}

func (l look) restyle(th *theme.Theme, painted string, width int) string {
	bare := ansi.Strip(painted)
	switch l {
	case heading:
		return ui.Rule(th, th.Bold.Render(bare), width)
	case quiet, unshared:
		return th.Muted.Render(bare)
	case added:
		return theme.Shade(ui.Fit(bare, width), th.Colors.Added)
	case removed:
		return theme.Shade(ui.Fit(bare, width), th.Colors.Removed)
	}
	return painted
}

func (t *text) position() ui.Position { return t.sheet.Position(t.shown.Start, t.shown.End, t.height) }
