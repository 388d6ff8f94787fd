package prompt

import (
	"clawa/home/budget"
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
	KindTask         Kind = "task"         // a pulse's message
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
