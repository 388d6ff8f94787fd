package prompt

import (
	"slices"

	"clawa/home/budget"
	"clawa/memory/plain"
	"clawa/memory/store"
)

// Kind is what a part is.
type Kind string

// The kinds of part.
const (
	KindPi           Kind = "pi"           // a section of Pi's or another extension's, as last recorded
	KindTool         Kind = "tool"         // a tool's declaration, as last recorded
	KindInstructions Kind = "instructions" // AGENTS.md, SYSTEM.md or APPEND_SYSTEM.md
	KindIdentity     Kind = "identity"     // clawa's own words to the model
	KindDocument     Kind = "document"
	KindImage        Kind = "image"
	KindMail         Kind = "mail"
	KindConversation Kind = "conversation" // one message, or one block of it
	KindMemory       Kind = "memory"
)

// Status is what becomes of a part.
type Status string

// The statuses.
const (
	Sent     Status = "sent"
	Cut      Status = "cut"
	Dropped  Status = "dropped"  // no budget was left
	Withheld Status = "withheld" // by trust, as outside the home, or as invalid
	OnDemand Status = "on-demand"
)

// InCall reports whether any of a part with this status is sent.
func (s Status) InCall() bool { return s == Sent || s == Cut }

// Part is one thing that is in the call, or that might be expected there.
type Part struct {
	Kind   Kind   `json:"kind"`
	Path   string `json:"path"` // empty for what is not a file
	Status Status `json:"status"`
	// Text is what is sent, without wrapping or cut marker. In a preview, a
	// secret that goes out unmasked is shown as bullets unless revealed.
	Text       string `json:"text"`
	SentUnits  int    `json:"sent_units"`
	TotalUnits int    `json:"total_units"`
	Tokens     int    `json:"tokens"`
	Reason     string `json:"reason"`

	Title     string        `json:"title"`
	Version   store.Version `json:"version,omitempty"`
	Allowance int           `json:"allowance,omitempty"` // the units that a document may have
	CutLine   int           `json:"cut_line,omitempty"`  // the first line of the file not sent whole
	Lost      string        `json:"lost_text,omitempty"` // what follows Text in a cut or dropped document

	// Lines gives, below T1, the number in the file of each line of Text and Lost.
	Lines []int `json:"-"`
}

func textPart(kind Kind, title, text string) Part {
	units := budget.Units(text)
	return Part{Kind: kind, Title: title, Status: Sent, Text: text, SentUnits: units, TotalUnits: units, Tokens: budget.Tokens(text)}
}

func unsentPart(kind Kind, path string, status Status, reason string) Part {
	return Part{Kind: kind, Path: path, Title: path, Status: status, Reason: reason}
}

// because adds to the reason.
func (p *Part) because(reason string) {
	if p.Reason != "" && reason != "" {
		p.Reason += "; "
	}
	p.Reason += reason
}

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
		group.add(part)
	}
	return slices.DeleteFunc(groups, func(g Group) bool { return len(g.Rows) == 0 })
}

func (g *Group) add(part Part) {
	whole := part
	switch part.Kind {
	case KindPi, KindTool:
		whole = Part{Kind: KindPi, Status: Sent, Title: "Pi's prompt and tools", Reason: "as last recorded"}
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
