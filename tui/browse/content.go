package browse

import (
	"bytes"
	"errors"
	"slices"

	"clawa/home"
	"clawa/home/draft"
	"clawa/home/trust"
	"clawa/memory"
	"clawa/memory/plain"
	"clawa/memory/scan"
	"clawa/memory/store"
	"clawa/tui/pageview"
	"clawa/tui/screen"
	"clawa/tui/source"
)

// mostTitles is how many rows of a group get a title: more than a screen can hold.
const mostTitles = 200

type subjectKind int

const (
	noSubject    subjectKind = iota
	fileSubject              // A file of the home.
	chatSubject              // A session, by its absolute path.
	groupSubject             // A branch of the tree; if it has a path, a folder.
)

// A subject is what the right-hand pane is asked to show.
type subject struct {
	kind subjectKind
	path string
	key  string // Of its row, if it has one.

	line    int          // Where to go, from 1; zero is where the reader left it.
	find    string       // In place of line.
	finding home.Finding // Why it is being shown, if for a fault.
	from    screen.ID    // The screen that lent it, if escape goes back there.

	title, about string // Of a group.
	node         *node
}

func group(title, about string) subject {
	return subject{kind: groupSubject, title: title, about: about}
}

func (sub subject) readable() bool { return sub.kind == fileSubject || sub.kind == chatSubject }

// content is a subject as it was read.
type content struct {
	subject
	draft     draft.Base
	canonical string
	text      pageview.Content
	page      *pageview.Page // Nil when there is no text.
	scanner   *scan.Scanner
	meter     *draft.Meter
	units     int
	audiences []trust.Tier // By line; nil when nothing is marked as shared.
	findings  []home.Finding
	err       error    // Why it cannot be edited.
	titles    []string // Of a group's rows.
}

func (c content) missing() bool { return c.kind == fileSubject && c.err == nil && !c.draft.Exists() }

// read does all the I/O for a subject.
func read(h *home.Home, ix *memory.Index, sub subject) content {
	c := content{subject: sub, scanner: h.Scanner()}
	switch sub.kind {
	case groupSubject:
		c.readTitles(ix)
	case chatSubject:
		c.readChat(h)
	case fileSubject:
		c.readFile(h)
	}
	matches := c.scanner.Find(c.text.Text)
	c.text.Secrets = secretSpans(matches)
	if i := slices.IndexFunc(matches, func(m scan.Match) bool { return m.Kind == scan.Hidden }); i >= 0 {
		message := "has hidden text on line " + plain.Number(matches[i].Line) + ", drawn here as symbols"
		c.findings = append(c.findings, home.Finding{Severity: home.Warning, Message: message})
	}
	return c
}

func (c *content) readTitles(ix *memory.Index) {
	for _, n := range c.node.children[:min(len(c.node.children), mostTitles)] {
		var title string
		if f := n.subject.finding; f.Line > 0 {
			title = f.Message
		} else if ix != nil && ix.Page(n.subject.path) != nil {
			title = c.scanner.Screen(describe(ix.Page(n.subject.path)))
		}
		c.titles = append(c.titles, title)
	}
}

// describe gives a page's title and, if its front matter has one, its summary.
func describe(page *memory.Page) string {
	for _, key := range []string{"summary", "description"} {
		if field, ok := memory.FrontMatter(page.Text).Get(key); ok && field.Value != "" {
			return page.Title() + ": " + field.Value
		}
	}
	return page.Title()
}

func (c *content) readChat(h *home.Home) {
	text, session, err := transcript(h, c.path)
	c.text = pageview.Content{Text: text, Markdown: true}
	if c.err = err; err != nil {
		c.findings = append(c.findings, home.FileFinding(c.path, err))
	} else if n := len(session.Damaged); n > 0 {
		c.findings = append(c.findings, home.Finding{Severity: home.Warning, Message: "has " + plain.Count(n, "damaged line") + ", left out here as Pi leaves them out"})
	}
	if c.find != "" {
		c.line = lineOf(text, c.find)
	}
}

func (c *content) readFile(h *home.Home) {
	c.draft, c.err = draft.Read(h, c.path)
	c.canonical = h.Canonical(c.path)
	c.text = pageview.Content{Text: c.draft.Text, Markdown: memory.IsPage(c.path)}
	if c.err != nil {
		c.findings = append(c.findings, home.FileFinding(c.path, c.err))
		if _, garbled := errors.AsType[*store.EncodingError](c.err); garbled && !c.text.Markdown && bytes.IndexByte(c.draft.Data, 0) >= 0 {
			c.text.Text = "" // An attachment, such as an image.
		}
		return
	}
	if c.meter = draft.NewMeter(h, c.path, c.text.Text); c.meter != nil {
		c.units, c.text.Lost = c.meter.Measure(c.text.Text)
		c.findings = slices.Clone(c.meter.Findings)
	}
	if c.path == home.ConfigPath && c.draft.Exists() {
		c.findings = home.ParseSettings(c.text.Text).Findings
	}
	if trust.MayShare(c.text.Text) && !trust.Private(c.canonical) {
		c.audiences = trust.Audiences(c.text.Text)
	}
}

func secretSpans(matches []scan.Match) (spans []source.Span) {
	for _, m := range matches {
		if m.Kind == scan.Secret {
			spans = append(spans, source.Span{Start: m.Start, End: m.End})
		}
	}
	return spans
}

func sameText(a, b pageview.Content) bool {
	return a.Text == b.Text && a.Lost == b.Lost && slices.Equal(a.Secrets, b.Secrets)
}
