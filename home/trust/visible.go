package trust

import (
	"strings"

	"clawa/memory"
	"clawa/memory/diff"
)

// Line is one line that a room sees.
type Line struct {
	Number int    // in the current text, from 1; never tell a room
	Text   string // without its line end
}

// Visible returns the text that a room at tier sees of a file. T1 sees current
// as it is. Below T1 it is the lines of Seen, and "" if they are all blank.
func Visible(reviewed, current string, tier Tier) string {
	if tier == T1 {
		return current
	}
	return Join(Seen(reviewed, current, tier))
}

// Join makes a text of lines.
func Join(lines []Line) string {
	var b strings.Builder
	for _, line := range lines {
		b.WriteString(line.Text)
		b.WriteByte('\n')
	}
	return b.String()
}

// Seen returns the lines that both versions share with tier, in order and
// without the markers. Each version is filtered before the two are compared:
// so no edit to current can show a line that reviewed keeps back, and the
// result does not depend on what any private line says. With T1 it is every
// reviewed line, which is what a pulse's read grant shows.
func Seen(reviewed, current string, tier Tier) []Line {
	now := shared(current, tier)
	if len(now) > 0 && reviewed != current {
		now = common(shared(reviewed, tier), now)
	}
	for _, line := range now {
		if strings.TrimSpace(line.Text) != "" {
			return now
		}
	}
	return nil
}

func shared(text string, tier Tier) []Line {
	if tier != T1 && !MayShare(text) {
		return nil
	}
	s := ReadSharing(text)
	front := memory.FrontMatter(text)
	hidden := map[int]bool{}
	for _, field := range shareFields(front) {
		hidden[field.Line] = true
	}
	if front.Lines == len(hidden)+2 {
		hidden[1], hidden[front.Lines] = true, true
	}
	var lines []Line
	for i, line := range s.lines {
		if tier.Sees(s.Lines[i]) && !s.markers[i].alone && !hidden[line.Number] {
			if i == 0 {
				line.Text = strings.TrimPrefix(line.Text, bom)
			}
			lines = append(lines, Line{Number: line.Number, Text: line.Text})
		}
	}
	return lines
}

// common returns the lines of after that were already in before.
func common(before, after []Line) []Line {
	var kept []Line
	at := 0
	for _, hunk := range diff.Lines(texts(before), texts(after)) {
		kept, at = append(kept, after[at:hunk.NewStart]...), hunk.NewEnd()
	}
	return append(kept, after[at:]...)
}

func texts(lines []Line) []string {
	out := make([]string, len(lines))
	for i, line := range lines {
		out[i] = line.Text
	}
	return out
}
