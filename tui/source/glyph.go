package source

import (
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"clawa/memory/plain"
)

const (
	tabWidth = 4
	// longestCluster bounds the work on a pile of combining marks. The longest
	// emoji has 35 bytes.
	longestCluster = 64
)

// glyph is one step of the cursor.
type glyph struct {
	size  int    // bytes in the text
	width int    // cells on the screen
	shown string // what the terminal is given
	odd   bool   // shown stands in for something that is unsafe or invisible
}

// firstGlyph reads the glyph that starts s, which is drawn at column col.
func firstGlyph(s string, col int) glyph {
	switch c := s[0]; {
	case c == '\t':
		width := tabWidth - col%tabWidth
		return glyph{size: 1, width: width, shown: "    "[:width]}
	case c >= ' ' && c <= '~' && (len(s) == 1 || s[1] < utf8.RuneSelf):
		return glyph{size: 1, width: 1, shown: s[:1]}
	}
	cluster, width := ansi.FirstGraphemeCluster(s[:runeStart(s, longestCluster)], ansi.GraphemeWidth)
	if width > 0 && plain.Line(cluster) == cluster && !smuggles(cluster) {
		return glyph{size: len(cluster), width: width, shown: cluster}
	}
	// Take the cluster apart, so that nothing can hide behind a letter.
	_, size := utf8.DecodeRuneInString(s)
	shown := plain.Line(s[:size])
	if ansi.StringWidth(shown) == 0 {
		shown = "◌"
	}
	return glyph{size: size, width: ansi.StringWidth(shown), shown: shown, odd: shown != s[:size]}
}

// smuggles reports whether a cluster carries tag characters, which spell out
// text that only a model sees. The flags of Wales and the like need six.
func smuggles(cluster string) bool {
	if strings.HasPrefix(cluster, "🏴") && utf8.RuneCountInString(cluster) <= 7 {
		return false
	}
	return strings.ContainsFunc(cluster, func(r rune) bool { return r >= 0xe0000 && r <= 0xe007f })
}

// Shown returns one line as a sheet would draw it, without colour.
func Shown(line string) string {
	var out strings.Builder
	for col := 0; line != ""; {
		g := firstGlyph(line, col)
		out.WriteString(g.shown)
		line, col = line[g.size:], col+g.width
	}
	return out.String()
}

// runeStart returns the start of the character at offset i, or the end of s.
func runeStart(s string, i int) int {
	if i >= len(s) {
		return len(s)
	}
	for back := range min(utf8.UTFMax, i+1) {
		if utf8.RuneStart(s[i-back]) {
			return i - back
		}
	}
	return i
}

// Next returns the cursor position after offset. A line ending is one step.
func (t Text) Next(offset int) int {
	n := t.LineAt(offset)
	if line := t.Line(n); offset < line.End {
		return offset + firstGlyph(t.s[offset:line.End], 0).size
	}
	if n+1 < t.Lines() {
		return t.starts[n+1]
	}
	return t.Len()
}

// Prev returns the cursor position before offset.
func (t Text) Prev(offset int) int {
	n := t.LineAt(offset)
	line := t.Line(n)
	if offset == line.Start {
		return min(offset, t.Line(n-1).End)
	}
	return t.Snap(offset - 1)
}

// Snap returns the cursor position at or before offset.
func (t Text) Snap(offset int) int {
	line := t.Line(t.LineAt(offset))
	if offset >= line.End {
		return line.End
	}
	// Clusters can only be read forwards, so start from well before this one.
	at := max(line.Start, runeStart(t.s, max(runeStart(t.s, max(offset, 0))-4*longestCluster, 0)))
	for {
		next := at + firstGlyph(t.s[at:line.End], 0).size
		if next > offset {
			return at
		}
		at = next
	}
}
