package discord

import (
	"context"
	"strings"
	"testing"
	"time"

	"clawa/home"
	"clawa/home/bridge/tool"
	"clawa/home/discord/discordtest"
	"clawa/home/hometest"
	"clawa/home/room"
	"clawa/home/room/roomlog"
	"clawa/home/trust"
)

// use calls a tool and returns what the model would be shown.
func use(tools []tool.Tool, name, arguments string, confirm func(context.Context, string, string) bool) string {
	for _, t := range tools {
		if t.Spec().Name == name {
			result, err := t.Call(context.Background(), tool.Call{Arguments: []byte(arguments), Confirm: confirm})
			if err != nil {
				return "error: " + err.Error()
			}
			return result.Text
		}
	}
	return "error: no such tool"
}

func (r *rig) check(got, want string) {
	r.Helper()
	if !strings.Contains(got, want) {
		r.Errorf("got %q, want %q", got, want)
	}
}

// talked fills two rooms' archives, and returns the tools of a turn in the team's.
func (r *rig) talked(since time.Time) []tool.Tool {
	var tools []tool.Tool
	r.model = func(_ context.Context, turn room.Turn, _, _ string) (string, error) {
		r.mu.Lock()
		defer r.mu.Unlock()
		tools = turn.Tools(r.home.Settings().Decide(turn.Key, turn.Sender), since)
		return "[c] ok", nil
	}
	r.start()
	r.Say(r.DMWith(owner), owner, "my diagnosis")
	r.WaitPosts(r.DMWith(owner), 1)
	r.Say(team, owner, "Lunch at the CAFÉ?")
	r.Say(team, friend, mention+"hello")
	r.WaitPosts(team, 1)
	r.mu.Lock()
	defer r.mu.Unlock()
	return tools
}

func TestARoomsToolsKeepToTheRoom(t *testing.T) {
	r := newRig(t, "")
	tools := r.talked(time.Time{})
	for _, channel := range []string{public, "dm:1", r.DMWith(owner), "discord:direct:1"} {
		r.check(use(tools, "discord_send", `{"channel": "`+channel+`", "message": "x"}`, nil), "only the current channel")
		r.check(use(tools, "discord_history", `{"channel": "`+channel+`"}`, nil), "only the current channel")
	}
	r.check(use(tools, "discord_send", `{"files": [{"path": ".pi/claw.jsonc"}]}`, nil), "files cannot be sent")
	r.check(use(tools, "discord_send", `{"message": "x", "replyTo": "m99"}`, nil), "no message")
	r.check(use(tools, "discord_history", `{"query": "diagnosis"}`, nil), "No message matches")
	r.check(use(tools, "discord_history", `{"query": "cafe lunch", "speaker": "user1"}`, nil), `"handle":"m1"`)

	r.Fail(discordtest.AnswerLost)
	secret := "ghp_" + strings.Repeat("aB3xK9mQ7", 4)
	for range 2 { // as when a turn runs again after a crash
		r.check(use(tools, "discord_send", `{"message": "key `+secret+`", "replyTo": "m1", "reaction": {"to": "m1", "emoji": "👍"}}`, nil), "Sent")
	}
	posts := r.Posts(team)
	if len(posts) != 2 || strings.Contains(posts[1].Text, secret) || r.Reactions(posts[1].ReplyTo)[0] != "👍" {
		t.Errorf("posts: %+v", posts)
	}
}

func TestHistoryStartsWithTheSession(t *testing.T) {
	r := newRig(t, "")
	r.check(use(r.talked(time.Now().Add(time.Hour)), "discord_history", `{}`, nil), "No message matches")
}

func TestAPulseReachesOnlyItsChannels(t *testing.T) {
	r := newRig(t, "")
	r.talked(time.Time{})
	tools := Tools(r.home, trust.Pulse("main", "p", trust.Grants{Channels: []string{"discord:channel:30", "discord:direct:1"}}), time.Time{})
	r.check(use(tools, "discord_send", `{"channel": "40", "message": "x"}`, nil), "not among")
	r.check(use(tools, "discord_send", `{"channel": "dm:1", "message": "brief"}`, nil), "Sent")
	r.check(use(tools, "discord_history", `{"channel": "dm:1"}`, nil), "cannot read")
	r.check(use(tools, "discord_history", `{"channel": "30"}`, nil), "Lunch")
	r.expect(r.DMWith(owner), "ok", "brief")
}

