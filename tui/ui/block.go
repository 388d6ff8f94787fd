package ui

import (
	"slices"

	"github.com/charmbracelet/x/ansi"

	"clawa/tui/theme"
)

// Narrow is the width below which a screen shows one pane at a time.
const Narrow = 72

// Block clips or pads lines to exactly size.
func Block(lines []string, size Size) []string {
	block := make([]string, max(size.H, 0))
	for i := range block {
		line := ""
		if i < len(lines) {
			line = lines[i]
		}
		block[i] = Fit(line, size.W)
	}
	return block
}

// Beside joins blocks of the same height, left to right.
func Beside(blocks ...[]string) []string {
	joined := slices.Clone(blocks[0])
	for _, block := range blocks[1:] {
		for i := range min(len(joined), len(block)) {
			joined[i] += block[i]
		}
	}
	return joined
}

// Split divides size between a list and the detail beside it, alike on every
// screen. When it is Narrow both get all of it, and only one is to be drawn.
func Split(size Size) (list, detail Size) {
	if size.W < Narrow {
		return size, size
	}
	w := min(max(size.W*3/10, 32), 52)
	return Size{w, size.H}, Size{size.W - w, size.H}
}

// Over draws top on a copy of under, with its corner at x, y.
func Over(under, top []string, x, y int) []string {
	out := slices.Clone(under)
	for i, line := range top {
		if y+i < 0 || y+i >= len(out) {
			continue
		}
		row, end := out[y+i], x+Width(line)
		room := Width(row) - end
		right := ansi.TruncateLeft(row, end, "")
		if Width(right) > room { // Half of a wide character is covered.
			right = ansi.TruncateLeft(row, end+1, " ")
		}
		out[y+i] = Fit(ansi.Truncate(row, x, ""), x) + ansi.ResetStyle + line + right
	}
	return out
}

// Empty fills size with what is missing and what to do next.
func Empty(t *theme.Theme, size Size, headline string, next ...string) []string {
	width := min(size.W, 56)
	lines := append(Wrap(t.Bold.Render(headline), width), "")
	for _, text := range next {
		if ansi.Strip(text) == text {
			text = t.Muted.Render(text)
		}
		lines = append(lines, Wrap(text, width)...)
	}
	for i, line := range lines {
		lines[i] = Center(line, size.W)
	}
	return Block(append(make([]string, max((size.H-len(lines))*2/5, 0)), lines...), size)
}
