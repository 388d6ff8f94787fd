package nextcall

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"clawa/home"
	"clawa/home/audience"
	"clawa/home/preview"
	"clawa/home/prompt"
	"clawa/home/trust"
	"clawa/memory/diff"
	"clawa/memory/plain"
	"clawa/tui/screen"
)

// loaded is a call, made ready to draw.
type loaded struct {
	home  *home.Home
	name  string // The room's.
	call  *prompt.Call
	other *prompt.Call // T1's beside a room's, or today's beside one that might be.

	entries []entry
	first   int // The entry most worth a look.
}

func load(h *home.Home, asked screen.ViewCall, reveal bool) (*loaded, error) {
	h, err := actor(h, asked)
	if err != nil {
		return nil, err
	}
	l := &loaded{home: h, name: cmp.Or(asked.Key, "Terminal")}
	if l.call, err = preview.Call(h, target(asked), preview.Options{Overlay: asked.Overlay, Reveal: reveal}); err != nil {
		return nil, err
	}
	if l.shared() || asked.Overlay != nil {
		if l.other, err = preview.Call(h, preview.Target{}, preview.Options{}); err != nil {
			return nil, err
		}
	}
	if listed, _, _ := h.Settings().Trust.Find(asked.Key); listed.Name != "" {
		l.name = listed.Name
	}
	l.list()
	for _, worth := range []func(prompt.Row) bool{
		func(r prompt.Row) bool {
			_, changed := asked.Overlay[h.Canonical(r.Path)]
			return changed && r.Text != ""
		},
		func(r prompt.Row) bool { return r.Lost != "" },
		func(r prompt.Row) bool { return r.Kind == prompt.KindDocument },
	} {
		if i := slices.IndexFunc(l.entries, func(e entry) bool { return worth(e.row) }); i >= 0 {
			l.first = i
			break
		}
	}
	return l, nil
}

// shared reports whether the call is that of a room below T1.
func (l *loaded) shared() bool { return l.call != nil && l.call.Room.Tier != trust.T1 }

func (l *loaded) list() {
	if room := l.call.Room; room.Key != trust.TerminalKey {
		l.entries = append(l.entries, why(room))
	}
	if len(l.call.Findings) > 0 {
		l.entries = append(l.entries, findings(l.call.Findings))
	}
	if len(l.call.Unknown) > 0 {
		l.entries = append(l.entries, entry{title: "Not known yet", text: plainText(strings.Join(l.call.Unknown, "\n\n"), false)})
	}
	for _, group := range l.call.Summary() {
		l.entries = under(l.entries, group.Title)
		for _, row := range group.Rows {
			l.entries = append(l.entries, l.entry(row))
		}
	}
}

// why says how a room came by its tier, and what it gets besides text.
func why(room trust.Room) entry {
	var d draft
	d.section("Room", room.Key)
	if room.Sender != "" {
		d.section("Sender", room.Sender)
	}
	d.section(room.Tier.String(), plain.Sentence(room.Reason))
	if gets := audience.Explain(nil, room.Tier); room.IsPulse() {
		d.section("Tools", strings.Join(room.Tools(), ", "))
	} else if room.Tier.Heard() {
		d.section("Tools", plain.Sentence(gets.Tools))
		d.section("Limits", plain.Sentence(gets.Limits))
	}
	return entry{title: "Why " + room.Tier.String(), text: d.text(false)}
}

func findings(all []home.Finding) entry {
	e := entry{title: plain.Count(len(all), "finding"), mark: home.Warning}
	var d draft
	for _, severity := range []home.Severity{home.Error, home.Warning} {
		for _, f := range all {
			if f.Severity != severity {
				continue
			}
			if severity == home.Error {
				e.mark = severity
			}
			d.section(string(severity)+" · "+f.Rule, f.Path+" "+f.Message)
			d.say(quiet, "→ "+f.Fix)
		}
	}
	e.text = d.text(false)
	return e
}

// maxFacts bounds the findings above a text. They all have an entry of their own.
const maxFacts = 3

