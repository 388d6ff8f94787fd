package discord

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"clawa/home"
	"clawa/home/discord/discordtest"
	"clawa/home/hometest"
	"clawa/home/room"
	"clawa/home/room/roomlog"
	"clawa/home/trust"
	"clawa/memory/store"
)

const (
	owner, friend, stranger        = "1", "2", "3"
	team, public, huddle, unlisted = "30", "40", "50", "60"
	mention                        = "<@" + discordtest.BotID + "> "
)

// A rig is a bot on a fake Discord, with a function in place of the model.
type rig struct {
	*testing.T
	*discordtest.Server
	home *home.Home
	stop func()

	mu    sync.Mutex
	turns []string // each turn's context and message
	model func(ctx context.Context, turn room.Turn, handle, text string) (string, error)
}

func newRig(t *testing.T, env string) *rig {
	t.Parallel()
	r := &rig{T: t, Server: discordtest.New(t)}
	r.home = hometest.New(t, hometest.Files{EnvPath: r.Env() + env})
	r.SetKind(huddle, discordtest.GroupDM)
	err := r.home.Save("admit", store.Change{Path: home.ConfigPath, Data: []byte(`{"trust": {
		"discord:dm:1": {"tier": "T1", "owner": "1"}, "discord:channel:30": {"tier": "T3"},
		"discord:channel:40": {"tier": "T4"}, "discord:group:50": {"tier": "T2"}}}`)})
	if err = errors.Join(err, FollowList(r.home, true)); err != nil || len(Rooms(r.home)) != 4 {
		t.Fatal(err, r.home.Settings().Findings)
	}
	r.model = func(_ context.Context, _ room.Turn, handle, text string) (string, error) {
		return "private\n[" + handle + "] re: " + text, nil
	}
	return r
}

func (r *rig) ask(ctx context.Context, h *home.Home, turn room.Turn) (room.Reply, error) {
	var m struct{ Handle, Text string }
	if err := json.Unmarshal([]byte(turn.Message), &m); err != nil {
		r.Error(err)
	}
	r.mu.Lock()
	r.turns = append(r.turns, turn.Context(time.Time{})+turn.Message)
	r.mu.Unlock()
	text, err := r.model(ctx, turn, m.Handle, m.Text)
	return room.Reply{Text: text, Room: h.Settings().Decide(turn.Key, turn.Sender)}, err
}

func (r *rig) bot() *Bot {
	config, err := ReadConfig(r.home)
	if err != nil {
		r.Fatal(err)
	}
	return &Bot{Home: r.home, Config: config, Log: slog.New(slog.DiscardHandler), Ask: r.ask, Report: func(State, string) {}, pause: time.Millisecond}
}

// start returns once the bot has caught up.
func (r *rig) start() {
	ctx, cancel := context.WithCancel(context.Background())
	ready, connected := context.WithCancel(ctx)
	b := r.bot()
	b.Report = func(State, string) { connected() }
	var running sync.WaitGroup
	running.Go(func() {
		defer connected()
		if err := b.Run(ctx); err != nil {
			r.Error(err)
		}
	})
	r.stop = func() { cancel(); running.Wait() }
	r.Cleanup(r.stop)
	<-ready.Done()
}

func (r *rig) sent() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return strings.Join(r.turns, "")
}

// expect waits for a channel's posts to be exactly these.
func (r *rig) expect(channel string, want ...string) {
	r.Helper()
	var got []string
	for _, m := range r.WaitPosts(channel, len(want)) {
		got = append(got, m.Text)
	}
	if !slices.Equal(got, want) {
		r.Fatalf("channel %s: got %q, want %q", channel, got, want)
	}
}

func TestIntake(t *testing.T) {
	r := newRig(t, "ALLOWED_USER_IDS=1,2,3\nEXCLUDED_CHANNEL_IDS=40\nTRIGGER_ALIASES=Old Moss")
	r.start()
	r.Say(r.DMWith(stranger), stranger, "canary in a stranger's DM")
	r.Say(unlisted, owner, mention+"canary in an unlisted channel")
	r.Say(public, owner, mention+"canary in an excluded channel")
	blocked := r.Say(team, "4", mention+"canary from a blocked user")
	r.Send(discordtest.Message{Channel: team, Author: friend, Bot: true, Text: mention + "canary from a bot"})
	r.Say(team, friend, "the old mosses are chatter")
	r.Send(discordtest.Message{Channel: team, Author: friend, Text: mention + "one\u202e", ReplyTo: blocked})
	r.Say(team, friend, "two, OLD moss!")
	r.expect(team, "re: @you one", "re: two, OLD moss!")
	r.Send(discordtest.Message{Channel: team, Author: friend, Text: "three", ReplyTo: r.Posts(team)[0].ID})
	r.expect(team, "re: @you one", "re: two, OLD moss!", "re: three")
	r.Say(huddle, owner, mention+"four")
	r.expect(huddle, "re: @you four")
	r.Say(r.DMWith(owner), owner, "five")
	r.expect(r.DMWith(owner), "re: five")
	r.stop()

	if sent := r.sent(); strings.Contains(sent, "canary") || strings.Count(sent, "chatter") != 1 {
		t.Errorf("the model was sent:\n%s", sent)
	}
	if strings.Contains(hometest.Read(t, r.home, home.StatePath), "canary") {
		t.Error("refused text was stored")
	}
	if knocks, err := roomlog.Knocks(r.home, nil); err != nil || len(knocks) != 2 {
		t.Errorf("knocks: %+v, %v", knocks, err)
	}
}

