package prompt

import (
	"fmt"
	"slices"
	"strings"

	"clawa/home/trust"
	"clawa/memory/plain"
)

// Row is a line in the summary of a call: one part, or all of Pi's own, or the
// whole conversation. Its Part describes them together.
type Row struct {
	Part
	Parts []Part
}

// Group is a heading in the summary of a call.
type Group struct {
	Title string
	Rows  []Row
}

// Summary sorts the parts under those of three headings that have any.
func (c *Call) Summary() []Group {
	groups := []Group{{Title: "In this call"}, {Title: "Only when read"}, {Title: "Kept out"}}
	for _, part := range c.Parts {
		group := &groups[0]
		switch part.Status {
		case OnDemand:
			group = &groups[1]
		case Withheld:
			group = &groups[2]
		}
		group.add(part, c.Room.Tier)
	}
	return slices.DeleteFunc(groups, func(g Group) bool { return len(g.Rows) == 0 })
}

func (g *Group) add(part Part, tier trust.Tier) {
	whole := part
	switch part.Kind {
	case KindPi, KindTool:
		whole = Part{Kind: KindPi, Status: Sent, Title: "Pi's prompt, tools", Reason: "as last recorded"}
		if tier != trust.T1 {
			whole.Title = "Tools"
		}
	case KindConversation:
		whole = Part{Kind: KindConversation, Status: Sent, Title: "Conversation"}
	default:
		g.Rows = append(g.Rows, Row{Part: part, Parts: []Part{part}})
		return
	}
	at := slices.IndexFunc(g.Rows, func(r Row) bool { return r.Kind == whole.Kind })
	if at < 0 {
		at, g.Rows = len(g.Rows), append(g.Rows, Row{Part: whole})
	}
	row := &g.Rows[at]
	row.Parts = append(row.Parts, part)
	row.Tokens += part.Tokens
	row.SentUnits += part.SentUnits
	row.TotalUnits += part.TotalUnits
	if row.Kind == KindConversation {
		row.Reason = plain.Count(len(row.Parts), "item")
	}
}

// Counterpart finds the row of this call that stands for the same thing as a
// row of another. A nil call has none, and no two calls share a conversation.
func (c *Call) Counterpart(other Row) (Row, bool) {
	if c == nil || other.Kind == KindConversation {
		return Row{}, false
	}
	for _, group := range c.Summary() {
		if i := slices.IndexFunc(group.Rows, other.Same); i >= 0 {
			return group.Rows[i], true
		}
	}
	return Row{}, false
}

// Same reports whether two rows stand for the same thing.
func (r Row) Same(other Row) bool { return r.Kind == other.Kind && r.Title == other.Title }

// Cost gives a part's tokens for a column, which is blank where there are none.
func (p Part) Cost() string {
	if p.Tokens == 0 {
		return ""
	}
	return plain.Number(p.Tokens)
}

// Fate says what becomes of a part, and why. It is empty if there is nothing to add.
func (p Part) Fate() string {
	var fate string
	switch p.Status {
	case Cut:
		fate = fmt.Sprintf("cut at line %d, with %s of %s units sent", p.CutLine, plain.Number(p.SentUnits), plain.Number(p.TotalUnits))
	case Dropped:
		fate = "dropped"
	}
	return strings.Trim(fate+": "+p.Reason, ": ")
}

// Size says how large the call is, as in "≈ 9,412 tokens · 5% of the window".
func (c *Call) Size() string {
	size := "≈ " + plain.Count(c.Tokens, "token")
	switch {
	case !c.Room.Tier.Heard():
		return "No call is made"
	case c.Window == 0:
		return size + " · window not known yet"
	case c.Tokens*100 < c.Window:
		return size + " · under 1% of the window"
	}
	return fmt.Sprintf("%s · %d%% of the window", size, c.Tokens*100/c.Window)
}
