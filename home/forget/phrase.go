package forget

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

const (
	shortest = 3        // characters; fewer would cut holes everywhere
	longest  = 16 << 10 // bytes
	// A phrase with fewer characters matches only whole words: "Ann" is not in "planning".
	distinctive = 12
)

// phrase matches a text however it was written down: in any letter case, with
// composed or decomposed accents, wrapped over lines, or escaped as in JSON.
type phrase struct {
	pattern    *regexp.Regexp
	clue       string // in lower case; every copy holds it, which is quicker to test
	wholeWords bool
}

func newPhrase(text string) (*phrase, error) {
	text = norm.NFC.String(strings.Join(strings.Fields(text), " "))
	length := utf8.RuneCountInString(text)
	switch {
	case !utf8.ValidString(text):
		return nil, errors.New("the text to forget is not UTF-8")
	case len(text) < shortest:
		return nil, fmt.Errorf("the text to forget needs at least %d characters", shortest)
	case len(text) > longest:
		return nil, fmt.Errorf("the text to forget is over %d KB; forget it in parts", longest>>10)
	}
	p := &phrase{wholeWords: length < distinctive}
	pattern := []string{"(?i)"}
	for _, r := range text {
		char := regexp.QuoteMeta(string(r))
		if r == ' ' {
			char = `(?:[\s\x{a0}]|\\[nrt])+`
		} else if r == '"' || r == '\\' {
			char = `\\?` + char
		} else if decomposed := norm.NFD.String(string(r)); decomposed != string(r) {
			char = "(?:" + char + "|" + regexp.QuoteMeta(decomposed) + ")"
		}
		pattern = append(pattern, char)
	}
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r <= ' ' || r > '~' || r == '"' || r == '\\' }) {
		if len(word) > len(p.clue) {
			p.clue = strings.ToLower(word)
		}
	}
	var err error
	p.pattern, err = regexp.Compile(strings.Join(pattern, ""))
	return p, err
}

// find returns the start and end of each copy in text.
func (p *phrase) find(text string) (copies [][]int) {
	if !strings.Contains(strings.ToLower(text), p.clue) {
		return nil
	}
	for _, at := range p.pattern.FindAllStringIndex(text, -1) {
		if !p.wholeWords || !insideWord(text, at[0]) && !insideWord(text, at[1]) {
			copies = append(copies, at)
		}
	}
	return copies
}

func (p *phrase) in(text string) bool { return len(p.find(text)) > 0 }

func insideWord(text string, at int) bool {
	// Scripts without letter case mostly have no spaces between words either.
	spelling := func(r rune) bool { return unicode.In(r, unicode.Lower, unicode.Upper, unicode.Digit, unicode.Mn) }
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	after, _ := utf8.DecodeRuneInString(text[at:])
	escape := at >= 2 && text[at-2] == '\\'
	return spelling(before) && spelling(after) && !escape
}

// scrub returns text without the phrase, and without any line that held nothing else.
func (p *phrase) scrub(text string) string {
	// What is left on either side of a copy can join up into another.
	for copies := p.find(text); len(copies) > 0; copies = p.find(text) {
		var kept strings.Builder
		done := 0
		for _, at := range copies {
			start, end := withEmptiedLine(text, at[0], at[1])
			kept.WriteString(text[done:max(done, start)])
			done = end
		}
		text = kept.String() + text[done:]
	}
	return text
}

// withEmptiedLine widens a range to its whole line, if only a list mark and
// punctuation would be left of that.
func withEmptiedLine(text string, start, end int) (int, int) {
	before := strings.TrimRight(text[:start], " \t-*+>")
	after := strings.TrimLeft(text[end:], " \t\r.*")
	if (before == "" || strings.HasSuffix(before, "\n")) && (after == "" || after[0] == '\n') {
		return len(before), len(text) - len(strings.TrimPrefix(after, "\n"))
	}
	return start, end
}