func TestAGroupDMIsNeverTheOwnersDM(t *testing.T) {
	r := newRig(t, "CHANNEL_POLICY=all")
	r.model = func(_ context.Context, turn room.Turn, _, _ string) (string, error) { return "[c] " + turn.Key, nil }
	r.start()
	r.Say(huddle, owner, "hello")
	r.expect(huddle, "discord:group:50")
}

func TestOutput(t *testing.T) {
	r := newRig(t, "CHANNEL_POLICY=all")
	long := strings.Repeat("word ", 500)
	r.model = func(_ context.Context, _ room.Turn, _, text string) (string, error) {
		if !strings.Contains(text, "speak") {
			return "They said:\n" + text, nil
		}
		return "[m3] a handle of another room\n[m1] " + long + "\n[c] @everyone <@&5>\n[end]\nprivate", nil
	}
	r.start()
	for range 3 {
		r.Say(public, friend, "[c] echo")
	}
	first := r.Say(team, friend, "speak")
	posts := r.WaitPosts(team, 3)
	if posts[0].ReplyTo != first || posts[1].ReplyTo != "" || posts[0].Text+" "+posts[1].Text+" " != long {
		t.Errorf("the long reply: %+v", posts[:2])
	}
	if posts[2].Text != "@everyone <@&5>" || posts[2].PingsAll {
		t.Errorf("the channel block: %+v", posts[2])
	}
	r.Say(public, friend, "speak")
	if got := r.WaitPosts(public, 1)[0].Text; got != "a handle of another room" {
		t.Errorf("an echoed marker was posted: %q", got)
	}
}

func TestNothingIsLostOrRepeated(t *testing.T) {
	r := newRig(t, "")
	dm, inTurn := r.DMWith(owner), make(chan struct{})
	r.start()
	r.Fail(discordtest.RateLimited, discordtest.AnswerLost)
	r.Repeat(r.Say(dm, owner, "same"))
	r.Say(dm, owner, "same")
	r.expect(dm, "re: same", "re: same")

	r.Drop()
	r.Say(dm, owner, "during a drop")
	r.WaitPosts(dm, 3)
	r.stop()

	answer := r.model
	r.model = func(ctx context.Context, _ room.Turn, _, _ string) (string, error) {
		close(inTurn)
		<-ctx.Done()
		return "", ctx.Err()
	}
	r.start()
	r.Say(dm, owner, "cut short")
	<-inTurn
	r.stop()
	r.Say(dm, owner, "while stopped")
	r.model = answer
	r.start()
	r.expect(dm, "re: same", "re: same", "re: during a drop", "re: cut short", "re: while stopped")
}

func TestCatchingUpPagesThroughALongBacklog(t *testing.T) {
	r := newRig(t, "RECENT_CONTEXT_MESSAGES=2\nALLOWED_USER_IDS=2")
	r.Say(team, friend, mention+"first")
	for range 210 {
		r.Send(discordtest.Message{Channel: team, Author: "4", Bot: true, Text: "noise"})
	}
	for i := range 3 {
		r.Say(team, friend, fmt.Sprint("chatter ", i))
	}
	r.Say(team, friend, mention+"last")
	r.start()
	r.expect(team, "re: @you first", "re: @you last")
	if sent := r.sent(); strings.Contains(sent, "chatter 0") || !strings.Contains(sent, "chatter 1") {
		t.Errorf("recent context:\n%s", sent)
	}
}

func TestWaitingMessagesFollowEditsAndTheQueueIsBounded(t *testing.T) {
	r := newRig(t, "MAX_QUEUE=3")
	dm, release, answer := r.DMWith(owner), make(chan struct{}), r.model
	r.model = func(ctx context.Context, turn room.Turn, handle, text string) (string, error) {
		<-release
		return answer(ctx, turn, handle, text)
	}
	r.start()
	r.Say(dm, owner, "one")
	r.Edit(r.Say(dm, owner, "regretted"), "")
	r.Edit(r.Say(dm, owner, "tow"), "two")
	r.Say(dm, owner, "three")
	extra := r.Say(dm, owner, "one too many")
	r.Wait("a warning", func() bool { return len(r.Reactions(extra)) == 1 })
	close(release)
	r.expect(dm, "re: one", "re: two", "re: three")
}

