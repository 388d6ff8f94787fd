package review

import (
	"time"

	"clawa/memory/plain"
	"clawa/memory/review"
	"clawa/memory/store"
	"clawa/tui/ui"
)

func when(r review.Revision) string { return plain.When(r.Time, time.Now()) }

func (p *history) view() []string {
	t, size := p.env.Theme, p.env.Size
	if p.past != nil && len(p.past.Revisions) == 0 {
		return ui.Pane{Title: "History", Focused: true}.Render(t, size, ui.Empty(t, ui.Inner(size),
			"No version of "+plain.Line(p.path)+" is kept", "Versions are kept of the files that review covers, and of any that you edit in clawa."))
	}
	return p.layout().Render(p.env.Size, p.listView, p.detailView)
}

func (p *history) listView(size ui.Size) []string {
	t := p.env.Theme
	lines := p.list.Render(t, ui.Inner(size), !p.InDetail, p.rowView)
	pane := ui.Pane{Title: "History", Focused: !p.InDetail, Scroll: p.list.Position()}
	if p.past != nil {
		pane.Note = t.Muted.Render(plain.Count(len(p.past.Revisions), "version"))
	}
	if !p.diffInView() {
		pane.Foot = ui.Path(t, p.path, size.W-8)
	}
	return pane.Render(t, size, lines)
}

func (p *history) rowView(i, width int) string {
	t, r, tag := p.env.Theme, p.past.Revisions[i], ""
	switch {
	case p.base != nil && *p.base == r:
		tag = t.Glow.Render("marked")
	case r.Version == store.Absent:
		tag = t.Error.Render("deleted")
	case i == 0 && r.Version == p.past.Current.Version:
		tag = t.Good.Render("now")
	}
	return ui.Spread(t.Muted.Render(when(r))+" "+plain.Line(r.Origin), tag, width)
}

func (p *history) detailView(size ui.Size) []string {
	t := p.env.Theme
	frame := ui.Pane{Title: plain.Line(p.path), Focused: p.InDetail}
	if p.shown == nil {
		return frame.Render(t, size, nil)
	}
	sides := when(p.to)
	if !p.from.Time.IsZero() {
		sides = when(p.from) + " → " + sides
	}
	frame.Foot = t.Muted.Render(ui.Clip(sides+" · "+plain.Line(p.to.Origin), size.W-8))
	return p.diffPane(frame, size, p.InDetail)
}
