package bridge

import (
	"context"

	"clawa/home/pi"
	"clawa/memory/plain"
)

// A Command is a slash command in chat. It runs while the model is idle, and
// makes no request.
type Command struct {
	Name        string `json:"name"` // without the slash
	Description string `json:"description"`

	Run func(context.Context, Invocation) (Outcome, error) `json:"-"`
}

// An Invocation is one use of a command.
type Invocation struct {
	Arguments string

	// SessionFile does not exist before the first message, and is empty when
	// the conversation is not saved.
	SessionFile string
	Leaf        string
	Model       pi.Model
	Thinking    string
	Extensions  []string // those on Pi's command line, less the bridge
}

// An Outcome is what a command does to the chat.
type Outcome struct {
	Text       string // shown to the owner, never to the model
	NewSession bool
}

func (s *server) command(ctx context.Context, r *request) object {
	for _, command := range s.commands {
		if command.Name != r.Name {
			continue
		}
		outcome, err := command.Run(ctx, Invocation{r.Text, r.Session.File, r.Session.Leaf, r.Model.Model, r.Thinking, extensions(r.Argv)})
		var next string
		if err == nil && outcome.NewSession {
			next, err = pi.After(r.Session.File, r.Cwd)
		}
		if err != nil {
			return object{"text": plain.Text(err.Error()), "level": "warning"}
		}
		return object{"text": plain.Text(outcome.Text), "level": "info", "session": next}
	}
	return object{}
}

func extensions(argv []string) (files []string) {
	for i := 1; i < len(argv); i++ {
		if argv[i-1] == "-e" || argv[i-1] == "--extension" {
			files = append(files, argv[i])
		}
	}
	return files[min(1, len(files)):] // the bridge comes first
}
