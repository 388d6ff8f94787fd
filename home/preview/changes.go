package preview

import (
	"slices"
	"strings"

	"clawa/home/pi"
	"clawa/home/trust"
	"clawa/memory/diff"
)

// Changes is how a request differs from the last one in its conversation. No
// request is kept, so the last is rebuilt from what Pi recorded in the session.
type Changes struct {
	First bool     // There has been no call to compare with.
	Notes []string // What else changed or cannot be compared, in sentences.

	Compared bool        // The last system prompt is known.
	Prompt   []diff.Hunk // From the last system prompt to this one.
	Messages []Block     // Those that the last call did not hold.
}

// Changes compares the request, as Read gave it, with the last call.
func (r *Request) Changes(now Reading) (Changes, error) {
	last, err := r.lastCall()
	if err != nil {
		return Changes{}, err
	}
	var reply pi.Message
	for _, m := range last.Messages {
		if m.Role == pi.Assistant {
			reply = m
		}
	}
	compacted := len(last.Messages) > 0 && last.Messages[0].Role == pi.Compaction && !last.Messages[0].Time.Before(reply.Time)
	if reply.Role == "" && !compacted {
		return Changes{First: true}, nil
	}

	c := Changes{Messages: sinceReply(now.Messages)}
	if compacted {
		c.Notes = append(c.Notes, "The conversation was compacted: a summary stands for its older messages.")
	}
	if was := reply.Model.ID; was != "" && was != r.Model.ID {
		c.Notes = append(c.Notes, "The model was "+was+", and is now "+r.Model.ID+".")
	}
	if len(last.Prompt) == 0 || r.Room.Tier != trust.T1 {
		c.Notes = append(c.Notes, "Pi did not record the last system prompt, so that cannot be compared.")
	} else {
		c.Compared, c.Prompt = true, diff.Hunks(r.recorded(last.Prompt)+"\n", now.System+"\n")
	}
	if len(last.Prompt) > 0 {
		c.Notes = append(c.Notes, toolChanges(last.Tools, now.Tools)...)
	}
	return c, nil
}

func (r *Request) lastCall() (*pi.Branch, error) {
	if r.session == "" {
		return &pi.Branch{}, nil
	}
	session, err := pi.Open(r.session)
	if err != nil {
		return nil, err
	}
	return session.Branch("")
}

// recorded joins a prompt's sections as Pi does, hiding what Body hides.
func (r *Request) recorded(sections []pi.Section) string {
	var texts []string
	for _, s := range sections {
		texts = append(texts, s.Text)
	}
	text := strings.Join(texts, "\n\n")
	if r.scanner != nil {
		text, _ = hide(r.scanner, text, 0)
	}
	return text
}

// sinceReply returns the model's last reply and what follows it.
func sinceReply(messages []Block) []Block {
	for i, m := range slices.Backward(messages) {
		if m.Title == "assistant" || m.Title == "model" {
			return messages[i:]
		}
	}
	return messages
}

func toolChanges(before []pi.Tool, now []Block) (notes []string) {
	// Some logins send a tool's name in another letter case.
	for _, tool := range now {
		i := slices.IndexFunc(before, func(t pi.Tool) bool { return strings.EqualFold(t.Name, tool.Title) })
		if i < 0 {
			notes = append(notes, "The tool "+tool.Title+" is new.")
		} else if !strings.HasPrefix(tool.Text, before[i].Description) {
			notes = append(notes, "The tool "+tool.Title+" has a new description.")
		}
	}
	for _, tool := range before {
		if !slices.ContainsFunc(now, func(b Block) bool { return strings.EqualFold(tool.Name, b.Title) }) {
			notes = append(notes, "The tool "+tool.Name+" is gone.")
		}
	}
	return notes
}
