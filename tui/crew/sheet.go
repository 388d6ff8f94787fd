package crew

import (
	"strings"

	"clawa/memory/plain"
	"clawa/tui/theme"
	"clawa/tui/ui"
)

// measure is the longest line that is comfortable to read.
const measure = 88

// A sheet is the detail pane's lines as they are put together.
type sheet struct {
	t     *theme.Theme
	width int
	lines []string
}

func (d *sheet) gap() {
	if len(d.lines) > 0 {
		d.lines = append(d.lines, "")
	}
}

func (d *sheet) rule(label string) {
	d.gap()
	d.lines = append(d.lines, ui.Rule(d.t, d.t.Bold.Render(label), d.width))
}

func (d *sheet) hang(lead, text string) {
	d.lines = append(d.lines, ui.Hang(lead, text, min(d.width, measure))...)
}

func (d *sheet) paragraph(text string) {
	d.gap()
	d.hang("", text)
}

func (d *sheet) aside(text string) { d.paragraph(d.t.Muted.Render(text)) }

// field shows a labelled value, unless it is blank.
func (d *sheet) field(label, value string) {
	if value != "" {
		d.hang(d.t.Muted.Render(ui.Fit(label, 10)), plain.Line(value))
	}
}

func (d *sheet) warn(text string) {
	d.hang(ui.Warning(d.t, "")+" ", d.t.Warning.Render(plain.Line(text)))
}

func (d *sheet) fail(text string) {
	d.hang(ui.Error(d.t, "")+" ", d.t.Error.Render(plain.Line(text)))
}

// step is one line of a checklist.
func (d *sheet) step(done bool, text string) {
	if done {
		d.hang(ui.Good(d.t, "")+" ", text)
	} else {
		d.hang(d.t.Muted.Render("○ "), text)
	}
}

// section shows the start of a Markdown text under a rule. The file has the rest.
func (d *sheet) section(label, text string) {
	const most = 4000
	if len(text) > most {
		text = strings.ToValidUTF8(text[:most], "") + "…"
	}
	d.rule(label)
	for line := range strings.SplitSeq(strings.ReplaceAll(plain.Text(text), "\t", "    "), "\n") {
		switch item, listed := strings.CutPrefix(line, "- "); {
		case listed:
			d.hang(d.t.Accent.Render("• "), item)
		case strings.HasPrefix(line, "#"):
			d.hang("", d.t.Heading.Render(line))
		case strings.HasPrefix(line, "<!--"):
			d.hang("", d.t.Muted.Render(line))
		default:
			d.hang("", line)
		}
	}
}
