// Package tool is the contract between the bridge and the tools that clawa
// gives the model. It imports nothing of ours, so any package can offer a tool.
package tool

import (
	"context"
	"encoding/json"
)

// A Tool is something the model can call. Calls may run side by side.
type Tool interface {
	Spec() Spec
	// Call runs the tool. The model is shown an error's text as a failed
	// result, and the turn goes on. ctx ends when the user interrupts.
	Call(ctx context.Context, call Call) (Result, error)
}

// A Spec is what the model is told about a tool.
type Spec struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Parameters  json.RawMessage `json:"parameters"` // a JSON Schema of type object
}

// A Call is one use of a tool.
type Call struct {
	Arguments json.RawMessage

	SessionID   string // Pi's id for the conversation
	SessionFile string // absolute; empty when the conversation is not saved

	// Confirm shows the owner text, exactly, and waits for a yes or a no.
	// Where nobody can be asked the answer is no.
	Confirm func(ctx context.Context, question, text string) bool `json:"-"`
}

// A Result is what a tool gives back.
type Result struct {
	Text string

	// Holds lists the files whose text is in Text, for the record of what
	// providers were sent.
	Holds []File
}

// A File is one version of a file. Like every path here, Path is relative to
// the home's root.
type File struct {
	Path    string `json:"path"`
	Version string `json:"version"` // hex SHA-256 of the bytes on disk
}
