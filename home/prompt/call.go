// Package prompt assembles the next call to a provider. The preview and the
// running agent both get it from Assemble, so what is shown is what is sent.
// All policy is here; the bridge only applies a Call.
package prompt

import (
	"slices"

	"clawa/home"
	"clawa/home/mail"
	"clawa/home/portrait"
	"clawa/home/trust"
	"clawa/memory/store"
)

// MessageType is the customType of Call.Message in Pi's sessions.
const MessageType = "clawa"

// Request says which call to assemble.
type Request struct {
	Room         trust.Room
	Instructions string // system text from the room's gateway, such as how to mark replies

	// Turn is set by a running Pi. Without it the call is a preview: it also
	// lists the conversation and what is not sent, and nothing is written.
	Turn *Turn

	Session string            // for a preview: Pi's session file; empty means the room's latest
	Overlay map[string]string // for a preview at T1: texts to use in place of these files
	Task    string            // for a preview below T1: the message, if it is known already, as a pulse's is
	Reveal  bool              // for a preview: show the secrets that would be sent
	// Thorough makes a preview look for secrets and bad images in all of a
	// conversation, however long that takes.
	Thorough bool
}

// Turn is what a running Pi reports.
type Turn struct {
	ContextFiles []ContextFile
	// NoInstructions is set when the owner told Pi to load no AGENTS.md.
	NoInstructions bool
	// CustomPrompt and AppendPrompt are those given on Pi's command line. When
	// empty they are read from disk, which Pi itself does only as it starts.
	CustomPrompt, AppendPrompt string

	Images bool   // the model takes images
	Held   []Held // oldest first
	Dry    bool   // a dry run, which may cache nothing in the home

	Portrait *portrait.Memo // from turn to turn; may be nil
}

// Held says that one version of a file is in the conversation already. It is
// saved under details.clawa of the message that brought the file, and so lapses
// when that message is compacted away.
type Held struct {
	Path    string        `json:"path"`
	Version store.Version `json:"version"`
}

// in reports whether this is the version that the conversation got last.
func (h Held) in(context []Held) bool {
	for _, held := range slices.Backward(context) {
		if held.Path == h.Path {
			return held.Version == h.Version
		}
	}
	return false
}

// Call is the next call: its description, and what the bridge must do to make it.
type Call struct {
	Runtime  home.Runtime   `json:"runtime"`
	Room     trust.Room     `json:"room"`
	Clawa    string         `json:"clawa"`
	Session  string         `json:"session,omitempty"` // absolute
	Model    string         `json:"model,omitempty"`
	Window   int            `json:"context_window,omitempty"` // in tokens, if known
	Tokens   int            `json:"tokens"`                   // an estimate
	Parts    []Part         `json:"parts"`
	Findings []home.Finding `json:"findings"`
	Unknown  []string       `json:"unknown"` // what a preview cannot tell, in sentences

	Exposed bool `json:"-"` // a secret would be sent

	// Below T1, System is the whole system prompt and the rest is empty.
	System       string        `json:"-"`
	Sections     []Section     `json:"-"` // to add to Pi's prompt, in order
	ContextFiles []ContextFile `json:"-"` // to replace Pi's
	CustomPrompt string        `json:"-"` // likewise
	AppendPrompt string        `json:"-"` // likewise
	Message      *Message      `json:"-"` // to add after the user's, hidden; usually nil
	Mail         []mail.Note   `json:"-"` // delivered once Message has been sent
	Notices      []string      `json:"-"` // to tell the user
}

// SamePrompt reports whether two calls give Pi the same system prompt.
func (c *Call) SamePrompt(other *Call) bool {
	return c.System == other.System && c.CustomPrompt == other.CustomPrompt && c.AppendPrompt == other.AppendPrompt &&
		slices.Equal(c.Sections, other.Sections) && slices.Equal(c.ContextFiles, other.ContextFiles)
}

// Section is a named part of Pi's system prompt.
type Section struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// ContextFile is an instruction file as Pi holds it, by absolute path.
type ContextFile struct {
	Path    string `json:"path"`
	Content string `json:"content"`
}

// Message brings the portrait or mail into the conversation.
type Message struct {
	Text  string `json:"text"`
	Image *Image `json:"image,omitempty"`
	Held  []Held `json:"held,omitempty"`
}

// Image is a picture, with its data in base64.
type Image struct {
	MIME string `json:"mimeType"`
	Data string `json:"data"`
}
