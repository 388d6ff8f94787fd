package memory

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"
)

// Snippet is a line of a page, cut down to the part around what was found.
type Snippet struct {
	Line  int
	Text  string
	Marks []Span // what was found, in order
}

// Span is a range of bytes.
type Span struct{ Start, End int }

const (
	snippetBytes = 240
	snippetLead  = 40  // bytes kept before the first mark of a long line
	maxMarks     = 200 // of one term in one page
)

// Marks finds a query's words and phrases in a text, as a search would.
func Marks(query, text string) []Span {
	folded := Fold(text)
	var marks []Span
	for _, t := range parseQuery(query).terms {
		for start, end := t.find(folded, 0); start >= 0; start, end = t.find(folded, end) {
			marks = append(marks, Span{start, end})
		}
	}
	return unfold(text, marks)
}

// foundLine is a line with something on it. Marks are offsets in the folded line.
type foundLine struct {
	number int
	marks  []Span
	score  float64 // the sum, over the terms, of each one's best occurrence
	term   int     // the last term seen here, counted from 1
	best   float64 // and its share of the score
}

// snippets returns the page's best line and then, in order, its next best.
func (s *search) snippets(page *Page, folded string) []Snippet {
	byNumber := map[int]*foundLine{}
	for i, t := range s.terms {
		number, lineStart, counted := 1, 0, 0
		start, end := t.find(folded, 0)
		for marks := 0; start >= 0 && marks < maxMarks; marks++ {
			if passed := folded[counted:start]; strings.Contains(passed, "\n") {
				number, lineStart = number+strings.Count(passed, "\n"), counted+strings.LastIndexByte(passed, '\n')+1
			}
			line := byNumber[number]
			if line == nil {
				line = &foundLine{number: number}
				byNumber[number] = line
			}
			line.marks = append(line.marks, Span{start - lineStart, end - lineStart})
			worth := s.rarity[i] * float64(fit(folded, start, end)+wholeWord)
			if line.term != i+1 {
				line.term, line.best = i+1, 0
			}
			line.score, line.best = line.score+max(0, worth-line.best), max(line.best, worth)
			counted = start
			start, end = t.find(folded, end)
		}
	}
	// The title is shown beside the snippet, so a line of the body tells more.
	front := FrontMatter(page.Text).Lines
	titleLine := 0
	if h := page.Headings(); len(h) > 0 && h[0].Text == page.Title() {
		titleLine = h[0].Line
	}
	for _, line := range byNumber {
		if line.number <= front || line.number == titleLine {
			line.score *= 0.9
		}
	}
	lines := slices.SortedFunc(maps.Values(byNumber), func(a, b *foundLine) int {
		return cmp.Or(cmp.Compare(b.score, a.score), a.number-b.number)
	})
	if len(lines) == 0 {
		lines = []*foundLine{{number: openingLine(page.Text)}}
	}
	lines = lines[:min(len(lines), s.Lines)]
	slices.SortFunc(lines[1:], func(a, b *foundLine) int { return a.number - b.number })
	snippets := make([]Snippet, len(lines))
	for i, line := range lines {
		snippets[i] = cut(page.Line(line.number), line)
	}
	return snippets
}

// openingLine stands for a page that was found by its name or by a filter.
func openingLine(text string) int {
	for line := range Lines(text) {
		if s := line.Text[line.content:]; line.Kind == ProseLine && atxLevel(s) == 0 && !strings.HasPrefix(s, "<") {
			return line.Number
		}
	}
	return 1
}

// cut takes the part of a line around its first mark.
func cut(text string, line *foundLine) Snippet {
	marks := unfold(text, line.marks)
	from, to := len(text)-len(strings.TrimLeft(text, " \t")), len(trimBlanks(text))
	var before, after string
	if len(marks) > 0 && marks[0].Start-from > snippetLead+snippetLead/2 {
		from, before = marks[0].Start-snippetLead, "…"
		from += strings.IndexByte(text[from:marks[0].Start], ' ') + 1
		for from < marks[0].Start && !utf8.RuneStart(text[from]) {
			from++
		}
	}
	if to-from > snippetBytes {
		for to, after = from+snippetBytes, "…"; to > from && !utf8.RuneStart(text[to]); {
			to--
		}
	}
	snippet := Snippet{Line: line.number, Text: before + text[from:max(from, to)] + after}
	for _, mark := range marks {
		if start, end := max(mark.Start, from), min(mark.End, to); start < end {
			snippet.Marks = append(snippet.Marks, Span{start - from + len(before), end - from + len(before)})
		}
	}
	return snippet
}

// unfold turns marks in the folded line into marks in the line itself, joining those that touch.
func unfold(text string, marks []Span) []Span {
	slices.SortFunc(marks, func(a, b Span) int { return a.Start - b.Start })
	var out []Span
	var one []byte
	for at, folded := 0, 0; at < len(text); {
		_, size := utf8.DecodeRuneInString(text[at:])
		one = appendFold(one[:0], text[at:at+size])
		// An accent folds to nothing, and stays with the letter before it.
		for len(marks) > 0 && marks[0].End <= folded && len(one) > 0 {
			marks = marks[1:]
		}
		if len(marks) == 0 {
			break
		}
		if folded += len(one); folded > marks[0].Start {
			if last := len(out) - 1; last >= 0 && out[last].End == at {
				out[last].End += size
			} else {
				out = append(out, Span{at, at + size})
			}
		}
		at += size
	}
	return out
}
