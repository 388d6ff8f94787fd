package bridge_test

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"clawa/home"
	"clawa/home/bridge"
	"clawa/home/bridge/tool"
	"clawa/home/hometest"
	"clawa/home/pi"
	"clawa/home/pi/pitest"
)

// TestMain lets this binary be a child with a tool and a command of its own.
func TestMain(m *testing.M) {
	if len(os.Args) < 4 || os.Args[1] != "bridge" {
		os.Exit(m.Run())
	}
	h, err := home.Open(home.Options{Dir: os.Args[3]})
	if err == nil {
		err = bridge.Serve(context.Background(), os.Stdin, os.Stdout, bridge.Options{
			Home: h, Orders: pi.ChatOrders(), News: func(_ context.Context, tell func(string, bool)) { tell("good morning", false) },
			Tools: []tool.Tool{fakeTool{"post", func(ctx context.Context, call tool.Call) (tool.Result, error) {
				return tool.Result{Text: fmt.Sprint("confirmed: ", call.Confirm(ctx, "Post this?", "exact\ntext"))}, nil
			}}},
			Commands: []bridge.Command{{Name: "fresh", Run: func(_ context.Context, in bridge.Invocation) (bridge.Outcome, error) {
				session, err := pi.Open(in.SessionFile)
				if err != nil {
					return bridge.Outcome{}, err
				}
				return bridge.Outcome{Text: fmt.Sprint(in.Arguments, " ", in.Model.ID, " ", in.Leaf == session.Leaf()), NewSession: true}, nil
			}}},
		})
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

type fakeTool struct {
	name string
	call func(context.Context, tool.Call) (tool.Result, error)
}

func (f fakeTool) Spec() tool.Spec {
	return tool.Spec{Name: f.name, Description: "For a test.", Parameters: json.RawMessage(`{"type":"object","properties":{}}`)}
}

func (f fakeTool) Call(ctx context.Context, call tool.Call) (tool.Result, error) {
	return f.call(ctx, call)
}

func TestToolsCanAskAndCommandsCanStartAfresh(t *testing.T) {
	h := newHouse(t, hometest.Files{"CLAW.md": "I am Moss.\n"})
	self, _ := os.Executable()
	t.Setenv("CLAWA_BIN", self)
	h.Script(pitest.Calling("post", object{}))
	wantText(t, h.say("with nobody to ask").Latest(), true, "confirmed: false")

	c := h.open()
	for _, yes := range []bool{true, false} {
		h.Script(pitest.Calling("post", object{}))
		c.send(object{"type": "prompt", "message": "post it"})
		question := c.until("method", "confirm")
		if question.Get("message").Str != "exact\ntext" {
			t.Errorf("asked %s", question.Raw)
		}
		c.send(object{"type": "extension_ui_response", "id": question.Get("id").Str, "confirmed": yes})
		c.until("type", "agent_settled")
		wantText(t, h.Last().Latest(), true, fmt.Sprint("confirmed: ", yes))
	}

	h.Script(pitest.Calling("post", object{}))
	c.send(object{"type": "prompt", "message": "post it"})
	c.until("method", "confirm")
	c.do(object{"type": "abort"}) // returns only if the waiting tool is interrupted

	requests := len(h.Requests())
	c.do(object{"type": "prompt", "message": "/fresh please"})
	h.wantRequests(requests, "after a command")
	c.prompt("a new start")
	wantText(t, c.seen.String(), true, "good morning", "please mock true")
	wantText(t, h.Last().Text(), true, "I am Moss.")
	wantText(t, h.Last().Text(), false, "post it")
}

func FuzzServe(f *testing.F) {
	f.Add(`{"id":1,"hook":"start"}{"id":2,"hook":"turn","model":{"input":["image"]}}{"id":3,"hook":"begin"}{"id":4,"hook":"request","text":"[]"}`)
	f.Add(`{"id":1,"hook":"turn"}{"id":2,"hook":"result","name":"read","input":{"path":"CLAW.md"}}{"id":3,"hook":"warm"}{"hook":"end"}`)
	f.Add(`{"id":1,"hook":"tool","name":"x"}{"id":1,"hook":"cancel"}{"id":1,"hook":"confirmed"}{"id":2,"hook":"command"}{"id"`)
	h := hometest.New(f, hometest.Files{"CLAW.md": "I am Moss.\n"})
	f.Fuzz(func(t *testing.T, input string) {
		orders := pi.ChatOrders()
		orders.Dry = true
		var out strings.Builder
		_ = bridge.Serve(t.Context(), strings.NewReader(input), &out, bridge.Options{Home: h, Orders: orders})
		for line := range strings.Lines(out.String()) {
			if !json.Valid([]byte(line)) {
				t.Errorf("answered %q", line)
			}
		}
	})
}

// Pi refreshes a cache only after minutes, so this plays the extension's part.
func TestACacheIsNotRefreshedWithOldText(t *testing.T) {
	h := hometest.New(t, hometest.Files{"CLAW.md": "FIRST-EDITION\n", ".pi/APPEND_SYSTEM.md": "FIRST-EDITION\n"})
	in, ask := io.Pipe()
	answers, out := io.Pipe()
	lines := bufio.NewReader(answers)
	done := make(chan error)
	go func() { done <- bridge.Serve(t.Context(), in, out, bridge.Options{Home: h, Orders: pi.ChatOrders()}) }()
	hook := func(name string) (answer struct {
		Result struct{ Stop bool }
		Error  string
	}) {
		fmt.Fprintf(ask, `{"id":1,"hook":%q}`, name)
		line, err := lines.ReadBytes('\n') // A decoder may leave the newline, and so block the writer.
		if err := errors.Join(err, json.Unmarshal(line, &answer)); err != nil {
			t.Fatal(err)
		}
		return answer
	}
	if hook("request").Error == "" || !hook("warm").Result.Stop {
		t.Error("a request was allowed without a turn")
	}
	hook("turn")
	if answer := hook("warm"); answer.Result.Stop || answer.Error != "" {
		t.Errorf("with nothing changed: %+v", answer)
	}
	for _, file := range []string{"CLAW.md", ".pi/APPEND_SYSTEM.md"} {
		hook("turn")
		hometest.Write(t, h, file, "SECOND-EDITION\n")
		if !hook("warm").Result.Stop {
			t.Errorf("the old %s would be sent again", file)
		}
	}
	ask.Close()
	if err := <-done; err != nil {
		t.Error(err)
	}
}
