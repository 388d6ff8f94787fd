package scan

import "strings"

// span is a range of bytes in a text.
type span struct{ start, end int }

func (s span) of(text string) string { return text[s.start:s.end] }

// lineAround widens a range to whole lines, without the last line break.
func lineAround(text string, start, end int) span {
	line := span{strings.LastIndexByte(text[:start], '\n') + 1, len(text)}
	if i := strings.IndexByte(text[end:], '\n'); i >= 0 {
		line.end = end + i
	}
	return line
}

// wordsAround widens a range to the white space on either side, so that a
// pattern run on it sees whole tokens. It looks no further back than floor.
func wordsAround(text string, start, end, floor int) span {
	start, end = max(start, floor), min(end, len(text))
	for start > floor && text[start-1] > ' ' {
		start--
	}
	for end < len(text) && text[end] > ' ' {
		end++
	}
	return span{start, end}
}

// run describes a row of at least length bytes, all from one set.
type run struct {
	set    [256]bool
	length int
}

// runOf describes a row of letters, digits and the extra characters.
func runOf(length int, extra string) *run {
	r := &run{length: length}
	for c := range r.set {
		r.set[c] = isAlnum(byte(c)) || strings.IndexByte(extra, byte(c)) >= 0
	}
	return r
}

// next returns the first such row in text at or after from, in full.
func (r *run) next(text string, from int) (span, bool) {
	// Reading each candidate from its far end lets one miss skip the rest of it.
	for from+r.length <= len(text) {
		i := from + r.length - 1
		for i >= from && r.set[text[i]] {
			i--
		}
		if i >= from {
			from = i + 1
			continue
		}
		end := from + r.length
		for end < len(text) && r.set[text[end]] {
			end++
		}
		return span{from, end}, true
	}
	return span{}, false
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isAlnum(c byte) bool  { return isDigit(c) || isLetter(c) }
func isWord(c byte) bool   { return isAlnum(c) || c == '_' }

// isName reports whether c can be part of a setting's name, such as "x.api-key".
func isName(c byte) bool { return isWord(c) || c == '.' || c == '-' }
