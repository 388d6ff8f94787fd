package pageview

import (
	"bytes"
	"cmp"
	"strconv"
	"strings"

	glamour "charm.land/glamour/v2/ansi"
	"github.com/charmbracelet/x/ansi"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	goldmark "github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"clawa/memory"
	"clawa/tui/source"
	"clawa/tui/ui"
)

const (
	// narrowestBlock is the width at which nested lists and quotes stop indenting.
	narrowestBlock = 12
	codeIndent     = 2
)

// renderer turns one chunk into rows. Glamour draws the paragraphs, headings,
// code and tables. Lists, quotes and wrapping are done here, because each row
// must know its place in the source and a wrapped item should hang.
type renderer struct {
	styles styles
	text   string // the chunk, after its lead, with secrets masked
	source []byte // text, then the literals that rewrite adds
	base   int    // the offset in the page of text's first byte
	links  []memory.Link
}

// render draws a chunk. It reads only what never changes, so any goroutine may call it.
func (p *Page) render(c *chunk, look Look) []row {
	r := &renderer{styles: newStyles(look.theme), text: c.lead + p.masked(c.Span, look.reveal), base: c.Start - len(c.lead)}
	r.source = []byte(strings.TrimSuffix(r.text, "\n") + "\n") // goldmark drops the end of an unfinished fence
	first, last := p.linksIn(c.Span)
	r.links = p.links[first:last]

	var rows []row
	if c.front || c.aside {
		rows = r.verbatim(0, len(r.text), look.width, r.quiet)
	} else {
		rows = r.blocks(newParser().Parse(text.NewReader(r.source)), look.width)
	}
	if ending := strings.TrimRight(r.text, " \t\r\n"); len(rows) == 0 || strings.Count(r.text[len(ending):], "\n") > 1 || c.front {
		rows = append(rows, row{at: len(r.text) - 1})
	}
	p.place(rows, c, r.base)
	return rows
}

// newParser reads GitHub's Markdown, but leaves link definitions as the text that they are.
func newParser() parser.Parser {
	return parser.NewParser(
		parser.WithBlockParsers(parser.DefaultBlockParsers()...),
		parser.WithInlineParsers(append(parser.DefaultInlineParsers(),
			util.Prioritized(extension.NewTaskCheckBoxParser(), 0),
			util.Prioritized(extension.NewStrikethroughParser(), 500))...),
		parser.WithParagraphTransformers(util.Prioritized(extension.NewTableParagraphTransformer(), 200)),
	)
}

// blocks draws the children of parent, with a blank row where the source has one.
func (r *renderer) blocks(parent ast.Node, width int) []row {
	var rows []row
	for node := parent.FirstChild(); node != nil; {
		next := node.NextSibling()
		if at := r.lineStart(node.Pos()); len(rows) > 0 && r.blankAbove(at) {
			rows = append(rows, row{at: at - 1})
		}
		rows = append(rows, r.block(node, width)...)
		node = next
	}
	return rows
}

func (r *renderer) lineStart(at int) int {
	return strings.LastIndexByte(r.text[:min(max(at, 0), len(r.text))], '\n') + 1
}

func (r *renderer) blankAbove(start int) bool {
	return start > 0 && strings.Trim(r.text[r.lineStart(start-1):start], " \t\r\n>") == ""
}

func (r *renderer) block(node ast.Node, width int) []row {
	switch n := node.(type) {
	case *ast.List:
		return r.blocks(n, width)
	case *ast.ListItem:
		bullet := r.bullet(n)
		return r.nest(n, width, bullet, strings.Repeat(" ", ansi.StringWidth(bullet)), r.styles.bullet)
	case *ast.Blockquote:
		return r.nest(n, width, "│ ", "│ ", r.styles.rule)
	case *ast.ThematicBreak:
		return []row{{at: n.Pos(), runs: []run{{strings.Repeat("─", width), r.styles.rule.String(), nowhere}}}}
	case *ast.HTMLBlock:
		end := n.Lines().At(n.Lines().Len() - 1).Stop
		if n.HasClosure() {
			end = n.ClosureLine.Stop
		}
		if n.HasClosure() || n.HTMLBlockType == ast.HTMLBlockType2 {
			return r.verbatim(n.Lines().At(0).Start, end, width, r.quiet)
		}
		return r.verbatim(n.Lines().At(0).Start, end, width, r.quietTags)
	case *ast.CodeBlock: // As often prose that MDX sets in as it is code.
		var rows []row
		for _, line := range n.Lines().Sliced(0, n.Lines().Len()) {
			rows = append(rows, r.hanging(line.Start, line.Stop, codeIndent, width, r.quietTags)...)
		}
		return rows
	case *ast.FencedCodeBlock:
		return r.code(n, width)
	case *east.Table:
		return r.table(n, width)
	case *ast.Paragraph:
		return runs(ui.Break(r.inline(n), width))
	}
	r.rewrite(node)
	return runs(ui.Break(r.glamour(node, 0), width))
}

