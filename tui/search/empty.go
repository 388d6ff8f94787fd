package search

import (
	"strings"

	"clawa/memory/plain"
	"clawa/tui/theme"
	"clawa/tui/ui"
)

const maxTags = 8

// nothing fills the place of the results, and says what to do next.
func (o *overlay) nothing(t *theme.Theme, size ui.Size) []string {
	a, elsewhere := o.shown, ui.Hint(t, "tab", "searches "+o.scope.other().noun()+"s instead")
	loading := a.scope != o.scope || a.limit == 0
	switch {
	case o.scope == pages && o.question(0).query == "", !loading && a.query == "" && a.total > 0:
		return o.tips(t, size)
	case loading:
		return ui.Empty(t, size, "", "Reading the "+o.scope.noun()+"s…")
	case a.total == 0:
		return ui.Empty(t, size, "No "+o.scope.noun()+"s yet", elsewhere)
	case a.query == "":
		return ui.Block(nil, size)
	case len(a.tags) > 0:
		var rows [][2]string
		for _, tag := range a.tags[:min(len(a.tags), maxTags)] {
			rows = append(rows, [2]string{"tag:" + ui.Clip(plain.Line(tag.Name), 30), plain.Count(len(tag.Paths), "page")})
		}
		return table(t, size, "Type a whole tag", rows)
	}
	if strings.Contains(a.query, " ") {
		return ui.Empty(t, size, "Nothing found", "A "+o.scope.noun()+" must hold every word, so try fewer.", elsewhere)
	}
	return ui.Empty(t, size, "Nothing found", elsewhere)
}

func (o *overlay) tips(t *theme.Theme, size ui.Size) []string {
	rows := [][2]string{
		{"lisbon train", "every word, in any case or accent"},
		{`"night train"`, "these words together"},
	}
	if o.scope == conversations {
		return table(t, size, "Search what was said", rows)
	}
	rows = append(rows, [2]string{"tag:travel", "only pages with this tag"}, [2]string{"path:people", "only paths that hold this"})
	return table(t, size, "Search documents, pages and notes", rows)
}

// table is ui.Empty for things to type and what each gives. Rows of one width stay aligned when centred.
func table(t *theme.Theme, size ui.Size, headline string, rows [][2]string) []string {
	var left, right int
	for _, row := range rows {
		left, right = max(left, ui.Width(row[0])), max(right, ui.Width(row[1]))
	}
	lines := []string{t.Bold.Render(headline), ""}
	for _, row := range rows {
		lines = append(lines, t.Glow.Render(ui.Fit(row[0], left+3))+t.Muted.Render(ui.Fit(row[1], right)))
	}
	for i, line := range lines {
		lines[i] = ui.Center(line, size.W)
	}
	return ui.Block(append(make([]string, max((size.H-len(lines))*2/5, 0)), lines...), size)
}
