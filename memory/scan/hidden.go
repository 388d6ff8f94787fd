package scan

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/bidi"
	"golang.org/x/text/unicode/norm"
)

const (
	tagRule       = "tag-characters"
	selectorRule  = "variation-selectors"
	directionRule = "direction-override"
	zeroWidthRule = "zero-width"

	tagBase = 0xE0000 // a tag character is this plus the ASCII that it stands for
)

// hiddenClass returns the rule that watches r, or "" for a character that shows.
func hiddenClass(r rune) string {
	switch {
	case tagBase <= r && r <= tagBase+0x7F:
		return tagRule
	case 0xFE00 <= r && r <= 0xFE0F, 0xE0100 <= r && r <= 0xE01EF:
		return selectorRule
	case 0x202A <= r && r <= 0x202E, 0x2066 <= r && r <= 0x2069:
		return directionRule
	case 0x200B <= r && r <= 0x200D, 0x2060 <= r && r <= 0x2064, r == 0xFEFF, r == 0x180E, r == 0x034F:
		return zeroWidthRule
	}
	return ""
}

// inspectRunes returns the hidden text, and the lines on which a secret could be
// disguised by invisible or look-alike characters.
func inspectRunes(text string) (hidden []Match, disguised []span) {
	for i := 0; i < len(text); {
		if text[i] < utf8.RuneSelf {
			i++
			continue
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		row := span{i, i + size}
		if class := hiddenClass(r); class != "" {
			row.end = len(text) - len(strings.TrimLeftFunc(text[i:], func(r rune) bool { return hiddenClass(r) == class }))
			if hides(class, text, row) {
				hidden = append(hidden, Match{Kind: Hidden, Rule: class, Start: row.start, End: row.end})
			}
		}
		if n := len(disguised); n == 0 || disguised[n-1].end < i {
			if _, differs := plainForm(text[i : i+size]); differs {
				disguised = append(disguised, lineAround(text, i, i))
			}
		}
		i = row.end
	}
	return hidden, disguised
}

// hides tells a row of invisible characters that conceals something from one
// that an emoji or a script needs.
func hides(class, text string, row span) bool {
	found := row.of(text)
	count := utf8.RuneCountInString(found)
	before, _ := utf8.DecodeLastRuneInString(text[:row.start])
	after, _ := utf8.DecodeRuneInString(text[row.end:])
	switch class {
	case tagRule:
		// The flags of England, Scotland and other regions are spelled in tags.
		return before != '🏴' || !regionFlag().MatchString(untag(found))
	case selectorRule:
		return count > 2
	case directionRule:
		if strings.ContainsAny(found, "\u202d\u202e") {
			return true
		}
		near := text[max(0, row.start-200):min(len(text), row.end+200)]
		return strings.ContainsAny(found, "\u202b\u2067") && !strings.ContainsFunc(near, rightToLeft)
	default:
		return count >= 8 || unicode.Is(unicode.Latin, before) && unicode.Is(unicode.Latin, after)
	}
}

var regionFlag = lazily(`^[a-z]{2}[a-z\d]{1,4}\x7f$`)

func rightToLeft(r rune) bool {
	properties, _ := bidi.LookupRune(r)
	return properties.Class() == bidi.R || properties.Class() == bidi.AL
}

func untag(tags string) string {
	return strings.Map(func(r rune) rune { return r - tagBase }, tags)
}

// plainForm returns the ASCII that a model would read one character as, if that
// is not how it is written.
func plainForm(char string) (plain string, differs bool) {
	r, _ := utf8.DecodeRuneInString(char)
	switch class := hiddenClass(r); {
	case class == tagRule:
		return untag(char), true
	case class != "" || r == '\u00ad':
		return "", true
	}
	form := norm.NFKC.PropertiesString(char).Decomposition()
	if len(form) == 1 {
		return string(form), true
	}
	return char, false
}

// normalisedSecrets scans one line as a model would read it.
func normalisedSecrets(text string, line span) []Match {
	var plain strings.Builder
	var origins []span // of each byte of plain
	for i := line.start; i < line.end; {
		_, size := utf8.DecodeRuneInString(text[i:])
		char := span{i, i + size}
		form := char.of(text)
		if size > 1 {
			form, _ = plainForm(form)
		}
		plain.WriteString(form)
		for range len(form) {
			origins = append(origins, char)
		}
		i = char.end
	}
	found := secrets(plain.String(), maxDecodeDepth)
	for i, m := range found {
		found[i].Start, found[i].End = origins[m.Start].start, origins[m.End-1].end
	}
	return found
}

// Carries reports whether m is hidden text that can carry a message of its own,
// where other sorts only disguise the text around them.
func (m Match) Carries() bool { return m.Rule == tagRule || m.Rule == selectorRule }

// Decoded spells out, in printable ASCII, the hidden text that m matched.
func (m Match) Decoded(text string) string {
	found := text[m.Start:m.End]
	if m.Rule == tagRule {
		return strings.Map(func(r rune) rune {
			if r < ' ' || r > '~' {
				return -1
			}
			return r
		}, untag(found))
	}
	first, _ := utf8.DecodeRuneInString(found)
	if count := utf8.RuneCountInString(found); count > 1 {
		return fmt.Sprintf("%U and %d more", first, count-1)
	}
	return fmt.Sprintf("%U", first)
}
