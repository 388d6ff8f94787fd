package pageview

import (
	"slices"
	"sort"

	"clawa/memory"
	"clawa/tui/source"
	"clawa/tui/ui"
)

const (
	// nowhere is the offset of what is drawn but not written, such as a bullet.
	nowhere = -1
	// maskByte stands for each byte of a secret, so that offsets stay true.
	maskByte = "\x1a"
)

// Content is what a page shows.
type Content struct {
	Text     string
	Markdown bool          // otherwise there is only the source view
	Secrets  []source.Span // in order
	Lost     int           // how many bytes at the end a budget cuts off
}

// Page is a text that is ready to be shown.
type Page struct {
	sheet   *source.Sheet
	text    source.Text // unlike sheet, safe to read while rendering
	secrets []source.Span
	links   []memory.Link // by start
	chunks  []*chunk
}

// run is a piece of a row in one style.
type run struct {
	text, style string
	at          int
}

// row is one screen row. Down a page, at never falls.
type row struct {
	at   int
	runs []run
	raw  *source.Row // in place of runs, in the source view
	cut  bool        // the cut line
}

// NewPage prepares content, and renders the screen around a line (from 1).
// That takes some milliseconds, so call it in a command.
func NewPage(content Content, look Look, line int) *Page {
	sheet := source.NewSheet(content.Text, content.Markdown)
	sheet.Secrets = content.Secrets
	sheet.SetCut(len(content.Text) - content.Lost)
	p := &Page{sheet: sheet, text: sheet.Text, secrets: content.Secrets, chunks: split(content.Text, sheet.Cut())}
	if !content.Markdown {
		return p
	}
	p.links = memory.Links(content.Text)
	slices.SortFunc(p.links, func(a, b memory.Link) int { return a.Start - b.Start })
	at := p.chunkAt(p.text.Line(line - 1).Start)
	for _, step := range []int{1, -1} {
		for i, rows := at+min(step, 0), 0; look.rendered && i >= 0 && i < len(p.chunks) && rows < look.height; i += step {
			c := p.chunks[i]
			c.rendered, c.look = p.render(c, look), look
			rows += len(c.rendered)
		}
	}
	return p
}

func (p *Page) chunkAt(offset int) int {
	return max(sort.Search(len(p.chunks), func(i int) bool { return p.chunks[i].Start > offset })-1, 0)
}

// linksIn returns the range of the links that start in a span.
func (p *Page) linksIn(span source.Span) (first, end int) {
	from := func(offset int) int {
		return sort.Search(len(p.links), func(i int) bool { return p.links[i].Start >= offset })
	}
	return from(span.Start), from(span.End)
}

// linkAt returns the innermost link that holds offset, or -1. Links nest only
// as an image in a label, so the last two to start are all that can.
func (p *Page) linkAt(offset int) int {
	_, end := p.linksIn(source.Span{End: offset + 1})
	for i := end - 1; i >= max(end-2, 0); i-- {
		if offset < p.links[i].End {
			return i
		}
	}
	return -1
}

// label returns an offset that is sure to be on the row where link i starts.
func (p *Page) label(i int) int { return p.links[i].Start + 1 }

// linkOn returns the link drawn at cell x of a row, or with a negative x the
// row's first link, or else -1.
func (p *Page) linkOn(r row, x int) int {
	if r.raw != nil {
		if x >= 0 {
			return p.linkAt(p.sheet.Offset(*r.raw, x))
		}
		if first, end := p.linksIn(r.raw.Span); first < end {
			return first
		}
		return p.linkAt(r.at)
	}
	edge := 0
	for _, run := range r.runs {
		edge += ui.Width(run.text)
		if link := p.linkAt(run.at); x < edge && (x >= 0 || link >= 0) {
			return link
		}
	}
	return -1
}

func (p *Page) masked(span source.Span, reveal bool) string {
	text := []byte(p.text.Slice(span))
	for _, secret := range p.secrets {
		for at := max(secret.Start, span.Start); !reveal && at < min(secret.End, span.End); at++ {
			if c := &text[at-span.Start]; *c != '\n' && *c != '\r' {
				*c = maskByte[0]
			}
		}
	}
	return string(text)
}

// place turns the offsets of a chunk's rows into offsets of the page. The first
// row of a line is put at the line's start, so that going to a line finds it.
func (p *Page) place(rows []row, c *chunk, base int) {
	last, line := c.Start, -1
	for i := range rows {
		r := &rows[i]
		for j := range r.runs {
			if run := &r.runs[j]; run.at != nowhere {
				if run.at += base; run.at < c.Start {
					run.at = nowhere // a table's head, repeated
				}
			}
		}
		at := min(max(r.at+base, last), max(c.End-1, c.Start))
		if n := p.text.LineAt(at); n != line {
			at, line = max(p.text.Line(n).Start, last), n
		}
		r.at, last = at, at
	}
}

// rows returns the rows of chunk i. Until it has been rendered they are its source.
func (p *Page) rows(i int, look Look) []row {
	c := p.chunks[i]
	rows := c.rendered
	// Rows of another width or theme will do for a moment; other secrets will not.
	if !look.rendered || rows == nil || c.look.reveal != look.reveal {
		rows = p.rawRows(c, look.width)
	}
	if c.Start == p.sheet.Cut() {
		return append([]row{{at: c.Start, cut: true}}, rows...)
	}
	return rows
}

func (p *Page) rawRows(c *chunk, width int) []row {
	if c.width == width {
		return c.raw
	}
	p.sheet.SetWidth(width)
	c.raw, c.width = nil, width
	for r, more := p.sheet.RowAt(c.Start), true; more && (r.Start < c.End || r.Start == 0); r, more = p.sheet.Below(r) {
		if r.Start >= c.Start {
			c.raw = append(c.raw, row{at: r.Start, raw: new(r)})
		}
	}
	return c.raw
}
