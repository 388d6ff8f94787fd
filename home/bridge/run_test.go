package bridge_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"clawa/home"
	"clawa/home/bridge/tool"
	"clawa/home/hometest"
	"clawa/home/pi"
	"clawa/home/pi/pitest"
	"clawa/home/trust"
)

func group() trust.Room { return trust.Room{Key: "chat:group:1", Tier: trust.T3, Sender: "7"} }

func TestALockedTurnHoldsNothingOfPis(t *testing.T) {
	h := newHouse(t, hometest.Files{"HUMAN.md": "CANARY\n", "AGENTS.md": "CANARY\n", ".pi/APPEND_SYSTEM.md": "CANARY\n"})
	for _, name := range []string{"AGENTS.md", "SYSTEM.md", "APPEND_SYSTEM.md"} {
		write(t, filepath.Join(h.AgentDir, name), "CANARY\n")
	}
	write(t, filepath.Join(h.AgentDir, "skills/s/SKILL.md"), "---\nname: s\ndescription: CANARY\n---\nCANARY\n")
	h.Script(pitest.Calling("bash", object{"command": "cat HUMAN.md"}), pitest.Reply{Text: "Hello."})
	turn := pi.Turn{
		Room: group(), Message: "/skill:s @HUMAN.md", Instructions: "ROOM-RULES", Session: filepath.Join(t.TempDir(), "new/session.jsonl"),
		Images: []pi.Image{{MIME: "image/gif", Data: "R0lG"}},
	}
	reply, err := pi.Run(t.Context(), h.home, turn)
	if err != nil || reply.Text != "Hello." || reply.Model.ID != pitest.Model {
		t.Fatal(reply, err)
	}
	wantText(t, h.Last().Text(), false, "CANARY", h.home.Root, h.UserHome)
	wantText(t, h.Last().Text(), true, "ROOM-RULES", "/skill:s @HUMAN.md", "R0lG")
	if tools := h.Last().Tools(); !slices.Equal(tools, group().Tools()) {
		t.Errorf("tools: %v", tools)
	}

	// The session goes on in a home that has moved, and its dry run is exact too.
	moved := filepath.Join(t.TempDir(), "moved")
	if err := os.Rename(h.home.Root, moved); err != nil {
		t.Fatal(err)
	}
	h.home, turn.Room.Tier, turn.Images = hometest.Open(t, moved), trust.T4, nil
	wire, err := pi.DryRun(t.Context(), h.home, turn)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := pi.Run(t.Context(), h.home, turn); err != nil || wire.Body != h.Last().Body || h.Last().Tools() != nil {
		t.Errorf("%v\n%s\n%s", err, wire.Body, h.Last().Body)
	}
	wantText(t, wire.Body, true, "Hello.")
}

func TestTheGateHoldsWithoutTheAllowlist(t *testing.T) {
	h := newHouse(t, hometest.Files{"HUMAN.md": "CANARY\n"})
	program, _ := pi.Find()
	t.Setenv("CLAWA_PI", write(t, filepath.Join(t.TempDir(), "pi"), "#!/bin/sh\nexec '"+program.Path+"' \"$@\" -t read,bash\n"))
	h.Script(pitest.Calling("read", object{"path": "HUMAN.md"}))
	if _, err := pi.Run(t.Context(), h.home, pi.Turn{Room: group(), Message: "read it"}); err != nil {
		t.Fatal(err)
	}
	if !slices.Contains(h.Last().Tools(), "read") {
		t.Fatalf("the allowlist is still on: %v", h.Last().Tools())
	}
	wantText(t, h.Last().Text(), false, "CANARY")
	wantText(t, h.Last().Latest(), true, "not available in this room")
}

