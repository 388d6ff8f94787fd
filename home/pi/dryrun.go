package pi

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/tidwall/gjson"

	"clawa/home"
	"clawa/home/trust"
)

// Wire is the first request that a turn would make.
type Wire struct {
	Body  string // exactly; the headers, which hold the key, are never read
	Model Model
	Notes []string // each way in which the real request could differ, and the bridge's notices
}

// captured is what capture.ts saves.
type captured struct {
	Body              string
	Model             Model
	Compacts, Blocked bool
}

// DryRun runs a turn on a copy of its session, in a Pi that cannot open a
// connection, and returns the request that it tried to make. With no Session,
// the turn is the first of a conversation. The home is not written to.
func DryRun(ctx context.Context, h *home.Home, t Turn) (*Wire, error) {
	if t.Timeout == 0 {
		t.Timeout = time.Minute
	}
	var seen *captured
	wire := &Wire{}
	t.BeforeRequest = nil
	t.OnEvent = func(event Event) {
		if event.Kind == Notice {
			wire.Notes = append(wire.Notes, event.Text)
		}
	}
	const captureFile = "captured.json"
	_, err := run(ctx, h, t, true, func(cmd *exec.Cmd, dir string) error {
		cmd.Env = append(cmd.Env, "CLAWA_CAPTURE="+filepath.Join(dir, captureFile), "PI_OFFLINE=1")
		cmd.Args = append(cmd.Args, "--session-dir", dir)
		if t.Session == "" {
			session, err := beginSession(dir, h.Dir())
			cmd.Args = append(cmd.Args, "--session", session)
			return err
		}
		if _, err := Open(t.Session); err != nil {
			return err
		}
		session := filepath.Join(dir, "session.jsonl")
		cmd.Args = append(cmd.Args, "--session", session)
		return settle(t.Session, session, h.Dir())
	}, func(dir string) {
		if data, err := os.ReadFile(filepath.Join(dir, captureFile)); err == nil && json.Unmarshal(data, &seen) != nil {
			seen = nil
		}
	})
	switch {
	case seen == nil && err == nil:
		return nil, errors.New("cannot preview: an extension answered without a request")
	case seen == nil || errors.Is(err, errStopped):
		return nil, err
	case seen.Body == "":
		return nil, fmt.Errorf("cannot capture a request to %s, and nothing was sent: it does not use plain HTTP, or its login must first be renewed in `clawa chat`; `clawa preview` still shows every part", seen.Model.Provider)
	}
	wire.Body, wire.Model = seen.Body, seen.Model
	wire.Notes = append(wire.Notes, seen.caveats(t)...)
	return wire, nil
}

func (c *captured) caveats(t Turn) (notes []string) {
	if c.Compacts {
		notes = append(notes, "The real turn would compact first: Pi would send the older messages to be summarised, and then this request with the summary in their place.")
	}
	if gjson.Get(c.Body, "thread").Exists() {
		notes = append(notes, "This provider keeps a thread. This is all that the model will see, but a chat that is already running sends only the new messages.")
	}
	if c.Blocked {
		notes = append(notes, "An extension, MCP server or transport was refused the network, so the real request may hold more or travel another way.")
	}
	if t.Session == "" && t.Room.Key != trust.TerminalKey && gjson.Get(c.Body, "prompt_cache_key").Exists() {
		notes = append(notes, "This room has no conversation yet, so prompt_cache_key will differ.")
	}
	return notes
}
