package preview

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"clawa/home"
	"clawa/home/discord"
	"clawa/home/hometest"
	"clawa/home/pi/pitest"
	"clawa/home/trust"
	"clawa/memory/scan/scantest"
	"clawa/memory/store"
)

const voice = "# Voice\n<!-- share: T4 -->\nSpeaks SHARED-VOICE.\n\n# Private\nKeeps PRIVATE-HABIT.\n"

// A house is a home with the real Pi and this checkout's clawa.
type house struct {
	testing.TB
	*pitest.Pi
	home *home.Home
}

func newHouse(t testing.TB) *house {
	h := &house{t, pitest.Use(t), hometest.New(t, hometest.Files{"HUMAN.md": "Likes trains.\n"})}
	h.must(h.home.Save("write", store.Change{Path: "CLAW.md", Data: []byte(voice)}))
	h.must(h.home.SetRoom(trust.Entry{Key: "chat:group:7", Tier: trust.T3}))
	h.must(h.home.SetRoom(trust.Entry{Key: "chat:channel:9", Tier: trust.T4}))
	h.must(h.home.SetRoom(trust.Entry{Key: "chat:direct:1", Tier: trust.T1, Owner: "ann"}))
	return h
}

func (h *house) must(err error) {
	h.Helper()
	if err != nil {
		h.Fatal(err)
	}
}

func (h *house) clawa(stdin string, args ...string) (stdout, stderr string) {
	h.Helper()
	var out, complaints strings.Builder
	cmd := exec.Command(h.Clawa, args...)
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = h.home.Root, strings.NewReader(stdin), &out, &complaints
	if err := cmd.Run(); err != nil {
		h.Fatalf("clawa %s: %v\n%s", args, err, &complaints)
	}
	return out.String(), complaints.String()
}

// wire runs preview --wire, and checks that it sent and wrote nothing.
func (h *house) wire(args ...string) (body, notes string) {
	h.Helper()
	before, requests := h.files(), len(h.Requests())
	body, notes = h.clawa("", append([]string{"preview", "--wire"}, args...)...)
	if after := h.files(); !maps.Equal(before, after) || len(h.Requests()) != requests {
		h.Errorf("the dry run sent or wrote something:\n%v\n%v", before, after)
	}
	return body, notes
}

func (h *house) files() map[string]store.Version {
	files := map[string]store.Version{}
	h.must(filepath.WalkDir(h.home.Root, func(name string, entry fs.DirEntry, err error) error {
		// Readers of SQLite mark their place in its shared memory.
		if err == nil && !strings.HasSuffix(name, "-shm") {
			data, _ := os.ReadFile(name)
			files[name] = store.VersionOf(data)
		}
		return err
	}))
	return files
}

func (h *house) wantSent(body string) {
	h.Helper()
	if sent := h.Last().Body; body != sent {
		h.Errorf("the preview was\n%s\nbut the provider got\n%s", body, sent)
	}
}

func TestARoomsDryRunIsWhatAskThenSends(t *testing.T) {
	h := newHouse(t)
	for key, private := range map[string]bool{"chat:group:7": false, "chat:channel:9": false, "chat:direct:1": true} {
		for _, message := range []string{"/memory remember", "And @HUMAN.md?"} {
			body, _ := h.wire("--room", key, "--sender", "ann", "--message", message)
			call, err := Call(h.home, Target{Key: key, Sender: "ann"}, Options{})
			h.must(err)
			h.clawa(message, "ask", "--room", key, "--sender", "ann")
			h.wantSent(body)
			sent := h.Last().Text()
			if !strings.Contains(sent, "SHARED-VOICE") || strings.Contains(sent, "PRIVATE-HABIT") != private {
				t.Errorf("%s was sent:\n%s", key, sent)
			}
			for _, part := range call.Parts {
				if part.Status.InCall() && !strings.Contains(sent, part.Text) {
					t.Errorf("%s was not sent %s: %q", key, part.Title, part.Text)
				}
			}
		}
	}
}

func TestAConversationsSecretIsHiddenUntilRevealed(t *testing.T) {
	h, secret := newHouse(t), scantest.Fakes(1)[0].Value
	h.clawa("", "chat", "--", "-p", "Keep this:\n"+secret)
	shown, notes := h.wire("--message", "Got it?")
	exact, _ := h.wire("--message", "Got it?", "--reveal")
	h.clawa("", "chat", "--", "-p", "Got it?")
	h.wantSent(exact)
	if shown == exact || shown != strings.ReplaceAll(exact, secret, bullets) || !strings.Contains(notes, "would send 1 secret") {
		t.Errorf("%s\n%s", notes, shown)
	}
}