func TestAFailureDoesNotBlockTheRoom(t *testing.T) {
	r := newRig(t, "")
	dm, answer, tries := r.DMWith(owner), r.model, map[string]int{}
	r.model = func(ctx context.Context, turn room.Turn, handle, text string) (string, error) {
		switch tries[text]++; {
		case text == "broken", text == "flaky" && tries[text] == 1:
			return "", errors.New("the provider failed")
		case text == "limited" && tries[text] < 5:
			return "", &room.LimitError{Wait: time.Millisecond}
		}
		return answer(ctx, turn, handle, text)
	}
	r.start()
	r.Fail(discordtest.Forbidden)
	r.Say(dm, owner, "forbidden")
	broken := r.Say(dm, owner, "broken")
	r.Say(dm, owner, "flaky")
	r.Say(dm, owner, "limited")
	r.expect(dm, "re: flaky", "re: limited")
	if got := r.Reactions(broken); len(got) != 1 {
		t.Errorf("reactions: %q", got)
	}
}

func TestAnAnswerIsDroppedIfItsRoomLosesTrust(t *testing.T) {
	r := newRig(t, "")
	b, m := r.bot(), message{id: "7", room: "discord:channel:40", channel: public, authorID: friend}
	db, _ := r.home.State()
	b.client, b.archive = newClient(b.Config), archive{db}
	if err := b.archive.settle(m, trust.T3, posts(m.id, m.room, m.channel, "", "for T3")); err != nil {
		t.Fatal(err)
	}
	if more, err := b.postNext(t.Context(), m.room); !more || err != nil || len(r.Posts(public)) > 0 {
		t.Errorf("got %v, %v, %v", more, err, r.Posts(public))
	}
}

func TestAttachments(t *testing.T) {
	r := newRig(t, "CHANNEL_POLICY=all")
	r.model = func(_ context.Context, turn room.Turn, _, _ string) (string, error) {
		var sizes []int
		for _, i := range turn.Images {
			config, _ := png.DecodeConfig(base64.NewDecoder(base64.StdEncoding, strings.NewReader(i.Data)))
			sizes = append(sizes, config.Width)
		}
		return fmt.Sprint("[c] images ", sizes), nil
	}
	var wide bytes.Buffer
	if err := png.Encode(&wide, image.NewGray(image.Rect(0, 0, 3000, 10))); err != nil {
		t.Fatal(err)
	}
	files := map[string][]byte{
		"a.json": []byte(`"small text"`), "b.json": bytes.Repeat([]byte("x"), 40<<10),
		"c.png": wide.Bytes(), "d.png": []byte("no image"), "e.wasm": []byte("program"),
	}
	r.start()
	r.Send(discordtest.Message{Channel: public, Author: friend, Files: files})
	r.expect(public, "images []")
	if strings.Contains(r.sent(), "small text") {
		t.Error("a file was opened at T4")
	}
	r.Send(discordtest.Message{Channel: team, Author: friend, Files: files})
	r.expect(team, "images [1024]")
	for _, want := range []string{"small text", `"b.json","note":"not opened: it is over`, `"d.png","note":"not opened`, "only text and images"} {
		if !strings.Contains(r.sent(), want) {
			t.Errorf("missing %s in:\n%s", want, r.sent())
		}
	}
}

func TestABadTokenStopsTheBot(t *testing.T) {
	b := newRig(t, "DISCORD_BOT_TOKEN=wrong").bot()
	if err := b.Run(t.Context()); err == nil || !strings.Contains(err.Error(), "refused the token") {
		t.Errorf("got %v", err)
	}
}

func TestTheArchiveDropsOldMessagesButNoneThatWaits(t *testing.T) {
	db, err := newRig(t, "").home.State()
	if err != nil {
		t.Fatal(err)
	}
	_, err = db.Exec(`INSERT INTO discord_messages (id, room, handle, channel, author_id, author, text, reply_to, extras, status, at)
		SELECT column1, column2, column3, '', '', '', '', '', 0, column4, 0 FROM (VALUES
		('waits', 'a', 1, 'waiting'), ('old', 'a', 2, 'done'), ('stays', 'a', 3, 'done'), ('last', 'a', ?, 'done'), ('other', 'b', 1, 'done'))`, kept+1)
	if err = errors.Join(err, db.Update(message{id: "new", room: "a", status: done}.insert)); err != nil {
		t.Fatal(err)
	}
	if ids, err := (archive{db}).strings(`SELECT id FROM discord_messages ORDER BY room, handle`); fmt.Sprint(ids) != "[waits stays last new other]" {
		t.Errorf("got %v, %v", ids, err)
	}
}
