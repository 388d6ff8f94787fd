package crew_test

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"clawa/home"
	"clawa/home/crew"
	"clawa/home/discord"
	"clawa/home/discord/discordtest"
	"clawa/home/hometest"
	"clawa/home/pi/pitest"
	"clawa/home/trust"
)

type object = map[string]any

func withScout(t *testing.T, files hometest.Files) *home.Home {
	h := hometest.Reviewed(t, files)
	if _, err := crew.Add(h, "Scout", "Finds SOURCES"); err != nil {
		t.Fatal(err)
	}
	return h.Reload()
}

// chat has one turn of `clawa chat`, and returns its requests.
func chat(t *testing.T, p *pitest.Pi, h *home.Home, as, message string, replies ...pitest.Reply) []pitest.Request {
	t.Helper()
	before := len(p.Requests())
	p.Script(replies...)
	cmd := exec.Command(p.Clawa, "chat", "--as", as, "--", "-p", message)
	cmd.Dir, cmd.Env = h.Root, p.Env
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return p.Requests()[before:]
}

func want(t *testing.T, text string, held bool, pieces ...string) {
	t.Helper()
	for _, piece := range pieces {
		if strings.Contains(text, piece) != held {
			t.Errorf("want %q held: %v, in:\n%.1500s", piece, held, text)
		}
	}
}

func TestTheMainClawaAsksASpecialistAndGetsItsNote(t *testing.T) {
	p, h := pitest.New(t), withScout(t, hometest.Files{"CLAW.md": "MAIN_VOICE\n", "HUMAN.md": "LIKES_TRAINS\n"})
	chat(t, p, h, "scout", "OWNERS_OWN chat")
	requests := chat(t, p, h, "main", "MAINS_OWN chat",
		pitest.Calling("message_clawa", object{"claw": "SCOUT", "message": "FIRST question"}),
		pitest.Calling("message_main_claw", object{"message": "A NOTE"}),
		pitest.Reply{Text: "THE ANSWER"},
	)
	if len(requests) != 4 {
		t.Fatalf("%d requests", len(requests))
	}
	asked := requests[1]
	want(t, asked.Text(), true, "FIRST question", "Finds SOURCES", "LIKES_TRAINS")
	want(t, asked.Text(), false, "MAIN_VOICE", "MAINS_OWN", "OWNERS_OWN")
	if slices.Contains(asked.Tools(), "message_clawa") || slices.Contains(requests[0].Tools(), "message_main_claw") {
		t.Errorf("the specialist has %q, and the main Clawa %q", asked.Tools(), requests[0].Tools())
	}
	want(t, requests[3].Latest(), true, "[Scout] THE ANSWER")

	requests = chat(t, p, h, "main", "again", pitest.Calling("message_clawa", object{"claw": "scout", "message": "more"}))
	want(t, requests[0].Text(), true, "clawa_untrusted_mail", "A NOTE")
	want(t, requests[1].Text(), true, "FIRST question", "THE ANSWER")
	want(t, chat(t, p, h, "scout", "again")[0].Text(), false, "FIRST question")
}

func TestAChatThatCannotAskPostsNothing(t *testing.T) {
	p, server := pitest.New(t), discordtest.New(t)
	h := hometest.Reviewed(t, hometest.Files{discord.EnvPath: server.Env()})
	requests := chat(t, p, h, "main", "tell them", pitest.Calling("discord_send", object{"channel": "30", "message": "hello"}))
	want(t, requests[1].Latest(), true, "needs the owner's yes")
	if posts := server.Posts("30"); len(posts) > 0 {
		t.Errorf("posted %+v", posts)
	}
}

func TestAChatPostsWhatTheOwnerConfirms(t *testing.T) {
	p, server := pitest.New(t), discordtest.New(t)
	h := hometest.Reviewed(t, hometest.Files{discord.EnvPath: server.Env()})
	p.Script(pitest.Calling("discord_send", object{"channel": "30", "message": "first"}), pitest.Calling("discord_send", object{"channel": "30", "message": "second"}))
	cmd := exec.CommandContext(t.Context(), p.Clawa, "chat", "--", "--mode", "rpc")
	cmd.Dir, cmd.Env = h.Root, p.Env
	stdin, _ := cmd.StdinPipe() // they fail only after Start
	stdout, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	fmt.Fprintln(stdin, `{"type": "prompt", "message": "tell them"}`)
	var shown []string
	for events := json.NewDecoder(stdout); ; {
		var line json.RawMessage
		if events.Decode(&line) != nil {
			break
		}
		switch event := gjson.ParseBytes(line); {
		case event.Get("method").Str == "confirm":
			shown = append(shown, event.Get("message").Str)
			fmt.Fprintf(stdin, `{"type": "extension_ui_response", "id": %q, "confirmed": %v}`+"\n", event.Get("id").Str, len(shown) == 2)
		case event.Get("type").Str == "agent_end":
			stdin.Close()
		}
	}
	err := cmd.Wait()
	if posts := server.Posts("30"); err != nil || !slices.Equal(shown, []string{"first", "second"}) || len(posts) != 1 || posts[0].Text != "second" {
		t.Errorf("shown %q, posted %+v: %v", shown, posts, err)
	}
}

func TestOnlyT1ReachesTheCrew(t *testing.T) {
	h := withScout(t, nil)
	for _, r := range []trust.Room{{Key: "chat:group:1", Tier: trust.T2}, trust.Pulse("main", "p", trust.Grants{Tools: []string{"message_clawa"}})} {
		if tools := crew.Tools(h, r); len(tools) > 0 {
			t.Errorf("%s has %s", r.Key, tools[0].Spec().Name)
		}
	}
}
