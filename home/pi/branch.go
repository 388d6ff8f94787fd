package pi

import (
	"slices"

	"github.com/tidwall/gjson"
)

// A Branch is what the model has in its context at one leaf of a session.
type Branch struct {
	Leaf     string
	Model    Model  // zero until one is chosen
	Thinking string // Pi's thinking level

	// Prompt and Tools are as Pi last recorded them. Both are empty before the
	// first request.
	Prompt []Section
	Tools  []Tool

	// Messages starts with the summary if the branch has been compacted.
	Messages []Message

	// Custom is the latest data, as JSON, that extensions saved on the branch
	// under each type. It is never sent.
	Custom map[string]string
}

// A Section is a named part of the system prompt. Text includes the tags that
// Pi wraps it in. A prompt that an extension forced whole has no name.
type Section struct {
	Name string
	Text string
}

// A Tool is a tool as it was declared to the model.
type Tool struct {
	Name        string
	Description string
	Parameters  string // JSON Schema
}

// Branch rebuilds the context at leaf as Pi does, with compaction and context
// edits applied. An empty leaf means the last entry.
func (s *Session) Branch(leaf string) (*Branch, error) {
	return s.branch(leaf, func(context []*entry, kept int) ([]*entry, int) { return context, kept })
}

// branch lets trim thin out the context before it is decoded.
func (s *Session) branch(leaf string, trim func(context []*entry, kept int) ([]*entry, int)) (*Branch, error) {
	path, err := s.path(leaf)
	if err != nil || len(path) == 0 {
		return &Branch{}, err
	}
	b := &Branch{Leaf: path[len(path)-1].id, Custom: map[string]string{}}
	b.Model, b.Thinking = settings(path)
	for _, e := range path {
		if e.kind == "custom" {
			b.Custom[gjson.Get(e.raw, "customType").Str] = gjson.Get(e.raw, "data").Raw
		}
	}

	context, kept := trim(compacted(path))
	edits := map[string]gjson.Result{}
	for _, e := range context {
		if e.kind == "context_edit" {
			edits[gjson.Get(e.raw, "targetId").Str] = gjson.Get(e.raw, "replacement")
		}
	}
	all := decode(context)
	b.Messages = all[:0]
	for i, m := range all {
		edit, edited := edits[m.ID]
		switch {
		case m.Role == "" || m.private || edited && !edit.IsObject():
			continue
		case m.Role == system:
			if i >= kept { // the compaction's checkpoint stands in for earlier ones
				b.replay(gjson.Parse(m.raw))
			}
			continue
		case m.Role == Compaction:
			if i > 0 {
				continue
			}
			b.replay(gjson.Get(context[0].raw, "systemMessage"))
		case edited:
			m.setContent(edit.Get("content"))
		}
		b.Messages = append(b.Messages, m)
	}
	return b, nil
}

// History lists every message from the root to leaf, as it was first written:
// compaction removes nothing, and its summary stands where it happened. An
// empty leaf means the last entry.
func (s *Session) History(leaf string) ([]Message, error) {
	path, err := s.path(leaf)
	return slices.DeleteFunc(decode(path), func(m Message) bool {
		return m.Role == "" || m.Role == system || m.private
	}), err
}

func decode(entries []*entry) []Message {
	messages := make([]Message, len(entries))
	inParallel(len(entries), func(i int) { messages[i] = entries[i].message() })
	return messages
}

// compacted puts the latest compaction first and drops what it summarised.
// The first kept entries of the result are from before or at the compaction.
func compacted(path []*entry) (context []*entry, kept int) {
	for at, e := range slices.Backward(path) {
		if e.kind != "compaction" {
			continue
		}
		id := gjson.Get(e.raw, "firstKeptEntryId").Str
		from := slices.IndexFunc(path[:at], func(e *entry) bool { return e.id == id })
		if from < 0 {
			from = at
		}
		return slices.Concat(path[at:at+1], path[from:at], path[at+1:]), 1 + at - from
	}
	return path, 0
}

// settings finds the latest model and thinking level.
func settings(path []*entry) (model Model, thinking string) {
	for _, e := range slices.Backward(path) {
		switch {
		case e.kind == "thinking_level_change" && thinking == "":
			thinking = gjson.Get(e.raw, "thinkingLevel").Str
		case model.ID != "":
		case e.kind == "model_change":
			model = Model{Provider: gjson.Get(e.raw, "provider").Str, ID: gjson.Get(e.raw, "modelId").Str}
		case e.role == Assistant:
			model = e.message().Model
		}
	}
	return model, thinking
}

// replay applies a system message, which patches the prompt and the tools.
func (b *Branch) replay(message gjson.Result) {
	if text := parseMessage(message).Text; text != "" {
		b.Prompt = append(b.Prompt, Section{Text: text})
	}
	for name, text := range message.Get("sections").ForEach {
		at := slices.IndexFunc(b.Prompt, func(s Section) bool { return s.Name == name.Str })
		switch {
		case text.Type == gjson.Null && at >= 0:
			b.Prompt = slices.Delete(b.Prompt, at, at+1)
		case at >= 0:
			b.Prompt[at].Text = text.Str
		case text.Type != gjson.Null:
			b.Prompt = append(b.Prompt, Section{name.Str, text.Str})
		}
	}
	remove := func(tool gjson.Result) {
		name := tool.Get("name").Str
		b.Tools = slices.DeleteFunc(b.Tools, func(t Tool) bool { return t.Name == name })
	}
	for _, tool := range message.Get("toolsRemoved").ForEach {
		remove(tool)
	}
	for _, tool := range message.Get("toolsAdded").ForEach {
		remove(tool)
		b.Tools = append(b.Tools, Tool{tool.Get("name").Str, tool.Get("description").Str, tool.Get("parameters").Raw})
	}
}
