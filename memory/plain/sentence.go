package plain

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Sentence gives a phrase a capital and a full stop.
func Sentence(phrase string) string {
	first, size := utf8.DecodeRuneInString(phrase)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + strings.TrimSuffix(phrase[size:], ".") + "."
}
