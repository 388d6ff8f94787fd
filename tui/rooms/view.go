package rooms

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"clawa/home"
	"clawa/home/audience"
	"clawa/home/trust"
	"clawa/memory/plain"
	"clawa/tui/ui"
)

// View implements screen.Screen.
func (s *Screen) View() []string {
	size := s.env.Size
	banner := s.banner(size.W)
	if size.H < len(banner)+8 {
		banner = nil
	}
	size.H -= len(banner)
	s.seen.Draw(s.sight())
	return append(s.Render(size, s.listView, s.detailView), banner...)
}

// banner says what keeps the whole list from meaning what it shows.
func (s *Screen) banner(width int) (lines []string) {
	t := s.env.Theme
	add := func(mark, text string) {
		for _, line := range ui.Hang(" "+mark+" ", plain.Line(text), width-1) {
			lines = append(lines, ui.Fit(line, width))
		}
	}
	if s.env.Home.Runtime == home.RuntimePiClawa {
		add(ui.Warning(t, ""), audience.PiClawaNotice)
	}
	for _, f := range s.door.settings.Findings {
		if f.Severity == home.Error && f.Rule != "trust-invalid" {
			add(ui.Error(t, ""), fmt.Sprintf("%s: %s. %s.", strings.TrimSuffix(fmt.Sprint(f.Path, ":", f.Line), ":0"), f.Message, sentence(f.Fix)))
			break
		}
	}
	return lines
}

func (s *Screen) listView(size ui.Size) []string {
	t, inner := s.env.Theme, ui.Inner(size)
	lines := s.list.Render(t, inner, !s.InDetail, func(i, width int) string {
		r := s.rows[i]
		var note string
		switch r.kind {
		case headingRow:
			return ui.Heading(t, r.title, width)
		case tableRow:
			return "Who sees what"
		case knockRow:
			note = t.Muted.Render("×" + plain.Number(r.knock.Count))
		default:
			note = s.tierLabel(r.room.Tier)
		}
		if r.room.Problem != "" {
			note = ui.Error(t, "") + " " + note
		} else if r.room.Waiting != 0 || r.refusedSender() {
			note = ui.Warning(t, "") + " " + note
		}
		name := plain.Line(r.room.Name)
		if name == "" {
			name = clipKey(plain.Line(r.room.Key), width-ui.Width(note)-2)
		}
		return ui.Spread(name, note+" ", width)
	})
	if len(s.door.settings.Trust)+len(s.door.knocks) == 0 && len(s.rows)+2 < inner.H {
		lines = append(lines[:len(s.rows)], "")
		for _, line := range ui.Wrap("Every other room is refused. Press n to admit one, or D to set up Discord. A room that writes to the agent also shows up here.", inner.W) {
			lines = append(lines, t.Muted.Render(line))
		}
	}
	return ui.Pane{Title: "Rooms", Focused: !s.InDetail, Scroll: s.list.Position()}.Render(t, size, lines)
}

func (s *Screen) tierLabel(tier trust.Tier) string {
	t := s.env.Theme
	switch {
	case tier == trust.T1:
		return t.Key.Render(tier.String())
	case tier.Heard():
		return t.Info.Render(tier.String())
	}
	return t.Muted.Render(tier.String())
}

func (s *Screen) detailView(size ui.Size) []string {
	r, t, inner := s.selected(), s.env.Theme, ui.Inner(size)
	if r.kind == tableRow {
		return s.tableView(size)
	}
	lines := s.facts(r, inner.W)
	var shared []excerptLine
	if s.sharing != nil && r.room.Tier.Heard() {
		shared = s.sharing.excerpt[r.room.Tier].rows(inner.W)
	}
	// Only the lines in view are styled.
	head := len(lines)
	lines = s.text.Window(append(lines, make([]string, len(shared))...), inner.H)
	for i := range lines {
		if n := s.text.Top + i - head; n >= 0 {
			lines[i] = shared[n].view(t, inner.W)
		}
	}
	note := s.tierLabel(r.room.Tier) + " " + t.Muted.Render(r.room.Tier.Name())
	if r.kind == knockRow {
		note = s.tierLabel(trust.T5) + " " + t.Muted.Render(trust.T5.Name())
	}
	pane := ui.Pane{Title: plain.Line(cmp.Or(r.room.Name, r.room.Key)), Note: note, Focused: s.InDetail, Scroll: s.text.Position()}
	return pane.Render(t, size, lines)
}

