package trust

import (
	"errors"
	"fmt"
	"strings"

	"clawa/memory"
)

// StripSharing returns text with nothing shared: what a baseline may approve.
// A marker that narrows becomes T1 rather than going, or accepting the wider
// marker alone would leave that section open.
func StripSharing(text string) string {
	if !MayShare(text) {
		return text
	}
	s := ReadSharing(text)
	var b strings.Builder
	at := 0
	for _, section := range s.Sections {
		m := s.markers[section.under]
		if !m.alone || m.tier == T1 {
			continue
		}
		line := s.lines[section.under]
		b.WriteString(text[at:line.Start])
		at = line.Next
		// The next marker would move up under the heading, and start to share.
		if _, stacked := s.markers[section.under+1]; stacked || m.tier < section.inherited {
			b.WriteString(comment(T1))
			at = line.Start + len(line.Text)
		}
	}
	b.WriteString(text[at:])
	return dropFields(b.String(), func(f memory.Field) bool { return readTier(f.Value).tier != T1 })
}

// SetSharing sets the audience of the section that holds a line (from 1), or of
// the whole page when line is 0 or comes before every heading. T1 makes it
// private. Nothing but the marker changes.
func SetSharing(text string, line int, tier Tier) (string, error) {
	if !tier.Heard() {
		return "", errors.New("text can be shared with T2, T3 or T4, or kept to T1")
	}
	s := ReadSharing(text)
	section, n := s.At(line)
	if n < 0 {
		text = setPage(text, tier)
		if after := ReadSharing(text); after.Page != tier {
			return "", errors.New("the front matter is not valid YAML: repair it first")
		}
		return text, nil
	}
	text = s.setSection(text, section, tier)
	if after := ReadSharing(text); len(after.Sections) != len(s.Sections) || after.Sections[n].Tier != tier {
		return "", fmt.Errorf("a stray sharing marker or an open code fence decides the section at line %d: repair it first", section.Line)
	}
	return text, nil
}

func (s *Sharing) setSection(text string, section Section, tier Tier) string {
	head, rest := text[:section.Body], text[section.Body:]
	// A formatter may have put blank lines between the heading and its marker.
	i := section.under
	for i < len(s.lines) && s.lines[i].Kind == memory.BlankLine {
		i++
	}
	if _, ok := s.markers[i]; ok && onlyComment(s.lines[i].Text) {
		rest = text[section.Body:s.lines[i].Start] + text[s.lines[i].Next:]
	}
	eol := lineEnd(text)
	switch {
	case tier == T1 && section.inherited == T1:
		return head + rest
	case !strings.HasSuffix(head, "\n"):
		return head + eol + comment(tier)
	}
	return head + comment(tier) + eol + rest
}

func onlyComment(line string) bool {
	line = strings.TrimSpace(line)
	return strings.HasPrefix(line, "<!--") && strings.Index(line, "-->") == len(line)-len("-->")
}

func setPage(text string, tier Tier) string {
	text = dropFields(text, func(memory.Field) bool { return true })
	if tier == T1 {
		return text
	}
	eol := lineEnd(text)
	field := "share: " + tier.String() + eol
	if front := memory.FrontMatter(text); front.End > 0 {
		closing := strings.LastIndexByte(text[:front.End-1], '\n') + 1
		return text[:closing] + field + text[closing:]
	}
	body := strings.TrimPrefix(text, bom)
	return text[:len(text)-len(body)] + "---" + eol + field + "---" + eol + body
}

// dropFields removes share: fields, and the front matter if they were all of it.
func dropFields(text string, drop func(memory.Field) bool) string {
	var b strings.Builder
	at := 0
	for _, field := range shareFields(memory.FrontMatter(text)) {
		if drop(field) {
			b.WriteString(text[at:field.Start])
			at = field.End
		}
	}
	if at == 0 {
		return text
	}
	text = b.String() + text[at:]
	// The fences stay if the body would be taken for front matter without them.
	if front := memory.FrontMatter(text); front.Lines == 2 && memory.FrontMatter(text[front.End:]).End == 0 {
		return text[:strings.Index(text, "---")] + text[front.End:]
	}
	return text
}

func comment(tier Tier) string { return "<!-- share: " + tier.String() + " -->" }

func lineEnd(text string) string {
	if first, _, _ := strings.Cut(text, "\n"); strings.HasSuffix(first, "\r") {
		return "\r\n"
	}
	return "\n"
}
