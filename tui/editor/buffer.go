package editor

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"clawa/tui/source"
)

// buffer is a text, a selection and their history. Every change replaces one
// span of bytes, so whatever lies outside it cannot be altered.
type buffer struct {
	*source.Sheet
	cursor, anchor int // the selection lies between them
	done, undone   []change
	typing         bool        // the last change may still grow
	touched        source.Span // what the last change wrote
	revision       int
}

// change is one undo step.
type change struct {
	at             int
	old, with      string
	cursor, anchor int // before the change
}

func (b *buffer) selection() source.Span {
	return source.Span{Start: min(b.cursor, b.anchor), End: max(b.cursor, b.anchor)}
}

// moveTo puts the cursor at offset, dragging the selection along if extend is set.
func (b *buffer) moveTo(offset int, extend bool) {
	b.cursor, b.typing = offset, false
	if !extend {
		b.anchor = offset
	}
}

// replace changes a span as one undo step.
func (b *buffer) replace(span source.Span, with string) {
	b.typing = false
	b.key(span, with)
	b.typing = false
}

// key changes a span by one key press. Presses in a row undo a word at a time.
func (b *buffer) key(span source.Span, with string) {
	// A clone, because a slice would keep this version of the whole text alive.
	next := change{span.Start, strings.Clone(b.Slice(span)), with, b.cursor, b.anchor}
	if next.old == "" && with == "" {
		return
	}
	if !b.typing || !b.done[len(b.done)-1].absorb(next) {
		b.done = append(b.done, next)
	}
	b.undone = nil
	b.write(span.Start, next.old, with)
	b.typing = true
}

// absorb joins next to c if it carries on typing or deleting the same word.
func (c *change) absorb(next change) bool {
	end := c.at + len(c.with)
	switch {
	case next.old == "" && next.at == end && c.with != "" && (next.with == " " || !strings.HasSuffix(c.with, " ")):
		c.with += next.with
	case next.with == "" && c.with == "" && next.at == c.at:
		c.old += next.old
	case next.with == "" && c.with == "" && next.at+len(next.old) == c.at:
		c.at, c.old = next.at, next.old+c.old
	default:
		return false
	}
	return true
}

func (b *buffer) write(at int, old, with string) {
	b.Edit(source.Span{Start: at, End: at + len(old)}, with)
	b.touched = source.Span{Start: at, End: at + len(with)}
	b.revision++
	// The new bytes may have joined their neighbours in one character.
	end := b.touched.End
	if before := b.Snap(end); before != end {
		end = b.Next(before)
	}
	b.moveTo(end, false)
}

func (b *buffer) undo() {
	if last := len(b.done) - 1; last >= 0 {
		c := b.done[last]
		b.done, b.undone = b.done[:last], append(b.undone, c)
		b.write(c.at, c.with, c.old)
		b.cursor, b.anchor = c.cursor, c.anchor
	}
}

func (b *buffer) redo() {
	if last := len(b.undone) - 1; last >= 0 {
		c := b.undone[last]
		b.undone, b.done = b.undone[:last], append(b.done, c)
		b.write(c.at, c.old, c.with)
	}
}

// erase deletes the selection or, when there is none, up to offset.
func (b *buffer) erase(offset int) {
	if b.cursor != b.anchor {
		b.replace(b.selection(), "")
		return
	}
	b.key(source.Span{Start: min(b.cursor, offset), End: max(b.cursor, offset)}, "")
}

// ending returns the line ending in use at the cursor.
func (b *buffer) ending() string {
	n := min(b.LineAt(b.cursor), b.Lines()-2)
	if n >= 0 && b.String()[b.Line(n).End] == '\r' {
		return "\r\n"
	}
	return "\n"
}

// paste inserts text with the line endings of its surroundings. Terminals send
// the line breaks of a paste as carriage returns.
func (b *buffer) paste(text string) {
	end := b.ending()
	b.replace(b.selection(), strings.NewReplacer("\r\n", end, "\r", end, "\n", end).Replace(text))
}

// newline starts a line with the indent of this one.
func (b *buffer) newline() {
	span := b.selection()
	before := b.String()[b.Line(b.LineAt(span.Start)).Start:span.Start]
	b.replace(span, b.ending()+before[:len(before)-len(strings.TrimLeft(before, " \t"))])
}

// shift indents or outdents every selected line by one step.
func (b *buffer) shift(right bool) {
	span, selected := b.selection(), b.cursor != b.anchor
	span.Start = b.Line(b.LineAt(span.Start)).Start
	span.End = b.Line(b.LineAt(max(span.End-1, span.Start))).End
	step := b.indentStep()
	var out strings.Builder
	for line := range strings.Lines(b.Slice(span)) {
		switch {
		case right && strings.TrimSpace(line) != "":
			line = step + line
		case !right && line[0] == '\t':
			line = line[1:]
		case !right:
			line = strings.TrimPrefix(strings.TrimPrefix(line, " "), " ")
		}
		out.WriteString(line)
	}
	if out.String() == b.Slice(span) {
		return
	}
	fromEnd := span.End - b.cursor
	b.replace(span, out.String())
	if selected {
		b.anchor = span.Start
	} else {
		b.moveTo(b.Snap(max(b.cursor-fromEnd, span.Start)), false)
	}
}

// indentStep is a tab in a text that indents with tabs, and two spaces otherwise.
func (b *buffer) indentStep() string {
	if strings.Contains(b.String(), "\n\t") {
		return "\t"
	}
	return "  "
}

func inWord(r rune) bool { return r == '_' || unicode.In(r, unicode.L, unicode.N, unicode.M) }

func notInWord(r rune) bool { return !inWord(r) }

// wordLeft returns the start of the word before offset.
func (b *buffer) wordLeft(offset int) int {
	start := b.Line(b.LineAt(offset)).Start
	if offset == start {
		return b.Prev(offset)
	}
	before := strings.TrimRightFunc(b.String()[start:offset], notInWord)
	return b.Snap(start + len(strings.TrimRightFunc(before, inWord)))
}

// wordRight returns the end of the word after offset.
func (b *buffer) wordRight(offset int) int {
	end := b.Line(b.LineAt(offset)).End
	after := strings.TrimLeftFunc(b.String()[offset:end], notInWord)
	return max(b.Snap(end-len(strings.TrimLeftFunc(after, inWord))), b.Next(offset))
}

// selectWord selects the word under the cursor.
func (b *buffer) selectWord() {
	if r, _ := utf8.DecodeRuneInString(b.String()[b.cursor:]); inWord(r) {
		b.cursor = b.wordRight(b.cursor)
		b.anchor = b.wordLeft(b.cursor)
	}
}
