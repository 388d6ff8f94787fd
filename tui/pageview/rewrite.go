package pageview

import (
	"html"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"
)

// rewrite replaces every word under parent with a literal. Left to itself,
// Glamour would hide comments, tags and link titles, and would turn an entity
// into a control character.
func (r *renderer) rewrite(parent ast.Node) {
	for node := parent.FirstChild(); node != nil; {
		next := node.NextSibling()
		put := func(n ast.Node) { parent.InsertBefore(parent, node, n) }
		keep := false
		switch n := node.(type) {
		case *ast.Text:
			r.words(n, put)
		case *ast.CodeSpan:
			for child := n.FirstChild(); child != nil; child = child.NextSibling() {
				seg := child.(*ast.Text).Segment
				span := ast.NewCodeSpan()
				span.AppendChild(span, ast.NewTextSegment(r.literal(r.value(seg), seg.Start, false)))
				put(span)
			}
		case *ast.RawHTML:
			for _, seg := range n.Segments.Sliced(0, n.Segments.Len()) {
				r.linked(seg, func(part text.Segment) { put(r.aside(r.value(part), part.Start)) })
			}
		case *ast.AutoLink:
			put(r.plain(string(n.Label(r.source)), n.Pos()+1))
		case *ast.Link:
			r.link(n, n.Destination, n.Title, put)
		case *ast.Image:
			put(r.aside("▨ ", n.Pos()))
			r.link(n, n.Destination, n.Title, put)
		case *east.TaskCheckBox: // drawn as the item's bullet
		default:
			r.rewrite(node)
			keep = true
		}
		if !keep {
			parent.RemoveChild(parent, node)
		}
		node = next
	}
}

// words puts a run of text, and the line break after it.
func (r *renderer) words(n *ast.Text, put func(ast.Node)) {
	r.linked(n.Segment, func(part text.Segment) {
		put(r.plain(unescape(r.value(part)), part.Start))
	})
	switch {
	case n.HardLineBreak(), n.SoftLineBreak() && r.meantBreak(n.Segment.Stop):
		put(r.markup("\n"))
	case n.SoftLineBreak():
		put(r.markup(" "))
	}
}

// wrappedLine is the length from which a line was probably broken only to fit.
const wrappedLine = 60

// meantBreak tells one fact to a line, as agents write, from wrapped prose.
func (r *renderer) meantBreak(at int) bool {
	line := r.text[strings.LastIndexByte(r.text[:at], '\n')+1 : at]
	_, after, _ := strings.Cut(r.text[at:], "\n")
	return len(line) < wrappedLine || strings.HasPrefix(after, "**") || strings.HasPrefix(after, "[")
}

// link puts a link's label and then its address, which the model reads too.
func (r *renderer) link(n ast.Node, address, title []byte, put func(ast.Node)) {
	at := n.Pos()
	if !n.HasChildren() {
		put(r.plain("link", at))
	}
	r.rewrite(n)
	for n.HasChildren() {
		put(n.FirstChild())
	}
	where := strings.TrimSpace(string(address) + " " + string(title))
	put(r.markup(" "))
	put(r.aside("("+where+")", nowhere))
}

// linked calls put with each part of seg that lies wholly in or out of a link.
func (r *renderer) linked(seg text.Segment, put func(text.Segment)) {
	for _, link := range r.links {
		for _, edge := range []int{link.Start - r.base, link.End - r.base} {
			if seg.Start < edge && edge < seg.Stop {
				put(seg.WithStop(edge))
				seg = text.NewSegment(edge, seg.Stop)
			}
		}
	}
	if seg.Len() > 0 {
		put(seg)
	}
}

func (r *renderer) value(seg text.Segment) string {
	return strings.NewReplacer("\r", "", "\n", " ").Replace(string(seg.Value(r.source)))
}

// unescape resolves Markdown's backslashes and entities.
func unescape(s string) string {
	var out strings.Builder
	for {
		before, after, found := strings.Cut(s, `\`)
		out.WriteString(html.UnescapeString(before))
		if !found {
			return out.String()
		}
		if s = after; s != "" && strings.IndexByte("!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~", s[0]) >= 0 {
			out.WriteByte(s[0])
			s = s[1:]
		} else {
			out.WriteByte('\\')
		}
	}
}

func (r *renderer) plain(s string, at int) ast.Node {
	return ast.NewTextSegment(r.literal(s, at, true))
}

// aside is text that a browser would not show.
func (r *renderer) aside(s string, at int) ast.Node {
	return r.markup(r.styles.aside.Styled(tagged(doubled(html.EscapeString(safe(s))), at)))
}

// literal returns a segment that Glamour draws as exactly s, made safe. Outside
// code, Glamour would take a backslash for an escape.
func (r *renderer) literal(s string, at int, prose bool) text.Segment {
	if s = html.EscapeString(safe(s)); prose {
		s = doubled(s)
	}
	return r.segment(tagged(s, at))
}

func doubled(s string) string { return strings.ReplaceAll(s, `\`, `\\`) }

func (r *renderer) markup(s string) ast.Node { return ast.NewTextSegment(r.segment(s)) }

func (r *renderer) segment(s string) text.Segment {
	r.source = append(r.source, s...)
	return text.NewSegment(len(r.source)-len(s), len(r.source))
}

// tagged marks s with where it came from. The mark is a terminal hyperlink,
// because that survives wrapping and tables; runs takes it out again.
func tagged(s string, at int) string {
	if at == nowhere {
		return s
	}
	return ansi.SetHyperlink(strconv.Itoa(at)) + s + ansi.ResetHyperlink()
}
