package jobs_test

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"clawa/home"
	"clawa/home/hometest"
	"clawa/home/pi"
	"clawa/home/pi/pitest"
	"clawa/memory/git/gittest"
	"clawa/memory/store"
	"clawa/tui/tuitest"
)

type object = map[string]any

func palette(term *tuitest.Terminal, title string) {
	term.Press("ctrl+k")
	term.Type(title)
	term.Wait("› " + title)
	term.Press("enter")
}

func conversation(t *testing.T, h *home.Home, texts ...string) {
	pitest.Conversation(t, filepath.Join(pi.SessionDirs(h.Dir())[0], "a.jsonl"), h.Root, texts...)
}

func TestRememberingInChatReachesAnOpenHomeManager(t *testing.T) {
	p := pitest.Use(t)
	filler := strings.Repeat("Stays.\n", 8)
	human := "# Human\nFlies.\n" + filler + "Drinks coffee.\n" + filler + "Lives in Porto.\n"
	h := hometest.New(t, hometest.Files{"HUMAN.md": human})
	gittest.Init(t, h.Root)
	gittest.CommitAll(t, h.Root)
	term := tuitest.Start(t, h, 100, 40)
	term.Press("5")

	p.Script(pitest.Reply{Text: "Noted."}, pitest.Calling("memory_file", object{
		"action": "write", "path": "HUMAN.md", "expected_version": store.VersionOf([]byte(human)),
		"text": strings.NewReplacer("Flies", "Takes trains", "coffee", "tea", "Porto", "Lisbon").Replace(human),
	}))
	if out, err := exec.Command(p.Clawa, "chat", "--home", h.Root, "--", "-p", "I moved", "/memory remember").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	term.Wait("“I moved”", "Takes trains.", "+3 −3")
	if hometest.Read(t, h, "HUMAN.md") != human {
		t.Fatal("the file changed before anything was accepted")
	}

	term.Look()
	term.Press("]", "a")
	accepted := strings.Replace(human, "coffee", "tea", 1)
	term.Until("the hunk is written", func() bool { return hometest.Read(t, h, "HUMAN.md") == accepted })
	term.Wait("+2 −2")
	term.Press("c")
	term.Wait("Commit 1 file")
	term.Press("enter")
	term.Wait("Committed 1 file")
	if got := gittest.Run(t, h.Root, "show", "HEAD:HUMAN.md"); strings.TrimSpace(got) != strings.TrimSpace(accepted) {
		t.Errorf("git holds %q", got)
	}

	term.Press("u")
	term.Until("the bytes are back", func() bool { return hometest.Read(t, h, "HUMAN.md") == human })
	term.Wait("+3 −3")
}

func TestAPastConversationIsRememberedWithLiveProgress(t *testing.T) {
	p := pitest.Use(t)
	h := hometest.New(t, hometest.Files{"HUMAN.md": "# Human\n"})
	conversation(t, h, "Lisbon trip", "Enjoy it.")
	p.Script(pitest.Reply{Status: 401, Text: "bad key"}, pitest.Calling("memory_file", object{"action": "append", "path": "HUMAN.md", "text": "Likes Lisbon.\n"}))
	seen := make(chan struct{})
	p.Respond(func(pitest.Request) pitest.Reply {
		select {
		case <-seen:
		case <-t.Context().Done():
		}
		return pitest.Reply{Text: "Noted the city."}
	})

	term := tuitest.Start(t, h, 80, 24)
	palette(term, "Remember a conversation")
	term.Wait("Remember which conversation?", "Lisbon trip")
	term.Press("enter")
	term.Wait("openai-completions/mock", "Remember it")
	term.Press("y")
	term.Wait("401: bad key", "r retry")
	term.Press("r")
	term.Wait("drafting HUMAN.md", "attempt 2")
	close(seen)
	term.Wait("a proposal for 1 file is waiting", "Noted the city.")
	for size := 8; size > 0; size-- {
		term.Resize(size*size, size)
	}
	term.Resize(80, 24)
	term.Press("enter")
	term.Wait("Likes Lisbon.")
}

func TestWithNothingToRememberOrNoPi(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	t.Setenv("CLAWA_PI", "nowhere")
	h := hometest.New(t, nil)
	term := tuitest.Start(t, h, 80, 24)
	palette(term, "See what is being remembered")
	term.Wait("Nothing has been remembered yet")
	term.Press("n")
	term.Wait("no conversation to remember yet")

	conversation(t, h, "Lisbon \x1b[31mtrip", "Enjoy it.")
	palette(term, "Remember a conversation")
	term.Wait("[31mtrip")
	term.Press("enter")
	term.Wait("Remember it")
	term.Press("y")
	term.Wait("npm install -g")
}

func TestAFailedJobCanBeDropped(t *testing.T) {
	p := pitest.Use(t)
	h := hometest.New(t, nil)
	conversation(t, h, "Lisbon trip", "Enjoy it.")
	if out, err := exec.Command(p.Clawa, "remember", "--home", h.Root, "--model", "nobody/x").CombinedOutput(); err == nil {
		t.Fatalf("%s", out)
	}
	term := tuitest.Start(t, h, 80, 24)
	palette(term, "See what is being remembered")
	term.Wait("nobody/x is not one that Pi knows", "d drop")
	term.Press("d")
	term.Wait("Nothing has been remembered yet")
}

func TestAFailedJobIsDroppedFromItsRowInReview(t *testing.T) {
	p := pitest.Use(t)
	h := hometest.New(t, nil)
	conversation(t, h, "Lisbon trip", "Enjoy it.")
	if out, err := exec.Command(p.Clawa, "remember", "--home", h.Root, "--model", "nobody/x").CombinedOutput(); err == nil {
		t.Fatalf("%s", out)
	}
	term := tuitest.Start(t, h, 80, 24)
	term.Press("5")
	term.Wait("r retry  d drop  t conversation")
	term.Press("d")
	term.Wait("Nothing waits for review")
}
