package trust

import (
	"slices"
	"strings"
	"unicode"

	"clawa/memory"
)

// Sharing is what the markers of one text say.
type Sharing struct {
	Page     Tier      // from the front matter; T1 without one
	Sections []Section // one for each heading, in order
	Lines    []Tier    // the audience of each line
	Problems []Problem // markers that do not do what they seem to

	lines   []memory.Line
	markers map[int]marker // by index into lines
}

// Section is a heading and the audience of the text under it.
type Section struct {
	memory.Heading
	Tier Tier

	inherited Tier // what it would have without a marker
	under     int  // index of the line under the heading
}

// Problem is a marker that could not be read, or stands in the wrong place.
type Problem struct {
	Line    int
	Message string
}

// Audiences returns the audience of each line of text, as strings.Lines cuts it.
func Audiences(text string) []Tier { return ReadSharing(text).Lines }

// ReadSharing reads the markers of a text. The nearest one decides: a section's
// own, then its parents', then the page's. A marker that is not on the line
// under a heading can narrow the section around it, and never widens.
func ReadSharing(text string) Sharing {
	s := Sharing{Page: T1, lines: slices.Collect(memory.Lines(text)), markers: map[int]marker{}}
	front := memory.FrontMatter(text)
	if fields := shareFields(front); len(fields) > 0 {
		m := pageMarker(text[:front.End], fields)
		s.Page = m.tier
		s.complain(fields[0].Line-1, m.problem)
	}
	for _, h := range memory.Headings(text) {
		under := h.Line
		for under < len(s.lines) && s.lines[under].Start < h.Body {
			under++
		}
		s.Sections = append(s.Sections, Section{Heading: h, under: under})
	}
	brokenFence := hasBrokenFence(s.lines)
	seeming := s.seemingSections(brokenFence)

	s.findMarkers(false)
	s.complainOfStrays()
	s.Lines = s.spread(s.Sections)
	if len(seeming) == len(s.Sections) && !brokenFence {
		return s
	}
	// An open fence or comment can swallow the heading that ends a shared
	// section. Where Markdown and the eye disagree, the stricter counts.
	second := Sharing{Page: s.Page, lines: s.lines, markers: map[int]marker{}}
	second.findMarkers(brokenFence)
	for i, tier := range second.spread(seeming) {
		s.Lines[i] = min(s.Lines[i], tier)
	}
	for i := range s.Sections {
		s.Sections[i].Tier = s.Lines[s.Sections[i].Line-1]
	}
	return s
}

// At returns the section that holds a line (from 1), and its index. Before the
// first heading that is -1, and a section of level 0 that stands for the page.
func (s *Sharing) At(line int) (Section, int) {
	for i, section := range slices.Backward(s.Sections) {
		if section.Line <= line {
			return section, i
		}
	}
	return Section{Tier: s.Page}, -1
}

func (s *Sharing) findMarkers(inCode bool) {
	for i, line := range s.lines {
		if m, ok := lineMarker(line); ok && (inCode || line.Kind != memory.CodeLine) {
			s.markers[i] = m
		}
	}
}

func (s *Sharing) complainOfStrays() {
	placed := map[int]bool{}
	for _, section := range s.Sections {
		placed[section.under] = true
	}
	for i := range s.lines {
		switch m, ok := s.markers[i]; {
		case m.problem != "":
			s.complain(i, m.problem)
		case ok && (!m.alone || !placed[i]):
			s.complain(i, "this sharing marker shares nothing: put it alone on the line right under a heading")
		}
	}
}

func (s *Sharing) complain(index int, message string) {
	if message != "" {
		s.Problems = append(s.Problems, Problem{Line: index + 1, Message: message})
	}
}

