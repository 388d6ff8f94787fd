package tui_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"clawa/home"
	"clawa/home/hometest"
	"clawa/memory/git/gittest"
	"clawa/tui/tuitest"
)

func editClaw(term *tuitest.Terminal) {
	term.Press("ctrl+k")
	term.Type("CLAW.md\n")
	term.Wait("First line")
	term.Press("e")
	term.Wait("ctrl+s")
}

func TestADamagedDatabaseStopsNoReadingAndIsNotReplaced(t *testing.T) {
	damaged := strings.Repeat("not a database ", 500)
	h := hometest.New(t, hometest.Files{"CLAW.md": "First line\n", home.StatePath: damaged})
	term := tuitest.Start(t, h, 120, 36)
	term.Wait("state-invalid", "backup")
	editClaw(term)
	term.Type("Typed")
	term.Press("ctrl+s")
	term.Wait("state.sqlite", "TypedFirst line")
	if hometest.Read(t, h, home.StatePath) != damaged {
		t.Error("the database was changed")
	}
}

func TestADeletedHomeIsReportedAndNotRemade(t *testing.T) {
	h := hometest.New(t, hometest.Files{"CLAW.md": "First line\n"})
	term := tuitest.Start(t, h, 120, 36)
	term.Wait("Nothing waits", "All is well")
	editClaw(term)
	term.Type("Typed")
	term.Wait("TypedFirst line")
	if err := os.Rename(h.Root, t.TempDir()+"/moved"); err != nil {
		t.Fatal(err)
	}
	term.Wait("was moved or deleted")
	term.Press("ctrl+s")
	term.Gone("was moved or deleted")
	term.Wait("Typed")
	if _, err := os.Stat(h.Root); err == nil {
		t.Error("the home came back, in part")
	}
}

func TestACheckoutOfThousandsOfFilesIsFollowed(t *testing.T) {
	h := hometest.New(t, hometest.Files{"memory/index.md": "# Index\n"})
	gittest.Init(t, h.Root)
	gittest.CommitAll(t, h.Root)
	gittest.Run(t, h.Root, "branch", "small")
	for i := range 5000 {
		hometest.Write(t, h, fmt.Sprintf("memory/%d/%d.md", i%70, i), fmt.Sprintf("# Page %d\n", i))
	}
	gittest.CommitAll(t, h.Root)
	gittest.Run(t, h.Root, "checkout", "--quiet", "small")
	term := tuitest.Start(t, h, 120, 36)
	term.Wait("Nothing waits", "All is well")

	gittest.Run(t, h.Root, "checkout", "--quiet", "-")
	term.Wait("Review 5,000", "5,000 warnings")
	gittest.Run(t, h.Root, "checkout", "--quiet", "small")
	term.Wait("Nothing waits", "All is well")
}

func TestTwoManagersLoseNoEdit(t *testing.T) {
	h := hometest.New(t, hometest.Files{"CLAW.md": "First line\n\n\n\nLast line\n"})
	one, other := tuitest.Start(t, h, 120, 36), tuitest.Start(t, hometest.Open(t, h.Root), 120, 36)
	editClaw(one)
	editClaw(other)
	one.Type("One. ")
	other.Press("down", "down", "down", "down")
	other.Type("Other. ")
	one.Press("ctrl+s")
	other.Press("ctrl+s")
	one.Until("both edits on disk", func() bool { return hometest.Read(t, h, "CLAW.md") == "One. First line\n\n\n\nOther. Last line\n" })
}
