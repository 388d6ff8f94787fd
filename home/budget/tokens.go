package budget

import (
	"unicode"
	"unicode/utf8"
)

// Tokens estimates what text costs, in one pass and with no vocabulary. It
// imitates how byte-pair encoders split text: a short word is one token, digits
// go in threes, and punctuation merges a little.
func Tokens(text string) int {
	cost, run := 0, 0 // in hundredths of a token
	last := space
	for _, r := range text {
		kind := classOf(r)
		// A capital starts a new word, but its lower-case letters continue it.
		if kind == last || kind == lower && last == upper && run == 1 {
			run++
		} else {
			run = 1
		}
		cost += kind.cost(last, run)
		last = kind
	}
	return (cost + 99) / 100
}

// ImageTokens estimates what an image of this size in pixels costs. Providers
// differ; this is Anthropic's published rule, which scales large images down.
func ImageTokens(width, height int) int {
	return min(width*height/750, 1600)
}

type class uint8

const (
	space class = iota
	newline
	lower
	upper
	digit
	punctuation
	letter    // of an alphabet other than English
	ideograph // Chinese, Japanese and Korean
	symbol
)

func classOf(r rune) class {
	switch {
	case r >= 'a' && r <= 'z':
		return lower
	case r == ' ' || r == '\t':
		return space
	case r >= 'A' && r <= 'Z':
		return upper
	case r >= '0' && r <= '9':
		return digit
	case r == '\n' || r == '\r':
		return newline
	case r < utf8.RuneSelf:
		return punctuation
	case r >= 0x3000 && r <= 0xD7FF:
		return ideograph
	case unicode.IsLetter(r) || unicode.IsMark(r):
		return letter
	}
	return symbol
}

// cost prices the run-th character of its class, which follows one of class last.
func (c class) cost(last class, run int) int {
	switch c {
	case space:
		return price(run == 2, 100, 0)
	case newline:
		return price(run == 1 && last != punctuation, 100, 0)
	case lower:
		if run == 1 {
			return price(last == punctuation, 55, price(last == letter, 30, 100))
		}
		return price(run > 7, 14, 0)
	case upper:
		return price(run == 1, price(last == punctuation, 70, 100), 20)
	case digit:
		return price(run%3 == 1, price(run == 1 && last == space, 200, 100), 0)
	case punctuation:
		return price(run == 1, 100, price(run < 6, 18, 6))
	case letter:
		return price(run == 1, 80, 21)
	case ideograph:
		return 76
	}
	return 110
}

func price(when bool, then, otherwise int) int {
	if when {
		return then
	}
	return otherwise
}
