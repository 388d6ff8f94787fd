package pi

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"clawa/home"
	"clawa/home/bridge/tool"
	"clawa/home/trust"
)

// A Turn is one message to the acting Clawa, and all that follows until it has
// answered. At T1 Pi is as it is in a chat. Below T1, or with System, it is
// locked down: it adds no instructions, skills, extensions or tools of its own.
type Turn struct {
	Room    trust.Room
	Message string  // Pi trims it, and at T1 reads a leading / as a command
	Images  []Image // already bounded; left out for a model that takes none
	Session string  // a file, created if it is missing; empty saves nothing

	// Instructions are added to the end of the prompt.
	Instructions string
	// System is a whole prompt to use instead of the home's. Tools are then the
	// only tools, and Room only labels the record of what was sent.
	System string
	// Tools are offered beside the room's own, if the room allows them. They
	// run in this process.
	Tools []tool.Tool

	Model    Model // by default the specialist's, the session's or the home's
	Thinking string
	// Extensions loads the owner's extensions and MCP servers into a locked
	// turn, for a provider or a granted tool that only they supply.
	Extensions bool
	// Extra are extensions that no settings file lists, loaded with the others.
	Extra []string

	Timeout  time.Duration // ten minutes by default
	MaxCalls int           // requests to the model; 100 by default
	OnEvent  func(Event)   // called for one event at a time

	// BeforeRequest is told which files each request is about to hold, those
	// for a summary included. After an error nothing is sent, and Run returns it.
	BeforeRequest func(holds []tool.File) error

	measuring bool
}

// A Reply is how a turn ended.
type Reply struct {
	Text  string // of the last message
	Model Model
}

// Errors of Run that callers act on.
var (
	ErrTimeout = errors.New("the turn took too long")
	ErrCutOff  = errors.New("the reply was cut off at the model's output limit")
	// A locked turn gets one of these for a provider, or a key, that an extension
	// supplies. Nothing was sent; set Extensions and run it again.
	ErrUnknownModel = errors.New("unknown provider or model")
	ErrNoLogin      = errors.New("no provider is logged in; run `clawa chat` and type /login")
)

// Run runs one turn in a Pi of its own, and waits for it.
func Run(ctx context.Context, h *home.Home, t Turn) (Reply, error) {
	return run(ctx, h, t, false, func(cmd *exec.Cmd, _ string) error {
		if t.Session == "" {
			cmd.Args = append(cmd.Args, "--no-session")
			return nil
		}
		session, err := filepath.Abs(t.Session)
		if err != nil {
			return err
		}
		cmd.Args = append(cmd.Args, "--session", session)
		if err := settle(session, session, h.Dir()); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return os.MkdirAll(filepath.Dir(session), 0o700)
	}, nil)
}

// run starts Pi for a turn. before and after get a private folder that lasts
// as long as the run.
func run(ctx context.Context, h *home.Home, t Turn, dry bool, before func(cmd *exec.Cmd, dir string) error, after func(dir string)) (Reply, error) {
	if strings.TrimSpace(t.Message) == "" {
		return Reply{}, errors.New("the message is empty")
	}
	timeout := cmp.Or(t.Timeout, 10*time.Minute)
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, fmt.Errorf("%w: stopped after %s", ErrTimeout, timeout))
	defer cancel()

	dir, err := os.MkdirTemp("", "clawa")
	if err != nil {
		return Reply{}, err
	}
	defer os.RemoveAll(dir)
	cmd, err := command(ctx, h, t, dir, dry)
	if err != nil {
		return Reply{}, err
	}
	if err := before(cmd, dir); err != nil {
		return Reply{}, err
	}
	caller, err := listen(ctx, dir, t, dry)
	if err != nil {
		return Reply{}, err
	}

	events := &transcript{onEvent: t.OnEvent}
	cmd.Args = append(cmd.Args, "--mode", "json")
	cmd.Stdin = strings.NewReader(t.Message) // as an argument, @FILE would attach the file
	cmd.Stdout, cmd.Stderr = &lineWriter{line: events.event}, &lineWriter{line: events.complaint}
	exit := cmd.Run()

	reply := Reply{Text: events.last.Text, Model: events.last.Model}
	refusal := caller.close()
	if after != nil {
		after(dir)
	}
	switch {
	case events.stop == "stop": // whatever went wrong came after the answer
		return reply, nil
	case refusal != nil:
		return reply, fmt.Errorf("%w: %w", errStopped, refusal)
	case ctx.Err() != nil:
		return reply, context.Cause(ctx)
	}
	return reply, events.problem(exit)
}

// A lineWriter hands over whole lines, which may be megabytes long.
type lineWriter struct {
	line    func(string)
	partial []byte
}

func (w *lineWriter) Write(data []byte) (int, error) {
	for piece := range bytes.Lines(data) {
		w.partial = append(w.partial, piece...)
		if piece[len(piece)-1] == '\n' {
			w.line(string(w.partial[:len(w.partial)-1]))
			w.partial = w.partial[:0]
		}
	}
	return len(data), nil
}
