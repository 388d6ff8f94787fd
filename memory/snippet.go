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
	Focus int    // where in Text the most of the query stands together
}

// Span is a range of bytes.
type Span struct{ Start, End int }

const (
	snippetBytes = 240
	snippetLead  = 40  // bytes kept before the focus of a long line
	closeBytes   = 48  // within which marks stand together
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

// foundLine is a line with something on it.
type foundLine struct {
	number int
	marks  []mark
	score  float64
	focus  Span
}

// mark is an occurrence of a term, as offsets in the folded line.
type mark struct {
	Span
	term  int
	worth float64
}

// weigh scores the line for the terms that it holds, and again for those that stand together.
func (l *foundLine) weigh() {
	slices.SortStableFunc(l.marks, func(a, b mark) int { return a.Start - b.Start })
	together := 0.0
	for i, first := range l.marks {
		end := i
		for end < len(l.marks) && l.marks[end].Start < first.Start+closeBytes {
			end++
		}
		if sum := worth(l.marks[i:end]); sum > together {
			together, l.focus = sum, first.Span
		}
	}
	l.score = worth(l.marks) + together/4
}

// worth adds up each term's best mark.
func worth(marks []mark) (sum float64) {
	var best [maxTerms]float64
	for _, m := range marks {
		best[m.term] = max(best[m.term], m.worth)
	}
	for _, w := range best {
		sum += w
	}
	return sum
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
			line.marks = append(line.marks, mark{Span{start - lineStart, end - lineStart}, i, s.rarity[i] * float64(fit(folded, start, end)+wholeWord)})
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
		if line.weigh(); line.number <= front || line.number == titleLine {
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

// cut takes a whole line, or the part of a long one around its focus.
func cut(text string, line *foundLine) Snippet {
	spans := make([]Span, len(line.marks))
	for i, m := range line.marks {
		spans[i] = m.Span
	}
	from, to := len(text)-len(strings.TrimLeft(text, " \t")), len(trimBlanks(text))
	marks, focus := unfold(text, spans), from
	if at := unfold(text, []Span{line.focus}); at != nil {
		focus = max(from, at[0].Start)
	}
	var before, after string
	if to-from > snippetBytes && focus-from > snippetLead+snippetLead/2 {
		from, before = focus-snippetLead, "…"
		from += strings.IndexByte(text[from:focus], ' ') + 1
		for from < focus && !utf8.RuneStart(text[from]) {
			from++
		}
	}
	if to-from > snippetBytes {
		for to, after = from+snippetBytes, "…"; to > from && !utf8.RuneStart(text[to]); {
			to--
		}
	}
	snippet := Snippet{Line: line.number, Text: before + text[from:max(from, to)] + after, Focus: max(0, min(focus, to)-from) + len(before)}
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
