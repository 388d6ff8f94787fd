package privacy_test

import (
	"strings"
	"testing"

	"clawa/home/hometest"
	"clawa/home/sent"
	"clawa/memory/scan/scantest"
	"clawa/memory/store"
	"clawa/tui/tuitest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func choose(term *tuitest.Terminal, action string) {
	term.Press("ctrl+k")
	term.Type(action[:len(action)-2])
	term.Wait(action)
	term.Press("enter")
}

func TestSeeingWhoWasSentAFile(t *testing.T) {
	h := hometest.New(t, hometest.Files{"HUMAN.md": "new"})
	term := tuitest.Start(t, h, 80, 24)
	choose(term, "See what providers were sent")
	term.Wait("Nothing yet")
	term.Press("esc")

	for provider, text := range map[string]string{"acme": "old", "zenith": "new"} {
		file := sent.File{Path: "HUMAN.md", Version: store.VersionOf([]byte(text))}
		must(t, sent.Record(h, sent.Call{Provider: provider, Model: "big", Room: "terminal", Files: []sent.File{file}}))
	}
	choose(term, "See what providers were sent")
	term.Wait("acme", "zenith")
	term.Press("enter")
	term.Wait("Who has seen HUMAN.md", "acme", "older", "zenith", "current", "1 call")
}

func TestForgettingATextAsksFirst(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	h := hometest.New(t, hometest.Files{"HUMAN.md": "Likes trains.\n- Rua Nova 7\n", "deploy.sh": "# Rua Nova 7\n"})
	term := tuitest.Start(t, h, 80, 24)
	ask := func(text string) {
		choose(term, "Forget a text everywhere")
		term.Wait("Which text?")
		term.Type(text + "\n")
	}
	ask("never written")
	term.Wait("No copy of that text")

	ask("rua nova 7")
	term.Wait("Will be removed from", "HUMAN.md:2", "Out of clawa's reach", "deploy.sh:1")
	term.Press("enter") // What cannot be undone is not the default.
	term.Gone("Will be removed from")

	ask("rua nova 7")
	term.Wait("HUMAN.md:2")
	term.Press("y")
	term.Wait("Forgotten here", "deploy.sh:1")
	if got := hometest.Read(t, h, "HUMAN.md"); got != "Likes trains.\n" {
		t.Errorf("got %q", got)
	}
}

func TestForgettingTheSecretOfAFinding(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	token := scantest.Fakes(1)[0].Value
	h := hometest.New(t, hometest.Files{"TOOLS.md": "Push with " + token + " daily\n", "memory/index.md": "- " + token + "\n"})
	term := tuitest.Start(t, h, 100, 30)
	term.Wait("holds a secret", "forget it")
	term.Press("f")
	term.Wait("The secret on this line (github-pat)", "TOOLS.md:1", "memory/index.md:1")
	term.Press("y")
	term.Gone("holds a secret")
	term.Wait("Removed from")
	if left := hometest.Read(t, h, "TOOLS.md") + hometest.Read(t, h, "memory/index.md"); strings.Contains(left, token) || !strings.Contains(left, "daily") {
		t.Errorf("got %q", left)
	}
}