func (h *house) changes(target Target, message string) (Reading, Changes) {
	h.Helper()
	request, err := Exact(h.Context(), h.home, target, message)
	h.must(err)
	reading := request.Read()
	changes, err := request.Changes(reading)
	h.must(err)
	return reading, changes
}

func TestWhatChangedSinceTheLastCall(t *testing.T) {
	for _, api := range pitest.APIs() {
		t.Run(string(api), func(t *testing.T) {
			h := newHouse(t)
			h.Speak(t, api)
			h.Script(pitest.Calling("read", map[string]string{"path": "CLAW.md"}), pitest.Reply{Text: "LAST-REPLY"})
			h.clawa("", "chat", "--", "-p", "FIRST-MESSAGE")
			hometest.Write(t, h.home, "HUMAN.md", "Likes boats.\n")

			reading, changes := h.changes(Target{}, "DRAFT")
			if len(changes.Prompt) != 1 || fmt.Sprint(changes.Prompt[0].Old, changes.Prompt[0].New) != "[Likes trains.\n] [Likes boats.\n]" || len(changes.Notes) > 0 {
				t.Errorf("%+v", changes)
			}
			if m := changes.Messages; len(m) != 2 || !strings.HasPrefix(m[0].Text, "LAST-REPLY") || m[1].Title != "user" || m[1].Text != "DRAFT" {
				t.Errorf("new messages: %+v", m)
			}
			messages := fmt.Sprint(reading.Messages)
			if !strings.Contains(reading.Settings, "model: mock") || reading.Messages[0].Text != "FIRST-MESSAGE" ||
				!strings.Contains(messages, "CLAW.md") || !strings.Contains(messages, voice) ||
				!slices.ContainsFunc(reading.Tools, func(b Block) bool { return b.Title == "read" && strings.Contains(b.Text, `"path"`) }) {
				t.Errorf("%+v", reading)
			}
		})
	}
}

func TestWhatChangedInARoom(t *testing.T) {
	h, group := newHouse(t), Target{Key: "chat:group:7", Sender: "ann"}
	if _, changes := h.changes(group, "DRAFT"); !changes.First {
		t.Errorf("before any call: %+v", changes)
	}
	h.clawa("hello", "ask", "--room", group.Key, "--sender", group.Sender)
	if _, changes := h.changes(group, "DRAFT"); len(changes.Messages) != 2 || len(changes.Prompt) > 0 || len(changes.Notes) != 1 {
		t.Errorf("%+v", changes)
	}
}

func TestAPulsesDryRunIsWhatItThenSends(t *testing.T) {
	h, key := newHouse(t), "pulse:main:tide"
	h.must(h.home.Save("write", store.Change{Path: "pulses/tide/PULSE.md", Data: []byte("---\ntitle: Tide\nschedule: manual\nread: HUMAN.md\n---\nCheck the TIDE-TABLE.\n")}))
	call, err := Call(h.home, Target{Key: key}, Options{})
	h.must(err)
	body, _ := h.wire("--room", key)
	h.clawa("", "pulse", "run", "tide")

	// The minute may have turned, and the fence is named after the text.
	clock := regexp.MustCompile(`\w+ \d+ \w+ \d{4}, \d\d:\d\d|text-\w{24}`)
	timeless := func(text string) string { return clock.ReplaceAllString(text, "") }
	if sent := h.Last().Body; timeless(body) != timeless(sent) || !strings.Contains(sent, "Likes trains") {
		t.Errorf("the preview was\n%s\nbut the provider got\n%s", body, sent)
	}
	var titles []string
	for _, part := range call.Parts {
		if part.Status.InCall() && strings.Contains(timeless(h.Last().Text()), timeless(part.Text)) {
			titles = append(titles, part.Title)
		}
	}
	if got := strings.Join(titles, " "); got != "Identity CLAW.md HUMAN.md Task" {
		t.Errorf("the parts that were sent: %s", got)
	}
}

func TestADiscordRoomIsShownAsTheBotCallsIt(t *testing.T) {
	h, channel := newHouse(t), Target{Key: "discord:channel:30", Sender: "1"}
	h.must(h.home.SetRoom(trust.Entry{Key: channel.Key, Tier: trust.T3}))
	hometest.Write(t, h.home, discord.EnvPath, "DISCORD_BOT_TOKEN=made-up\n")
	call, err := Call(h.home, channel, Options{})
	h.must(err)
	reading, _ := h.changes(channel, "DRAFT")
	if identity := call.Parts[0].Text; !strings.Contains(identity, "[c]") || !strings.Contains(reading.System, identity) ||
		!call.Room.Has("discord_history") || !strings.Contains(fmt.Sprint(reading.Tools), "discord_history") {
		t.Errorf("%+v\n%+v", call, reading)
	}
}
