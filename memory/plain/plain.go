// Package plain turns what people and models wrote into text that is safe to
// print, and numbers and times into words.
package plain

import (
	"strings"
	"unicode/utf8"
)

// Text makes s safe for a terminal. Tabs and line breaks stay; every other
// control character becomes a visible symbol, so that nothing is hidden either.
func Text(s string) string {
	return strings.Map(func(r rune) rune {
		if r == '\n' || r == '\t' {
			return r
		}
		return Rune(r)
	}, strings.ReplaceAll(s, "\r\n", "\n"))
}

// Line makes s safe for one line of a terminal, such as a file name or a title.
func Line(s string) string {
	return strings.Map(func(r rune) rune {
		if r == '\t' {
			return ' '
		}
		return Rune(r)
	}, s)
}

// Rune returns r, or a one-cell stand-in if a terminal would act on r rather than draw it.
func Rune(r rune) rune {
	switch {
	case r < ' ':
		return '␀' + r
	case r == 0x7f:
		return '␡'
	case r >= 0x80 && r <= 0x9f, // C1 controls
		r >= 0x202a && r <= 0x202e, r >= 0x2066 && r <= 0x2069, // direction overrides
		r == 0x2028, r == 0x2029:
		return utf8.RuneError
	}
	return r
}
