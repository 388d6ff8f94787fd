package diff

import (
	"strings"
	"unicode"
)

// A Span is a range of bytes in a line.
type Span struct{ Start, End int }

// Words returns the words that differ between two versions of a line. It
// returns nothing when the lines share so little that marks would be noise.
func Words(before, after string) (removed, added []Span) {
	x, y := words(before), words(after)
	xAt, yAt := offsets(x), offsets(y)
	changed := 0
	for _, h := range Lines(x, y) {
		from, to := Span{xAt[h.OldStart], xAt[h.OldEnd()]}, Span{yAt[h.NewStart], yAt[h.NewEnd()]}
		removed, added = extend(removed, from, before), extend(added, to, after)
		changed += from.End - from.Start
	}
	if kept := len(before) - changed; kept*5 < min(len(before), len(after))*2 {
		return nil, nil
	}
	return removed, added
}

// extend appends a span, joining it to the last if only spaces lie between.
func extend(spans []Span, s Span, line string) []Span {
	if word := strings.TrimRight(line[s.Start:s.End], " "); word != "" {
		s.End = s.Start + len(word)
		s.Start = s.End - len(strings.TrimLeft(word, " "))
	}
	switch n := len(spans) - 1; {
	case s.Start == s.End:
	case n >= 0 && strings.TrimSpace(line[spans[n].End:s.Start]) == "":
		spans[n].End = s.End
	default:
		spans = append(spans, s)
	}
	return spans
}

// words cuts a line into runs of letters and digits, and single other
// characters. Scripts written without spaces go one character at a time.
func words(line string) []string {
	var out []string
	start, inWord := 0, false
	for i, r := range line {
		if unicode.IsMark(r) {
			continue
		}
		letter := unicode.IsDigit(r) || unicode.IsLetter(r) && !unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana)
		if i > 0 && (!letter || !inWord) {
			out, start = append(out, line[start:i]), i
		}
		inWord = letter
	}
	return append(out, line[start:])
}

func offsets(words []string) []int {
	at := make([]int, len(words)+1)
	for i, w := range words {
		at[i+1] = at[i] + len(w)
	}
	return at
}
