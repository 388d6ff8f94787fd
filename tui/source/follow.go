package source

import "clawa/memory/diff"

// Follow returns where an offset of t lies in a later version of the text: on
// the same line if that survives, or else on what took its place.
func (t Text) Follow(offset int, later Text) int {
	n := t.LineAt(offset)
	moved := n
	for _, hunk := range diff.Hunks(t.s, later.s) {
		if n < hunk.OldStart {
			break
		}
		if n < hunk.OldEnd() {
			moved = hunk.NewStart + min(n-hunk.OldStart, max(len(hunk.New)-1, 0))
			break
		}
		moved = n + hunk.NewEnd() - hunk.OldEnd()
	}
	line := later.Line(moved)
	return later.Snap(min(line.Start+offset-t.Line(n).Start, line.End))
}
