package pageview

import (
	"slices"
	"strings"
	"unicode"

	"github.com/charmbracelet/x/ansi"
	east "github.com/yuin/goldmark/extension/ast"

	"clawa/tui/ui"
)

// narrowestColumn is the width under which wrapped cells read better one below another.
const narrowestColumn = 20

// table falls back on the source when drawing lost anything: Markdown drops the cells that have no heading.
func (r *renderer) table(n *east.Table, width int) []row {
	start, last := r.lineStart(n.FirstChild().Pos()), r.lineStart(n.LastChild().Pos())
	if n.ChildCount() == 1 {
		last += strings.IndexByte(r.text[last:], '\n') + 1
	}
	line, _, _ := strings.Cut(r.text[last:], "\n")
	written := r.text[start : last+len(line)]

	var drawn string
	var repeated int
	if width < narrowestColumn*len(n.Alignments) && r.naturalWidth(n) > width {
		drawn, repeated = r.records(n, width)
	} else {
		r.rewrite(n)
		drawn = r.glamour(n, width)
	}
	if letters(ansi.Strip(drawn))-repeated < letters(unescape(written)) {
		return r.verbatim(start, start+len(written), width, unstyled)
	}
	rows := runs(strings.TrimRight(drawn, "\n"))
	return rows[max(slices.IndexFunc(rows, func(r row) bool { return r.at != nowhere }), 0):]
}

// naturalWidth is about what a table needs for no cell to wrap.
func (r *renderer) naturalWidth(n *east.Table) (width int) {
	const padding = 3
	columns := make([]int, len(n.Alignments))
	for line := n.FirstChild(); line != nil; line = line.NextSibling() {
		for i, cell := 0, line.FirstChild(); cell != nil && i < len(columns); i, cell = i+1, cell.NextSibling() {
			columns[i] = max(columns[i], ui.Width(string(cell.Lines().Value(r.source))))
		}
	}
	for _, column := range columns {
		width += column + padding
	}
	return width
}

// records draws each row as its cells, one below another, and counts the letters of the headings that it repeats.
func (r *renderer) records(n *east.Table, width int) (drawn string, repeated int) {
	var heads, lines []string
	for cell := n.FirstChild().FirstChild(); cell != nil; cell = cell.NextSibling() {
		heads = append(heads, ansi.Strip(r.inline(cell)))
	}
	for line := n.FirstChild().NextSibling(); line != nil; line = line.NextSibling() {
		if len(lines) > 0 {
			lines = append(lines, r.styles.rule.Styled(strings.Repeat("─", width)))
			repeated += letters(strings.Join(heads, ""))
		}
		for i, cell := 0, line.FirstChild(); cell != nil && i < len(heads); i, cell = i+1, cell.NextSibling() {
			text, more := r.inline(cell), min(hang, width-1)
			if heads[i] != "" {
				text = r.styles.aside.Styled(heads[i]+":") + " " + text
			}
			lines = append(lines, strings.ReplaceAll(ui.Break(text, width-more), "\n", "\n"+ui.Spaces(more)))
		}
	}
	return strings.Join(lines, "\n"), repeated
}

func letters(s string) (n int) {
	for _, r := range s {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			n++
		}
	}
	return n
}