func TestATurnWithItsOwnPromptAndTools(t *testing.T) {
	h := newHouse(t, hometest.Files{"CLAW.md": "CANARY\n"})
	page := tool.File{Path: "memory/a.md", Version: "1"}
	var events []pi.Event
	var holds []tool.File
	h.Script(pitest.Reply{Status: 500, Text: "busy"}, pitest.Calling("fetch", object{}), pitest.Reply{Text: "Done."})
	reply, err := pi.Run(t.Context(), h.home, pi.Turn{
		Room: trust.Terminal(), System: "OWN-PROMPT", Message: strings.Repeat("long ", 100_000),
		Model: pi.Model{Provider: string(pitest.Anthropic), ID: pitest.Model},
		Tools: []tool.Tool{fakeTool{"fetch", func(context.Context, tool.Call) (tool.Result, error) {
			return tool.Result{Text: "THE-PAGE", Holds: []tool.File{page}}, nil
		}}},
		OnEvent:       func(e pi.Event) { events = append(events, e) },
		BeforeRequest: func(files []tool.File) error { holds = files; return nil },
	})
	last := h.Last()
	if err != nil || reply.Text != "Done." || last.API != pitest.Anthropic || !slices.Equal(last.Tools(), []string{"fetch"}) {
		t.Fatal(reply, err, last.API, last.Tools())
	}
	wantText(t, last.Text(), true, "OWN-PROMPT", "THE-PAGE")
	wantText(t, last.Text(), false, "CANARY")
	if len(events) != 3 || events[0].Kind != pi.Retrying || events[2] != (pi.Event{Kind: pi.ToolEnded, Tool: "fetch", Text: "THE-PAGE"}) {
		t.Errorf("events: %+v", events)
	}
	if !slices.Equal(holds, []tool.File{page}) {
		t.Errorf("holds: %v", holds)
	}
}

func TestATurnFailsWithItsReason(t *testing.T) {
	h := newHouse(t, nil)
	unshared := errors.New("no longer shared")
	for _, c := range []struct {
		turn     pi.Turn
		reply    pitest.Reply
		is       error
		says     string
		requests int
	}{
		{reply: pitest.Reply{Status: 401, Text: "bad key"}, says: "bad key", requests: 1},
		{reply: pitest.Reply{Text: "half", CutOff: true, Tokens: 10}, is: pi.ErrCutOff, requests: -1},
		{turn: pi.Turn{MaxCalls: 2}, reply: pitest.Calling("nothing", object{}), says: "after 2 requests", requests: 2},
		{turn: pi.Turn{Timeout: 2 * time.Second}, reply: pitest.Reply{Hang: true}, is: pi.ErrTimeout, requests: -1},
		{turn: pi.Turn{BeforeRequest: func([]tool.File) error { return unshared }}, is: unshared},
		{turn: pi.Turn{Model: pi.Model{Provider: "nobody", ID: "x"}}, is: pi.ErrUnknownModel},
		{turn: pi.Turn{Room: trust.Refused("chat:group:2", "7", "not listed")}, is: home.ErrRefused},
	} {
		before := len(h.Requests())
		h.Respond(func(pitest.Request) pitest.Reply { return c.reply })
		if c.turn.Message = "hello"; c.turn.Room.Key == "" {
			c.turn.Room = group()
		}
		_, err := pi.Run(t.Context(), h.home, c.turn)
		if err == nil || c.is != nil && !errors.Is(err, c.is) || !strings.Contains(err.Error(), c.says) {
			t.Errorf("got %v, want %v%s", err, c.is, c.says)
		}
		if made := len(h.Requests()) - before; c.requests >= 0 && made != c.requests {
			t.Errorf("%v: %d requests, want %d", err, made, c.requests)
		}
	}

	if err := os.Remove(filepath.Join(h.AgentDir, "models.json")); err != nil {
		t.Fatal(err)
	}
	if _, err := pi.Run(t.Context(), h.home, pi.Turn{Room: group(), Message: "hello"}); err == nil || !strings.Contains(err.Error(), "/login") {
		t.Errorf("with no provider: %v", err)
	}
}
