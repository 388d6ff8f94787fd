package bridge

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"

	"clawa/home/bridge/tool"
	"clawa/home/pi"
	"clawa/home/prompt"
	"clawa/home/prompt/touched"
)

// A request is one line from bridge.ts. Hook says which fields are set.
type request struct {
	ID   int    `json:"id"`
	Hook string `json:"hook"`

	Session struct {
		ID, File, Leaf string
		Saved          []saved // from each entry that is in the context
	}
	Model struct {
		pi.Model
		Input   []string
		Window  int
		BaseURL string
	}
	Thinking string
	Cwd      string

	Name   string          // of a tool or a command
	Input  json.RawMessage // a tool's arguments
	Text   string          // a result, a command's arguments, the prompt, or the messages as JSON
	Yes    bool
	Failed bool // the tool

	Commands []string // every extension's
	Argv     []string // Pi's command line
	Options  options
}

// options are the inputs of Pi's prompt that we replace.
type options struct {
	ContextFiles       []prompt.ContextFile `json:"contextFiles"`
	CustomPrompt       string               `json:"customPrompt"`
	AppendSystemPrompt string               `json:"appendSystemPrompt"`
}

// saved is what we keep in the details of a message, which Pi stores but does
// not send. It lapses with the message when that is compacted away.
type saved struct {
	Held  []prompt.Held `json:"clawa,omitempty"`
	Files []tool.File   `json:"clawaFiles,omitempty"`
}

func (r *request) takesImages() bool { return slices.Contains(r.Model.Input, "image") }

// facts is what only a running Pi knows of the model. The address may hold a
// password, so only a hash of it goes further.
func (r *request) facts() pi.Facts {
	return pi.Facts{Window: r.Model.Window, Images: r.takesImages(), Address: fmt.Sprintf("%.4x", sha256.Sum256([]byte(r.Model.BaseURL)))}
}

func (r *request) call() touched.Call {
	return touched.Call{Tool: r.Name, Input: r.Input, Output: r.Text, Cwd: r.Cwd}
}

func (r *request) held() (held []prompt.Held) {
	for _, s := range r.Session.Saved {
		held = append(held, s.Held...)
	}
	return held
}

// A line is one line to bridge.ts: an answer, a notice or a question.
type line struct {
	ID      int       `json:"id,omitempty"`
	Result  any       `json:"result,omitempty"`
	Error   string    `json:"error,omitempty"`
	Notice  string    `json:"notice,omitempty"`
	Level   string    `json:"level,omitempty"` // of a notice: "info" or "warning"
	Confirm *question `json:"confirm,omitempty"`
}

type question struct {
	ID       int    `json:"id"`
	Question string `json:"question"`
	Text     string `json:"text"`
}

// An object is an answer, with the fields that Answers in bridge.ts lists.
type object = map[string]any
