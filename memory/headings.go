package memory

import (
	"iter"
	"strconv"
	"strings"
	"unicode"
)

// Heading is a heading and the section that it opens.
type Heading struct {
	Level int
	Text  string
	Line  int
	Start int // offset of the heading's line
	Body  int // offset of the line under it (under the underline, if it has one)
	End   int // offset at which the section ends, subsections included
}

// Headings lists the "#" and underlined headings of text, in order. Those in
// code, comments, quotes and list items open no section and are left out.
func Headings(text string) []Heading {
	var headings []Heading
	var open []int
	for heading := range eachHeading(text) {
		for n := len(open); n > 0 && headings[open[n-1]].Level >= heading.Level; n-- {
			headings[open[n-1]].End, open = heading.Start, open[:n-1]
		}
		heading.End = len(text)
		open, headings = append(open, len(headings)), append(headings, heading)
	}
	return headings
}

// eachHeading reads no further than it is asked to, and so leaves End unset.
func eachHeading(text string) iter.Seq[Heading] {
	return func(yield func(Heading) bool) {
		var above Line // a one-line paragraph, which an underline would make a heading
		inParagraph := false
		for line := range Lines(text) {
			heading, ok := headingAt(line, above)
			prose := line.Kind == ProseLine && !ok && !isRule(line.Text[line.content:])
			if above = (Line{}); prose && !inParagraph && !line.nested {
				above = line
			}
			if inParagraph = prose; ok && !yield(heading) {
				return
			}
		}
	}
}

func headingAt(line, above Line) (Heading, bool) {
	if line.Kind != ProseLine || line.nested {
		return Heading{}, false
	}
	s := line.Text[line.content:]
	if level := atxLevel(s); level > 0 {
		title := strings.TrimSpace(s[level:])
		if bare := strings.TrimRight(title, "#"); bare == "" || strings.HasSuffix(bare, " ") {
			title = trimBlanks(bare)
		}
		return Heading{Level: level, Text: title, Line: line.Number, Start: line.Start, Body: line.Next}, true
	}
	level := strings.IndexByte("=-", s[0]) + 1
	if level == 0 || above.Number == 0 || len(s) < 2 || trimBlanks(strings.TrimLeft(s, s[:1])) != "" {
		return Heading{}, false
	}
	return Heading{Level: level, Text: trimBlanks(above.Text[above.content:]), Line: above.Number, Start: above.Start, Body: line.Next}, true
}

// atxLevel counts the "#" marks that make s a heading.
func atxLevel(s string) int {
	n := 0
	for n < len(s) && s[n] == '#' {
		n++
	}
	if n > 6 || n < len(s) && s[n] != ' ' && s[n] != '\t' {
		return 0
	}
	return n
}

// Slug is the anchor of a heading as GitHub forms it, and a good name for a page.
func Slug(title string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == ' ' || r == '-':
			return '-'
		case r == '_' || unicode.In(r, unicode.L, unicode.N, unicode.Mn, unicode.Mc) && !unicode.Is(unicode.Variation_Selector, r):
			return unicode.ToLower(r)
		}
		return -1
	}, strings.TrimSpace(title))
}

// slugs gives each heading its folded anchor, numbering those that repeat.
func slugs(headings []Heading) []string {
	out := make([]string, len(headings))
	seen := map[string]int{}
	for i, heading := range headings {
		slug := Slug(Fold(heading.Text))
		if out[i] = slug; seen[slug] > 0 {
			out[i] += "-" + strconv.Itoa(seen[slug])
		}
		seen[slug]++
	}
	return out
}
