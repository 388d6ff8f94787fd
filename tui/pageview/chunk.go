package pageview

import (
	"strings"
	"unicode/utf8"

	"clawa/memory"
	"clawa/tui/source"
)

const (
	// chunkSize is about a screen of prose. A chunk ends at the first place past
	// this size where the rest reads the same without what came before.
	chunkSize = 1500
	// longestChunk bounds the work on one chunk, wherever that splits the text.
	longestChunk = 8 << 10
)

// chunk is a part of a page that is rendered by itself, when it is needed.
type chunk struct {
	source.Span
	lead  string // the opening fence or table head that it continues
	front bool   // it is front matter
	aside bool   // it continues a comment

	rendered []row
	look     Look // of rendered
	raw      []row
	width    int // of raw
}

// split divides text into chunks. One of them starts at cut.
func split(text string, cut int) []*chunk {
	chunks := []*chunk{{front: memory.FrontMatter(text).End > 0}}
	var above memory.Line
	var lead string
	begin := func(at int, line memory.Line, within bool) {
		last := chunks[len(chunks)-1]
		if at <= last.Start {
			return
		}
		last.End = at
		next := &chunk{Start: at, front: line.Kind == memory.FrontLine}
		if within {
			next.lead, next.aside = lead, line.Kind == memory.CommentLine
		}
		chunks = append(chunks, next)
	}
	for line := range memory.Lines(text) {
		if line.Kind != above.Kind {
			lead = ""
		}
		size := line.Start - chunks[len(chunks)-1].Start
		switch {
		case line.Kind != memory.FrontLine && chunks[len(chunks)-1].front,
			chunks[len(chunks)-1].aside && line.Kind != memory.CommentLine,
			size > chunkSize && lead == "" && opensBlock(line, above):
			begin(line.Start, line, false)
		case line.Start == cut, size+len(line.Text) > longestChunk:
			begin(line.Start, line, line.Kind == above.Kind)
		}
		for at := line.Start; ; {
			next := at + breakAt(text[at:line.Next])
			if at < cut && cut < next {
				next = cut
			}
			if at = next; at == line.Next {
				break
			}
			begin(at, line, true)
		}
		lead, above = leadAfter(lead, line, above), line
	}
	chunks[len(chunks)-1].End = len(text)
	return chunks
}

// opensBlock reports whether line starts a paragraph or an item at the margin.
func opensBlock(line, above memory.Line) bool {
	if line.Kind != memory.ProseLine || line.Text[0] == ' ' || line.Text[0] == '\t' {
		return false
	}
	return above.Kind == memory.BlankLine || strings.HasPrefix(line.Text, "- ") || strings.HasPrefix(line.Text, "* ")
}

// leadAfter returns what must be repeated for the text after line to be read
// as the code or the table that it is.
func leadAfter(lead string, line, above memory.Line) string {
	bare := strings.TrimSpace(line.Text)
	switch {
	case len(line.Text)+len(above.Text) > chunkSize:
	case line.Kind == memory.CodeLine && (strings.HasPrefix(bare, "```") || strings.HasPrefix(bare, "~~~")):
		if lead == "" {
			return bare + "\n"
		}
		if strings.Trim(bare, bare[:1]) == "" && strings.HasPrefix(bare, lead[:len(lead)-len(strings.TrimLeft(lead, lead[:1]))]) {
			return ""
		}
	case line.Kind == memory.ProseLine && lead == "" && strings.Contains(bare, "|") && strings.Trim(bare, "|-: ") == "":
		return above.Text + "\n" + line.Text + "\n"
	}
	return lead
}

// breakAt returns how much of a line fits in a chunk, ending at a space if it can.
func breakAt(line string) int {
	if len(line) <= longestChunk {
		return len(line)
	}
	if i := strings.LastIndexByte(line[:longestChunk], ' '); i > longestChunk/2 {
		return i + 1
	}
	n := longestChunk
	for n > longestChunk-utf8.UTFMax && !utf8.RuneStart(line[n]) {
		n--
	}
	return n
}