// mostMisses bounds the reasons why a room gets less than is marked. Home lists them all.
const mostMisses = 3

func (r row) refusedSender() bool { return r.kind == roomRow && r.knock.Count > 0 }

// clipKey keeps the end of a key, which is where keys differ.
func clipKey(key string, width int) string {
	short := ui.ClipPath(key, width)
	if i := strings.IndexByte(short, ':'); short != key && i >= 0 {
		return "…" + short[i:]
	}
	return short
}

func (s *Screen) facts(r row, width int) (lines []string) {
	t := s.env.Theme
	const indent = 9
	fact := func(label, text string) {
		lines = append(lines, ui.Hang(t.Muted.Render(ui.Fit(label, indent)), plain.Line(text), width)...)
	}
	say := func(text string) { lines = append(append(lines, ui.Wrap(text, width)...), "") }
	key, _ := trust.ParseKey(r.room.Key)
	switch {
	case r.room.Problem != "":
		say(ui.Error(t, plain.Line(sentence(r.room.Problem))+".") + " The room is refused until you press t to correct it.")
	case r.kind == knockRow && key.Kind == trust.Direct:
		say("If this is you, press " + t.Key.Render("t") + " and choose T1.")
	case r.room.Waiting != 0:
		say(ui.Warning(t, fmt.Sprintf("A change to %v is waiting.", r.room.Waiting)) + " It was made outside clawa, and is not in force. Press v to review it.")
	case r.refusedSender():
		say(ui.Warning(t, "Refused "+plain.Line(r.knock.Sender)+", "+plain.When(r.knock.Last, time.Now())+".") + " If that is you under another id, press t and make it the owner.")
	}
	if r.kind == pulsesRow {
		say("Each pulse is a T2 room of its own. It gets more than this only by a grant that you have reviewed; see Crew.")
	} else {
		fact("Key", r.room.Key)
	}
	if talk, ok := s.door.talks[r.room.Key]; ok {
		fact("Spoke", plain.When(talk.last, time.Now()))
	}
	if key.Kind == trust.Direct && r.room.Owner != "" {
		fact("Owner", r.room.Owner+"; anyone else here is refused")
	}
	if r.kind == knockRow {
		fact("Sender", r.knock.Sender)
		fact("Knocked", plain.Count(r.knock.Count, "time")+", last "+plain.When(r.knock.Last, time.Now()))
		lines = append(lines, "", ui.Rule(t, t.Bold.Render(fmt.Sprintf("As %v, a %s, it would get", r.room.Tier, r.room.Tier.Name())), width))
	}
	gets := s.gets(r.room.Tier)
	fact("Sees", gets.Sees)
	fact("Tools", gets.Tools)
	if r.kind == roomRow || r.kind == knockRow {
		fact("Limits", gets.Limits)
	}
	for _, miss := range gets.Misses[:min(len(gets.Misses), mostMisses)] {
		fact("Misses", miss)
	}
	return lines
}

func (s *Screen) gets(tier trust.Tier) audience.Gets {
	var survey []audience.Shared
	if s.sharing != nil {
		survey = s.sharing.survey
	}
	gets := audience.Explain(survey, tier)
	if s.sharing == nil && tier != trust.T1 && tier.Heard() {
		gets.Sees = "…"
	}
	gets.Sees, gets.Tools, gets.Limits = sentence(gets.Sees), sentence(gets.Tools), sentence(gets.Limits)
	return gets
}

func sentence(text string) string {
	if text == "" || text[0] < 'a' || text[0] > 'z' {
		return text
	}
	return strings.ToUpper(text[:1]) + text[1:]
}
