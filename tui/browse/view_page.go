package browse

import (
	"cmp"
	"path"

	"clawa/home"
	"clawa/home/trust"
	"clawa/memory/plain"
	"clawa/tui/screen"
	"clawa/tui/ui"
)

// bannerLines is the most that findings may take from a page.
const bannerLines = 4

func (s *Screen) viewPage(size ui.Size) []string {
	t, c, inner := s.env.Theme, s.shown, ui.Inner(size)
	pane := ui.Pane{Focused: s.panes.InDetail}
	var lines []string
	switch {
	case s.edit != nil:
		pane.Note, pane.Scroll, lines = s.editNote(), s.edit.editor.Position(), s.edit.editor.View(t)
	case c.kind == noSubject:
		if s.shelf.listed() && len(s.shelf.tree.rows) == 0 {
			lines = ui.Empty(t, inner, s.shelf.empty[0], s.shelf.empty[1:]...)
		}
	case c.kind == groupSubject:
		lines = s.viewGroup(inner)
	case c.page == nil:
		lines = s.viewNoText(inner)
	default:
		pane.Note, pane.Foot, pane.Scroll = s.pageNote(), s.pageFoot(inner.W-4), s.page.Position()
		lines = append(s.banner(inner.W), s.page.View(s.panes.InDetail || c.finding.Line > 0)...)
	}
	pane.Title = ui.ShortPath(plain.Line(s.title()), max(inner.W-ui.Width(pane.Note)-5, inner.W/3))
	return pane.Render(t, size, lines)
}

func (s *Screen) title() string {
	c := s.shown
	if c.kind != chatSubject {
		return cmp.Or(c.title, c.path)
	}
	if n := s.shelves[chats].tree.nodes[c.path]; n != nil {
		return ui.Clip(plain.Line(n.label), s.pageSize().W*2/3)
	}
	return "Conversation"
}

func (s *Screen) editNote() string {
	t, e := s.env.Theme, s.edit
	state := t.Muted.Render("editing")
	if e.unsaved() {
		state = t.Glow.Render("● unsaved")
	} else if !e.base.Exists() {
		state = t.Glow.Render("new: ctrl+s creates it")
	}
	if e.overtook {
		return ui.Dots(t, t.Warning.Render("changed on disk"), state)
	}
	return state
}

func (s *Screen) pageNote() string {
	t, c := s.env.Theme, s.shown
	switch n := len(c.text.Secrets); {
	case n > 0:
		return ui.Error(t, plain.Count(n, "secret"))
	case c.meter != nil:
		return t.Muted.Render(plain.Number(c.units) + " of " + plain.Number(c.meter.Allowance))
	}
	return ""
}

// pageFoot says where the cursor is, and who may see that line.
func (s *Screen) pageFoot(width int) string {
	t, c := s.env.Theme, s.shown
	var shared, backlinks, place string
	line := s.line()
	if line > 0 && c.kind == fileSubject {
		place = t.Muted.Render("line " + plain.Number(line))
	}
	if line > 0 && line <= len(c.audiences) && c.audiences[line-1] != trust.T1 {
		shared = t.Info.Render("marked for " + c.audiences[line-1].String())
	}
	if s.backlinks > 0 {
		backlinks = t.Muted.Render(plain.Count(s.backlinks, "backlink"))
	}
	return ui.Clip(ui.Dots(t, shared, backlinks, place), width)
}

// banner says what is wrong with the page in view.
func (s *Screen) banner(width int) []string {
	t, c := s.env.Theme, s.shown
	findings := c.findings
	if c.finding.Rule != "" {
		findings = append([]home.Finding{c.finding}, findings...)
	}
	var lines []string
	for _, f := range findings {
		lines = append(lines, ui.Outdent(screen.Sign(t, cmp.Or(f.Severity, home.Warning), plain.Line(sentence(c, f))), width)...)
	}
	if len(lines) == 0 || s.env.Size.H < 3*bannerLines {
		return nil
	}
	return append(lines[:min(len(lines), bannerLines)], ui.Rule(t, "", width))
}

// sentence words a finding, which leaves out what it is about.
func sentence(c content, f home.Finding) string {
	switch {
	case c.kind == chatSubject:
		return "This conversation " + f.Message + "."
	case f.Path == home.ConfigPath:
		return "Line " + plain.Number(f.Line) + ": " + f.Message + "."
	}
	return path.Base(c.path) + " " + f.Message + "."
}

func (s *Screen) viewNoText(size ui.Size) []string {
	t, c := s.env.Theme, s.shown
	name := plain.Line(path.Base(c.path))
	switch {
	case c.err != nil && c.draft.Exists():
		return ui.Empty(t, size, name+" is not text", plain.Size(int64(len(c.draft.Data))))
	case c.err != nil:
		return ui.Empty(t, size, "Nothing to show", plain.Line(sentence(c, c.findings[0])))
	case c.kind == chatSubject:
		return ui.Empty(t, size, "Nothing was said in this conversation")
	case c.missing():
		headline := name + " does not exist"
		if c.finding.Rule != "" {
			headline = plain.Line(sentence(c, c.finding))
		}
		return ui.Empty(t, size, headline, ui.Hint(t, "e", "writes it")+"   "+ui.Hint(t, "H", "looks for earlier versions"))
	}
	return ui.Empty(t, size, name+" is empty", ui.Hint(t, "e", "writes in it"))
}

// viewGroup lists what is in a branch, with the title of each page.
func (s *Screen) viewGroup(size ui.Size) (lines []string) {
	t, c := s.env.Theme, s.shown
	if c.about != "" {
		lines = append(ui.Wrap(t.Muted.Render(c.about), size.W), "")
	}
	rows, room, column := c.node.children, max(size.H-len(lines), 1), 0
	if len(rows) > room {
		rows = rows[:room-1]
	}
	for _, n := range rows {
		column = min(max(column, ui.Width(plain.Line(n.label))+1), size.W/2)
	}
	for i, n := range rows {
		name, detail := plain.Line(n.label), n.note
		if n.branch() {
			name = t.Bold.Render(name + "/")
		} else if i < len(c.titles) {
			detail = cmp.Or(c.titles[i], detail)
		}
		lines = append(lines, ui.Fit(name, column)+"  "+t.Muted.Render(ui.Clip(plain.Line(detail), size.W-column-2)))
	}
	if more := len(c.node.children) - len(rows); more > 0 {
		lines = append(lines, t.Muted.Render("and "+plain.Number(more)+" more"))
	}
	return lines
}
