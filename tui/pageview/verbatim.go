package pageview

import (
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/yuin/goldmark/text"

	"clawa/tui/ui"
)

// hang is how far the later rows of a line that is shown as written are set in.
const hang = 2

// A pen chooses the style of a line that is shown as written.
type pen func(line string) ansi.Style

func unstyled(string) ansi.Style { return nil }

func (r *renderer) quiet(string) ansi.Style { return r.styles.aside }

// quietTags leaves the prose between tags as readable as any other.
func (r *renderer) quietTags(line string) ansi.Style {
	if strings.HasPrefix(line, "<") || strings.HasSuffix(line, ">") {
		return r.styles.aside
	}
	return nil
}

// verbatim draws part of the source as it is written.
func (r *renderer) verbatim(start, end, width int, with pen) (rows []row) {
	for line := range strings.Lines(r.text[start:min(end, len(r.text))]) {
		rows, start = append(rows, r.hanging(start, start+len(line), 0, width, with)...), start+len(line)
	}
	return rows
}

// hanging draws one line of the source, with its later rows set in under its first word.
func (r *renderer) hanging(start, end, indent, width int, with pen) []row {
	line := strings.TrimRight(r.text[start:min(end, len(r.text))], "\r\n")
	words := strings.TrimLeft(line, " ")
	from := start + len(line) - len(words)
	var out strings.Builder
	r.linked(text.NewSegment(from, start+len(line)), func(part text.Segment) {
		out.WriteString(with(words).Styled(tagged(safe(r.value(part)), part.Start)))
	})
	indent, more := min(indent+from-start, width/3), 0
	if width >= narrowestBlock && indent+ui.Width(out.String()) > width {
		more = hang
	}
	rows := runs(ui.Break(out.String(), width-indent-more))
	for i := range rows {
		rows[i].runs = append([]run{{ui.Spaces(indent + min(i, 1)*more), "", nowhere}}, rows[i].runs...)
	}
	rows[0].at = start
	return rows
}