func TestASpecialistsPulseReadsNoFurtherBackThanTheRoom(t *testing.T) {
	r := newRig(t, "")
	r.talked(time.Time{})
	// The room's last session was at a higher tier than it has now.
	if err := roomlog.Next(r.home, trust.Room{Key: "discord:channel:30", Tier: trust.T2}).Begin(); err != nil {
		t.Fatal(err)
	}
	hometest.Write(t, r.home, home.CrewPath, `{"clawas": {"workers": [{"id": "s", "cwd": "clawas/s"}]}}`)
	specialist, err := r.home.Reload().As("s")
	if err != nil {
		t.Fatal(err)
	}
	time.Sleep(2 * time.Millisecond) // the archive counts in milliseconds
	tools := Tools(specialist, trust.Pulse("s", "p", trust.Grants{Channels: []string{"discord:channel:30"}}), time.Time{})
	r.check(use(tools, "discord_history", `{}`, nil), "No message matches")
}

func TestT1PostsElsewhereOnlyWhatTheOwnerConfirmed(t *testing.T) {
	r := newRig(t, "")
	hometest.Write(t, r.home, "plan.txt", "the plan")
	tools, shown := Tools(r.home, trust.Terminal(), time.Time{}), ""
	answer := func(yes bool) func(context.Context, string, string) bool {
		return func(_ context.Context, question, text string) bool { shown = question + text; return yes }
	}
	const arguments = `{"channel": "30", "message": "Here.", "files": [{"path": "plan.txt"}]}`
	r.check(use(tools, "discord_send", arguments, answer(false)), "not sent")
	r.expect(team)
	r.check(use(tools, "discord_send", arguments, answer(true)), "Sent")
	r.check(shown, "discord:channel:30 (T3)?Here.\n[file] plan.txt")
	r.check(string(r.Posts(team)[0].Files["plan.txt"]), "the plan")
}

func TestTheOwnersDMConfirmsAPostElsewhere(t *testing.T) {
	r := newRig(t, "")
	dm, begin := r.DMWith(owner), make(chan struct{})
	r.model = func(ctx context.Context, turn room.Turn, _, text string) (string, error) {
		text, ok := strings.CutPrefix(text, "post ")
		if !ok {
			return "[c] heard " + text, nil
		}
		select {
		case <-begin:
		case <-ctx.Done():
		}
		tools := turn.Tools(r.home.Settings().Decide(turn.Key, turn.Sender), time.Time{})
		return "[c] " + use(tools, "discord_send", `{"channel": "30", "message": "`+text+`"}`, nil)[:5], nil
	}
	const question = "↑ Post this to discord:channel:30 (T3)? Answer **yes** or **no**."
	r.start()
	r.Say(dm, owner, "post one")
	r.Say(dm, owner, "yes") // before the question, so no answer to it
	close(begin)
	r.WaitPosts(dm, 2)
	r.Say(dm, owner, "yes, but shorter")
	r.WaitPosts(dm, 5)
	r.expect(team)
	r.Say(dm, owner, "post two")
	r.WaitPosts(dm, 7)
	r.Say(dm, owner, "Yes!")
	r.expect(dm, "one", question, "error", "heard yes", "heard yes, but shorter", "two", question, "Sent.")
	r.expect(team, "two")
}

func TestADraftIsTheTurnThatTheBotMakes(t *testing.T) {
	r := newRig(t, "")
	r.start()
	r.Say(team, friend, "chatter")
	r.Say(r.DMWith(owner), owner, "sync")
	r.WaitPosts(r.DMWith(owner), 1)
	draft, ok := Draft(r.home, "discord:channel:30", friend, "@you hello")
	if !ok {
		t.Fatal("no draft")
	}
	r.Say(team, friend, mention+"hello")
	r.WaitPosts(team, 1)
	// Only Discord knows the sender's name.
	r.check(r.sent(), draft.Context(time.Time{})+strings.Replace(draft.Message, `"from":"2"`, `"from":"user2"`, 1))
	r.check(draft.Context(time.Time{}), "chatter")
}