// inline draws the words of a paragraph or a cell. Glamour's paragraph would join the lines that we keep apart.
func (r *renderer) inline(node ast.Node) string {
	bare := ast.NewTextBlock()
	for node.HasChildren() {
		bare.AppendChild(bare, node.FirstChild())
	}
	r.rewrite(bare)
	return r.glamour(bare, 0)
}

// nest draws the blocks of a list item or a quote behind a prefix.
func (r *renderer) nest(parent ast.Node, width int, first, rest string, style ansi.Style) []row {
	if width < narrowestBlock+len(rest) {
		return r.blocks(parent, width)
	}
	rows := r.blocks(parent, width-ansi.StringWidth(first))
	if len(rows) == 0 {
		rows = []row{{at: parent.Pos()}}
	}
	for i := range rows {
		rows[i].runs = append([]run{{first, style.String(), nowhere}}, rows[i].runs...)
		first = rest
	}
	return rows
}

func (r *renderer) bullet(item *ast.ListItem) string {
	bullet := "• "
	if item.Parent().(*ast.List).IsOrdered() {
		// The number as written: that is what the model reads.
		written := strings.TrimLeft(r.text[max(item.Pos(), 0):], " \t")
		bullet = written[:len(written)-len(strings.TrimLeft(written, "0123456789"))] + ". "
	}
	if first := item.FirstChild(); first != nil {
		if box, ok := first.FirstChild().(*east.TaskCheckBox); ok && box.IsChecked {
			return strings.TrimPrefix(bullet, "• ") + "[✓] "
		} else if ok {
			return strings.TrimPrefix(bullet, "• ") + "[ ] "
		}
	}
	return bullet
}

func (r *renderer) code(node *ast.FencedCodeBlock, width int) []row {
	var rows []row
	info := ""
	if node.Info != nil {
		info = r.value(node.Info.Segment)
		rows = runs(ui.Break(r.styles.aside.Styled(tagged(safe(info), node.Info.Segment.Start)), width))
	}
	// Without a name, Chroma would try every language that it knows.
	language, _, _ := strings.Cut(info, " ")
	clean := ast.NewFencedCodeBlock(ast.NewTextSegment(r.segment(cmp.Or(language, "text"))))
	lines := node.Lines().Sliced(0, node.Lines().Len())
	for _, line := range lines {
		clean.Lines().Append(r.segment(safe(strings.TrimRight(r.value(line), " ")) + "\n"))
	}
	indent := strings.Repeat(" ", min(width/narrowestBlock, codeIndent))
	drawn := strings.Split(r.glamour(clean, 0), "\n")[1:]
	for i, line := range lines[:min(len(lines), len(drawn))] {
		for n, wrapped := range runs(ui.Break(drawn[i], width-len(indent))) {
			lead := run{indent, "", nowhere}
			if n > 0 && indent != "" {
				lead = run{"↪" + indent[1:], r.styles.rule.String(), nowhere}
			}
			rows = append(rows, row{at: line.Start, runs: append([]run{lead}, wrapped.runs...)})
		}
	}
	return rows
}

// glamour draws one block, which it takes out of its tree.
func (r *renderer) glamour(node ast.Node, width int) string {
	doc := ast.NewDocument()
	doc.AppendChild(doc, node)
	options := glamour.Options{WordWrap: width, InlineTableLinks: true, ChromaFormatter: "terminal16m", Styles: r.styles.glamour}
	var out bytes.Buffer
	draw := goldmark.NewRenderer(goldmark.WithNodeRenderers(util.Prioritized(glamour.NewRenderer(options), 0)))
	if err := draw.Render(&out, r.source, doc); err != nil {
		return "\n" + safe(err.Error())
	}
	return out.String()
}

// safe makes one line fit for the terminal and puts bullets over its secrets.
func safe(s string) string { return source.Shown(strings.ReplaceAll(s, maskByte, "•")) }

// runs reads what Glamour drew. Of its sequences, colours are kept, our tags
// become offsets, and nothing else goes further.
func runs(drawn string) []row {
	var rows []row
	style, at := "", nowhere
	for line := range strings.SplitSeq(drawn, "\n") {
		next := row{at: nowhere}
		for line != "" {
			size := strings.IndexByte(line, ansi.ESC)
			if size == 0 {
				var seq string
				seq, _, size, _ = ansi.DecodeSequence(line, ansi.NormalState, nil)
				style, at = after(seq, style, at)
			} else {
				if size < 0 {
					size = len(line)
				}
				next.runs = append(next.runs, run{line[:size], style, at})
				if next.at == nowhere {
					next.at = at
				}
			}
			line = line[size:]
		}
		rows = append(rows, next)
	}
	return rows
}

// after returns the style and the tag that are in force after a sequence.
func after(seq, style string, at int) (string, int) {
	if tag, ok := strings.CutPrefix(seq, "\x1b]8;;"); ok {
		at, err := strconv.Atoi(strings.TrimRight(tag, "\a\x1b\\"))
		if err != nil {
			return style, nowhere
		}
		return style, at
	}
	switch {
	case seq == ansi.ResetStyle || seq == "\x1b[0m":
		return "", at
	case ansi.HasCsiPrefix(seq) && strings.HasSuffix(seq, "m"):
		return style + seq, at
	}
	return style, at
}