// spread gives each section its tier, and returns the audience of each line.
func (s *Sharing) spread(sections []Section) []Tier {
	audiences := make([]Tier, len(s.lines))
	// paint narrows tier by the markers among some lines, and gives it to them.
	paint := func(tier Tier, from, next int) Tier {
		to := len(s.lines)
		if next < len(sections) {
			to = sections[next].Line - 1
		}
		for i := from; i < to; i++ {
			if m, ok := s.markers[i]; ok {
				tier = min(tier, m.tier)
			}
		}
		for i := from; i < to; i++ {
			audiences[i] = tier
		}
		return tier
	}
	open := []Section{{Tier: paint(s.Page, 0, 0)}}
	for n := range sections {
		section := &sections[n]
		for open[len(open)-1].Level >= section.Level {
			open = open[:len(open)-1]
		}
		section.inherited = open[len(open)-1].Tier
		tier := section.inherited
		if m := s.markers[section.under]; m.alone {
			tier = m.tier
		}
		// A stray marker just above a heading was probably meant for it.
		above := s.lastTextBefore(section.Line - 1)
		if m, ok := s.markers[above]; ok && (n == 0 || above > sections[n-1].under) {
			tier = min(tier, m.tier)
		}
		section.Tier = paint(tier, section.Line-1, n+1)
		open = append(open, *section)
	}
	return audiences
}

func (s *Sharing) lastTextBefore(index int) int {
	for index--; index >= 0 && s.lines[index].Kind == memory.BlankLine; {
		index--
	}
	return index
}

// seemingSections is the sections, and every other line that a person would
// take for a heading.
func (s *Sharing) seemingSections(inCode bool) []Section {
	var seeming []Section
	actual := s.Sections
	for i := 0; i < len(s.lines); i++ {
		line := s.lines[i]
		if len(actual) > 0 && actual[0].Line == line.Number {
			seeming, i, actual = append(seeming, actual[0]), actual[0].under-1, actual[1:]
			continue
		}
		if line.Kind == memory.FrontLine || line.Kind == memory.CodeLine && !inCode {
			continue
		}
		if level := s.seemingLevel(i); level > 0 {
			seeming = append(seeming, Section{Level: level, Line: line.Number, under: i + 1})
		}
	}
	return seeming
}

func (s *Sharing) seemingLevel(index int) int {
	// Many editors end a line at a lone CR.
	level := 0
	for part := range strings.SplitSeq(s.lines[index].Text, "\r") {
		if found := markedLevel(part); found > 0 && (level == 0 || found < level) {
			level = found
		}
	}
	if level > 0 {
		return level
	}
	text := strings.TrimLeft(s.lines[index].Text, " ")
	if text == "" || index+1 == len(s.lines) || strings.ContainsAny(text[:1], "-*+>|<`~=") {
		return 0
	}
	switch under := strings.TrimSpace(s.lines[index+1].Text); {
	case under != "" && strings.Trim(under, "=") == "":
		return 1
	case len(under) > 1 && strings.Trim(under, "-") == "":
		return 2
	}
	return 0
}

// markedLevel is the level that a line's #s or <hN> give it, or 0. Pasting and
// joining files put characters before them that nobody sees.
func markedLevel(text string) int {
	text = strings.TrimLeftFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) })
	if len(text) > 3 && strings.EqualFold(text[:2], "<h") && text[2] >= '1' && text[2] <= '6' {
		return int(text[2] - '0')
	}
	title := strings.TrimLeft(text, "#")
	// One # with no space after it is a tag.
	if level := len(text) - len(title); level > 1 && level <= 6 || level == 1 && title != strings.TrimLeftFunc(title, unicode.IsSpace) {
		return level
	}
	return 0
}

// hasBrokenFence reports whether a fence is left open, or is closed by what was
// meant to close a later one.
func hasBrokenFence(lines []memory.Line) bool {
	open := ""
	for _, line := range lines {
		if line.Kind != memory.CodeLine {
			if open != "" {
				return true
			}
			continue
		}
		text := strings.TrimLeft(line.Text, bom+" \t>-*+.)0123456789")
		if !strings.HasPrefix(text, "```") && !strings.HasPrefix(text, "~~~") {
			continue
		}
		info := strings.TrimLeft(text, text[:1])
		switch fence := text[:len(text)-len(info)]; {
		case open == "":
			open = fence
		case strings.HasPrefix(fence, open) && strings.TrimSpace(info) != "":
			return true
		case strings.HasPrefix(fence, open):
			open = ""
		}
	}
	return open != ""
}
