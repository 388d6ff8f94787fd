// Package diff compares, patches and merges texts line by line.
//
// It is pure and exact: lines keep their endings, so applying every hunk gives
// the new text byte for byte, and the same input always gives the same hunks.
package diff

import (
	"slices"
	"strings"
)

// A Hunk is one unbroken run of changed lines, without context.
type Hunk struct {
	OldStart, NewStart int      // how many lines come before it in each text
	Old, New           []string // the lines removed and added, with their endings
}

// OldEnd is the index of the first old line after the hunk.
func (h Hunk) OldEnd() int { return h.OldStart + len(h.Old) }

// NewEnd is the index of the first new line after the hunk.
func (h Hunk) NewEnd() int { return h.NewStart + len(h.New) }

// Split cuts text into lines that keep their endings. Empty text has no lines.
func Split(text string) []string {
	return slices.AppendSeq(make([]string, 0, strings.Count(text, "\n")+1), strings.Lines(text))
}

// Hunks returns, in order, the changes that turn before into after.
func Hunks(before, after string) []Hunk {
	if before == after {
		return nil
	}
	return Lines(Split(before), Split(after))
}

// Lines is Hunks for texts that are already split, by any rule.
func Lines(before, after []string) []Hunk {
	var hunks []Hunk
	i, j := 0, 0
	for _, p := range append(align(before, after), pair{len(before), len(after)}) {
		if p.a > i || p.b > j {
			hunks = append(hunks, Hunk{i, j, before[i:p.a:p.a], after[j:p.b:p.b]})
		}
		i, j = p.a+1, p.b+1
	}
	return hunks
}

// Count returns how many lines the hunks add and remove.
func Count(hunks []Hunk) (added, removed int) {
	for _, h := range hunks {
		added += len(h.New)
		removed += len(h.Old)
	}
	return added, removed
}

// Apply patches text with some or all of the hunks computed from it, in order.
func Apply(text string, hunks []Hunk) string {
	return join(patch(Split(text), 0, hunks))
}

// Pick patches text with single lines of its hunks. A line is named by its
// hunk and its place there, counting the removed lines first and then the added.
func Pick(text string, hunks []Hunk, take func(hunk, line int) bool) string {
	picked := make([]Hunk, len(hunks))
	for n, h := range hunks {
		picked[n] = Hunk{OldStart: h.OldStart, Old: h.Old}
		// Going through both sides in step leaves a rewritten line where the
		// original stood.
		for i := range max(len(h.Old), len(h.New)) {
			if i < len(h.Old) && !take(n, i) {
				picked[n].New = append(picked[n].New, h.Old[i])
			}
			if i < len(h.New) && take(n, len(h.Old)+i) {
				picked[n].New = append(picked[n].New, h.New[i])
			}
		}
	}
	return Apply(text, picked)
}

// patch applies hunks to lines, which begin at line offset of the old text.
func patch(lines []string, offset int, hunks []Hunk) []string {
	out := make([]string, 0, len(lines))
	at := 0
	for _, h := range hunks {
		out = append(append(out, lines[at:h.OldStart-offset]...), h.New...)
		at = h.OldEnd() - offset
	}
	return append(out, lines[at:]...)
}

// join is the inverse of Split. A last line that is no longer last gets an
// ending, so that it does not run into the next.
func join(lines []string) string {
	var b strings.Builder
	for i, line := range lines {
		b.WriteString(line)
		if i < len(lines)-1 && !strings.HasSuffix(line, "\n") {
			b.WriteString(ending(lines[0], lines[i+1]))
		}
	}
	return b.String()
}

// ending is the line ending of the first of the texts that has one.
func ending(texts ...string) string {
	for _, text := range texts {
		if line, _, ok := strings.Cut(text, "\n"); ok {
			if strings.HasSuffix(line, "\r") {
				return "\r\n"
			}
			break
		}
	}
	return "\n"
}