func (l *loaded) entry(row prompt.Row) entry {
	other, _ := l.other.Counterpart(row)
	if row.Kind == prompt.KindConversation && l.other != nil && !l.shared() { // Accepting leaves it as it is.
		other = row
	}
	e := entry{title: row.Title, row: row, figure: row.Cost(), other: other.Cost(), note: size(row)}
	for _, f := range l.call.Findings {
		if f.Path == row.Path && row.Path != "" || row.Kind == prompt.KindConversation && l.home.Store.Abs(f.Path) == l.call.Session {
			if e.facts = append(e.facts, fact{f.Severity, row.Title + " " + f.Message, f.Fix}); e.mark != home.Error {
				e.mark = f.Severity
			}
		}
	}
	e.facts = e.facts[:min(len(e.facts), maxFacts)]
	if why := reason(row); why != "" {
		e.facts = append(e.facts, fact{text: why})
	}
	switch {
	case row.Kind == prompt.KindPi || row.Kind == prompt.KindConversation:
		e.text = joined(row)
	case l.shared() && row.Path != "" && row.Text+row.Lost+other.Text+other.Lost != "":
		e.text = beside(row.Part, other.Part)
	case row.Text+row.Lost != "":
		e.text = whole(row.Part)
	}
	return e
}

func size(row prompt.Row) string {
	switch {
	case row.Kind == prompt.KindConversation:
		return row.Reason + ", " + plain.Count(row.SentUnits, "unit")
	case row.SentUnits < row.TotalUnits:
		return plain.Number(row.SentUnits) + " of " + plain.Count(row.TotalUnits, "unit") + " sent"
	case row.Kind == prompt.KindDocument && row.Status == prompt.Sent:
		return plain.Count(row.SentUnits, "unit") + ", " + plain.Number(row.Allowance) + " allowed"
	case row.SentUnits > 0:
		return plain.Count(row.SentUnits, "unit")
	}
	return ""
}

// reason words what becomes of a row. A dropped document's finding has done so.
func reason(row prompt.Row) string {
	switch {
	case row.Status == prompt.Withheld:
		return "Not sent: " + row.Reason + "."
	case row.Status == prompt.OnDemand && row.Kind == prompt.KindMemory:
		return row.Reason + ". None is sent until the agent searches for it or reads it; it is then part of the conversation."
	case row.Status == prompt.OnDemand:
		return "Sent once, " + row.Reason + "."
	case row.Kind == prompt.KindIdentity:
		return "What clawa tells the model of who and where it is."
	case row.Reason == "" || row.Kind == prompt.KindConversation || row.Status == prompt.Dropped:
		return ""
	}
	return plain.Sentence(row.Reason)
}

// joined strings together Pi's sections and tools, or the conversation.
func joined(row prompt.Row) *text {
	var d draft
	for _, part := range row.Parts {
		title := part.Title
		if part.Kind == prompt.KindTool {
			title = "tool " + title
		}
		d.section(fmt.Sprintf("%s · %s", plain.Line(title), plain.Count(part.Tokens, "token")), part.Text)
		if part.Kind == prompt.KindConversation && part.Reason != "" {
			d.say(quiet, "["+part.Reason+"]")
		}
	}
	t := d.text(false)
	if row.Kind == prompt.KindConversation {
		t.top = t.sheet.Len()
	}
	return t
}

func whole(part prompt.Part) *text {
	var d draft
	var first line
	if part.Path != "" {
		first.number = 1
	}
	d.add(first, part.Text+part.Lost)
	t := d.text(true)
	if part.Lost != "" {
		t.cutAt(len(part.Text))
	}
	return t
}

// beside sets the lines that a room gets of a file among those that T1 gets.
func beside(room, owner prompt.Part) *text {
	var d draft
	shared, all := diff.Split(room.Text+room.Lost), diff.Split(owner.Text+owner.Lost)
	next, offset, cut, first := 0, 0, -1, -1
	for n := 1; n <= len(all) || next < min(len(shared), len(room.Lines)); n++ {
		l := line{number: n, lost: owner.CutLine > 0 && n > owner.CutLine}
		if next < min(len(shared), len(room.Lines)) && room.Lines[next] <= n {
			start := d.body.Len() + min(len(d.lines), 1)
			if first < 0 {
				first = start
			}
			if room.Lost != "" && offset <= len(room.Text) {
				cut = start + len(room.Text) - offset
			}
			d.add(l, shared[next])
			offset, next = offset+len(shared[next]), next+1
		} else if l.look = unshared; n <= len(all) {
			d.add(l, all[n-1])
		}
	}
	t := d.text(true)
	if t != nil {
		if t.beside, t.top, t.lead = true, max(first, 0), true; cut >= 0 {
			t.cutAt(cut)
		}
	}
	return t
}
