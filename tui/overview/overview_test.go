package overview_test

import (
	"image"
	"image/png"
	"strings"
	"syscall"
	"testing"

	"clawa/home/hometest"
	"clawa/home/portrait"
	"clawa/memory/git/gittest"
	"clawa/tui/tuitest"
)

func picture(t *testing.T, side int) string {
	var out strings.Builder
	if err := png.Encode(&out, image.NewGray(image.Rect(0, 0, side, side))); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestFindingsAreOneKeyFromTheirFixOrLine(t *testing.T) {
	h := hometest.New(t, hometest.Files{"CLAW.md": "# Me\n", "CLAWA.png": picture(t, 1500), "memory/index.md": "# Index\n\n[a](nowhere.md)\n"})
	term := tuitest.Start(t, h, 120, 36)
	term.Wait("2 warnings", "image-oversized", "1,500×1,500 px", "not written", "▀")

	term.Press("f")
	term.Wait("1 warning", "link-broken", "3 [a](nowhere.md)")
	if p, _ := portrait.Load(h); p == nil || p.Oversized() {
		t.Errorf("the portrait is %+v", p)
	}
	term.Press("u")
	term.Wait("2 warnings")

	term.Press("down", "e")
	term.Wait("ctrl+s")
	term.Press("ctrl+x", "ctrl+s")
	term.Until("the saved page", func() bool { return hometest.Read(t, h, "memory/index.md") == "# Index\n\n" })
}

func TestItFollowsTheDisk(t *testing.T) {
	h := hometest.New(t, hometest.Files{"CLAW.md": "# Me\n", "memory/index.md": "# Index\n"})
	gittest.Init(t, h.Root)
	gittest.CommitAll(t, h.Root)
	term := tuitest.Start(t, h, 120, 36)
	term.Wait("All is well", "Nothing waits", "No portrait")

	hometest.Write(t, h, "CLAW.md", "# Me\n"+strings.Repeat("A line of twenty ch\n", 400)+"Lost words\n")
	term.Wait("  cut ", "cut here", "Lost words", "+401")
	if err := syscall.Mkfifo(h.Store.Abs("memory/pipe.md"), 0o600); err != nil {
		t.Fatal(err)
	}
	term.Wait("memory/pipe.md", "is a pipe")

	term.Press("tab", "enter")
	term.Wait("accept")
}

func TestASecretIsNeverShownAndCanBeDismissed(t *testing.T) {
	const secret = "Tr0ub4dor&3xyz"
	h := hometest.New(t, hometest.Files{"TOOLS.md": "The router's password is " + secret + "\n"})
	term := tuitest.Start(t, h, 120, 36)
	term.Wait("1 error", "The router's password is")
	if strings.Contains(term.Screen(), secret) {
		t.Error(term.Screen())
	}
	term.Press("d", "y")
	term.Wait("All is well")
}
