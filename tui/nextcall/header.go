package nextcall

import (
	"strings"

	"charm.land/lipgloss/v2"

	"clawa/home"
	"clawa/home/prompt"
	"clawa/memory/plain"
	"clawa/tui/theme"
	"clawa/tui/ui"
)

func (s *Screen) headerHeight() int {
	if s.env.Size.H < 10 {
		return 0
	}
	return 2
}

// header says whose call this is, and how large.
func (s *Screen) header() []string {
	t, width := s.env.Theme, s.env.Size.W-2
	var first, second string
	switch {
	case s.call == nil:
	case s.wire != nil:
		first, second = s.wireHeader(width)
	case !s.call.Room.Tier.Heard():
		first, second = ui.Spread(s.who(""), t.Bold.Render(s.call.Size()), width), t.Muted.Render("Refused: "+plain.Line(s.call.Room.Reason))
	default:
		who, size := s.who(s.call.Model), s.call.Size()
		if s.call.Window == 0 && ui.Width(who+size) >= width {
			size, _, _ = strings.Cut(size, " · ")
		}
		first, second = ui.Spread(who, " "+t.Bold.Render(size), width), windowBar(t, s.call, width)
	}
	return ui.Block([]string{" " + first, " " + second}, ui.Size{W: s.env.Size.W, H: s.headerHeight()})
}

func (s *Screen) who(model string) string {
	t, tier := s.env.Theme, s.call.Room.Tier
	if s.asked.After != "" {
		return t.Warning.Bold(true).Render("After " + plain.Line(s.asked.After))
	}
	room := t.Bold.Render(ui.Clip(plain.Line(s.name), 28)) + " " + t.Key.Render(tier.String())
	if s.shared() && !s.call.Room.IsPulse() {
		room += " " + t.Muted.Render(tier.Name())
	}
	var predicted string
	if s.call.Runtime == home.RuntimePiClawa {
		predicted = t.Warning.Render("run by pi-clawa")
	}
	if model != "" {
		model = t.Muted.Render(plain.Line(model))
	}
	return ui.Dots(t, room, plain.Line(s.home.Clawa.Name), predicted, model)
}

func (s *Screen) wireHeader(width int) (first, second string) {
	t, w := s.env.Theme, s.wire
	model, size, state := "", "", t.Muted.Render("nothing is sent")
	if w.request != nil {
		model, size = w.request.Model.Provider+"/"+w.request.Model.ID, " · "+plain.Size(int64(w.request.Size()))
	}
	if w.outdated {
		state = ui.Warning(t, "the home has changed since")
	}
	draft := t.Muted.Render("Draft ") + plain.Line(s.draft)
	if target(s.asked).IsPulse() {
		draft = t.Muted.Render("With the pulse's own message")
	}
	return ui.Spread(s.who(model), " "+t.Bold.Render("Exact request"+size), width), ui.Spread(draft, " "+state, width)
}

// windowBar shows what fills the model's window or, while that is not known, the call.
func windowBar(t *theme.Theme, call *prompt.Call, width int) string {
	shares := []struct {
		name, shade string // The shade tells them apart without colour.
		style       lipgloss.Style
		tokens      int
	}{{"Pi", "▒", t.Info, 0}, {"home", "█", t.Accent, 0}, {"conversation", "▓", t.Glow, 0}}
	for _, part := range call.Parts {
		switch part.Kind {
		case prompt.KindPi, prompt.KindTool:
			shares[0].tokens += part.Tokens
		case prompt.KindConversation:
			shares[2].tokens += part.Tokens
		default:
			shares[1].tokens += part.Tokens
		}
	}
	var legend string
	for i, share := range shares {
		key := share.shade
		if !t.Colorless {
			key, shares[i].shade = "●", "━"
		}
		if share.tokens > 0 {
			legend += "  " + share.style.Render(key) + " " + t.Muted.Render(share.name)
			if width >= 100 {
				legend += " " + plain.Number(share.tokens)
			}
		}
	}
	// Each share gets a cell, however small it is.
	cells, whole := max(width-ui.Width(legend), len(shares)), max(call.Window, call.Tokens, 1)
	var bar string
	sum, drawn := 0, 0
	for i, share := range shares {
		if sum += share.tokens; share.tokens > 0 {
			end := max(cells*sum/whole, drawn+1)
			if sum < call.Tokens {
				end = min(end, cells-len(shares)+i+1)
			}
			bar, drawn = bar+share.style.Render(strings.Repeat(share.shade, end-drawn)), end
		}
	}
	return bar + t.Faint.Render(strings.Repeat("─", max(cells-drawn, 0))) + legend
}
