// Package diffview draws the difference between two texts, unified or side by
// side, with a cursor on one hunk or one line. Only the rows in view are laid
// out, so the cost of a frame does not grow with the texts.
package diffview

import (
	"slices"
	"strings"

	"clawa/memory/diff"
	"clawa/memory/plain"
)

const (
	// context is how many unchanged lines stand on each side of a hunk.
	context = 3
	// onward is how many stand below a hunk that bears on them.
	onward = 200
	// pairable is the largest hunk in which lines are matched by likeness, at
	// quadratic cost. In a larger one they are matched by their order.
	pairable = 16
)

// A Note is a warning that stands above its hunk.
type Note struct {
	Text   string
	Grave  bool // It is an error, not only a warning.
	Onward bool // It is about the unchanged lines below the hunk, so those are shown too.
}

// A Diff is two texts, ready to be shown. It never changes.
type Diff struct {
	unified, split layout
	sizes          []int // how many lines each hunk removes and adds
	onward         []bool
	lastNumber     int
}

// layout is the rows of a diff, before any is wrapped.
type layout struct {
	rows  []row
	hunks []extent
}

// extent is the rows from first to last, both included.
type extent struct{ first, last int }

// A row is a note, a gap, or the lines that stand side by side.
type row struct {
	hunk  int // -1 outside any
	note  *Note
	gap   string
	lines []*line // nil for a side that has none
}

type line struct {
	text   string // with its ending
	number int
	sign   sign
	brief  bool  // only its start is worth showing
	place  int   // in its hunk, counting the removed lines first
	twin   *line // the line that it replaces, or is replaced by
}

type sign int

const (
	unchanged sign = iota
	removed
	added
)

// New prepares hunks for showing. before and after are the texts that they were
// computed from, or stand-ins in which each line keeps its number, such as
// copies with the secrets masked. notes returns the warnings on a hunk.
func New(before, after string, hunks []diff.Hunk, notes func(hunk int) []Note) *Diff {
	old, now := diff.Split(before), diff.Split(after)
	d := &Diff{lastNumber: max(len(old), len(now))}
	same := func(from, to, shift int, brief bool) {
		for i := from; i < to; i++ {
			l := &line{text: now[i], number: i + 1, brief: brief}
			d.unified.add(-1, l)
			d.split.add(-1, &line{text: now[i], number: i + 1 + shift, brief: brief}, l)
		}
	}
	done := 0
	for n, h := range hunks {
		from := max(h.NewStart-context, done)
		if from == done+1 { // Saying that one line is left out would take as much room.
			from = done
		}
		if from > done {
			d.both(row{hunk: -1, gap: gapLabel(now[done:from])})
		}
		same(from, h.NewStart, h.OldStart-h.NewStart, true)
		d.addHunk(n, notes(n), changed(old, h.OldStart, h.OldEnd(), removed, 0), changed(now, h.NewStart, h.NewEnd(), added, len(h.Old)))
		if done = min(h.NewEnd()+context, len(now)); d.onward[n] {
			done = min(h.NewEnd()+onward, len(now))
		}
		if n+1 < len(hunks) {
			done = min(done, hunks[n+1].NewStart)
		}
		same(h.NewEnd(), done, h.OldEnd()-h.NewEnd(), !d.onward[n])
	}
	if len(hunks) > 0 && done < len(now) {
		d.both(row{hunk: -1, gap: plain.Count(len(now)-done, "more line")})
	}
	return d
}

// Sides returns the lines that a hunk removes and adds, as they are shown.
func (d *Diff) Sides(hunk int) (old, now []string) {
	at := d.unified.hunks[hunk]
	for _, r := range d.unified.rows[at.first : at.last+1] {
		switch {
		case r.note != nil:
		case r.lines[0].sign == removed:
			old = append(old, r.lines[0].text)
		default:
			now = append(now, r.lines[0].text)
		}
	}
	return old, now
}

func (l *layout) add(hunk int, lines ...*line) {
	l.rows = append(l.rows, row{hunk: hunk, lines: lines})
}

func (d *Diff) both(r row) {
	d.unified.rows, d.split.rows = append(d.unified.rows, r), append(d.split.rows, r)
}

func (d *Diff) addHunk(n int, notes []Note, old, now []*line) {
	unified, split := len(d.unified.rows), len(d.split.rows)
	for _, note := range notes {
		d.both(row{hunk: n, note: &note})
	}
	pair(old, now)
	d.sizes = append(d.sizes, len(old)+len(now))
	d.onward = append(d.onward, slices.ContainsFunc(notes, func(n Note) bool { return n.Onward }))
	for _, side := range [][]*line{old, now} {
		for _, l := range side {
			d.unified.add(n, l)
		}
	}
	for len(old)+len(now) > 0 {
		var left, right *line
		// A line that has a twin waits until that is next on the other side.
		if len(old) > 0 && (old[0].twin == nil || old[0].twin == now[0]) {
			left = old[0]
		}
		if len(now) > 0 && (now[0].twin == nil || now[0].twin == left) {
			right, now = now[0], now[1:]
		}
		if left != nil {
			old = old[1:]
		}
		d.split.add(n, left, right)
	}
	d.unified.hunks = append(d.unified.hunks, extent{unified, len(d.unified.rows) - 1})
	d.split.hunks = append(d.split.hunks, extent{split, len(d.split.rows) - 1})
}

func changed(text []string, from, to int, s sign, place int) []*line {
	lines := make([]*line, to-from)
	for i := range lines {
		lines[i] = &line{number: from + i + 1, sign: s, place: place + i}
		if from+i < len(text) { // A stand-in may have emptied the last line.
			lines[i].text = text[from+i]
		}
	}
	return lines
}

// pair gives each removed line the added one that took its place, keeping their order.
func pair(old, now []*line) {
	if len(old) == len(now) || max(len(old), len(now)) > pairable {
		for i := range min(len(old), len(now)) {
			old[i].twin, now[i].twin = now[i], old[i]
		}
		return
	}
	for _, was := range old {
		for i, is := range now {
			if gone, come := diff.Words(was.text, is.text); gone != nil || come != nil {
				was.twin, is.twin, now = is, was, now[i+1:]
				break
			}
		}
	}
}

// gapLabel counts the lines left out, and names the last heading among them.
func gapLabel(skipped []string) string {
	label := plain.Count(len(skipped), "line")
	for _, s := range slices.Backward(skipped) {
		if title := strings.TrimLeft(s, "#"); title != s && strings.HasPrefix(title, " ") {
			return label + " · " + strings.TrimSpace(s)
		}
	}
	return label
}
