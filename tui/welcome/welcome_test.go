package welcome_test

import (
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"clawa/home/hometest"
	"clawa/home/portrait"
	"clawa/tui/tuitest"
	"clawa/tui/welcome"
)

// arrive starts the walkthrough for a user who has nothing, not even Pi.
func arrive(t *testing.T) (term *tuitest.Terminal, m *welcome.Model, user string) {
	user, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("HOME", user)
	t.Setenv("CLAWA_PI", filepath.Join(user, "no-pi"))
	m = welcome.New(filepath.Join(user, "clawa-home"))
	return tuitest.Run(t, m, 100, 30), m, user
}

func write(t *testing.T, name, text string) {
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestFromNothingToAHome(t *testing.T) {
	term, m, user := arrive(t)
	var picture strings.Builder
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 2000, 1000))); err != nil {
		t.Fatal(err)
	}
	face := filepath.Join(t.TempDir(), "my face.jpg")
	write(t, face, picture.String())

	term.Click("Create a home")
	term.Type("den\nMos")
	term.Wait("2 of 9", "CLAW.md", "My name: Mos")
	term.Type("\n")
	term.Wait("How should it sound?")
	term.Press("esc", "s", "enter", "down", "enter")
	term.Type("my password is Tr0ub4dor&3xyz\n")
	term.Wait("that looks private")
	term.Press("ctrl+u")
	term.Type("Noor\n")
	term.Press("tab", "enter", "enter")
	term.Type("nowhere.png\n")
	term.Wait("there is nothing at")
	term.Press("ctrl+u")
	term.Paste("'" + face + "'")
	term.Press("enter")
	term.Wait("CLAWA.png · 1,024×512 px")
	term.Press("enter", "down", "enter")
	term.Wait("Ready?", "~/den")
	if entries, _ := os.ReadDir(user); len(entries) > 0 {
		t.Fatalf("written before the confirmation: %v", entries)
	}

	term.Press("enter")
	term.Wait("Stored locally does not mean never sent", "The first call", "HUMAN.md")
	term.Press("enter")
	term.Wait("npm install -g @earendil-works/pi-coding-agent")
	term.Press("down", "enter")
	term.Ended()

	if got, want := m.Outcome(), (welcome.Outcome{Home: filepath.Join(user, "den"), Tour: true}); got != want {
		t.Fatalf("got %+v", got)
	}
	h := hometest.Open(t, m.Outcome().Home)
	all := hometest.Read(t, h, "CLAW.md") + hometest.Read(t, h, "HUMAN.md") + hometest.Read(t, h, "AGENTS.md")
	for _, want := range []string{"My name: Moss\n", "a little wry", "call them: Noor\n", "bring up: not known yet", "Getting acquainted"} {
		if !strings.Contains(all, want) {
			t.Errorf("the documents lack %q", want)
		}
	}
	if p, findings := portrait.Load(h); p == nil || len(findings) > 0 {
		t.Errorf("the portrait: %v", findings)
	}
}

func TestImportShowsTheMappingFirst(t *testing.T) {
	term, m, user := arrive(t)
	old := t.TempDir()
	write(t, filepath.Join(old, "SOUL.md"), "Be brief.\n")
	write(t, filepath.Join(old, ".env"), "KEY=1\n")

	term.Press("down", "enter")
	term.Type(user + "\n")
	term.Wait("IDENTITY.md")
	term.Press("ctrl+u")
	term.Type(old + "\n")
	term.Wait("SOUL.md → CLAW.md", "Left behind", ".env")
	term.Type("~\n")
	term.Wait("needs a folder of its own")
	term.Press("backspace", "enter", "enter")
	term.Wait("The first call")
	term.Press("q")
	term.Ended()
	if got := hometest.Read(t, hometest.Open(t, m.Outcome().Home), "CLAW.md"); got != "Be brief.\n" {
		t.Errorf("CLAW.md is %q", got)
	}
}

func TestEveryStepSurvivesAnySize(t *testing.T) {
	term, m, _ := arrive(t)
	for _, next := range []string{"1 of 9", "2 of 9", "3 of 9", "4 of 9", "5 of 9", "6 of 9", "7 of 9", "8 of 9", "9 of 9", "Ready?"} {
		term.Press("enter")
		for _, size := range [][2]int{{1, 1}, {5, 3}, {60, 20}, {200, 2}, {100, 30}} {
			term.Resize(size[0], size[1])
		}
		term.Wait(next)
	}
	term.Press("ctrl+c")
	term.Ended()
	if m.Outcome() != (welcome.Outcome{}) {
		t.Errorf("leaving chose %+v", m.Outcome())
	}
}
