package browse_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"clawa/home"
	"clawa/home/desk"
	"clawa/home/draft"
	"clawa/home/hometest"
	"clawa/home/trust"
	"clawa/memory/scan/scantest"
	"clawa/tui"
	"clawa/tui/tuitest"
)

const poem = "one\n\ntwo\n\nthree\n"

func (u house) edit(path string) {
	u.t.Helper()
	u.open(path)
	u.Press("e")
	u.Wait(" editing ")
}

// answer presses a key in a dialog that waits for a pause in typing.
func (u house) answer(key string) {
	time.Sleep(450 * time.Millisecond)
	u.Press(key)
}

func TestASaveKeepsUntouchedBytesAndCountsAsReviewed(t *testing.T) {
	const before = "\ufeff# Ada\r\n\r\n\tindented\r\nno newline"
	u := start(t, hometest.Files{"HUMAN.md": before})
	if err := os.Chmod(u.h.Store.Abs("HUMAN.md"), 0o640); err != nil {
		t.Fatal(err)
	}
	u.edit("HUMAN.md")
	u.Press("end", "enter")
	u.Type("茶 q")
	u.Wait("● unsaved")
	u.Press("ctrl+s")
	u.Wait("Saved HUMAN.md")
	u.holds("HUMAN.md", strings.Replace(before, "Ada", "Ada\r\n茶 q", 1))
	if info, _ := os.Stat(u.h.Store.Abs("HUMAN.md")); info.Mode().Perm() != 0o640 {
		t.Errorf("the mode is now %v", info.Mode())
	}
	if waiting, err := desk.Open(u.h, nil); err != nil || len(waiting) > 0 {
		t.Errorf("%d items wait for review (%v)", len(waiting), err)
	}
}

func TestEditingUntilTheCutGoesAway(t *testing.T) {
	u := start(t, hometest.Files{"CLAW.md": numbered("- Rule number %04d.\n", 401)})
	u.edit("CLAW.md")
	u.Press("ctrl+g")
	u.Wait("cut here", "8,020 of 8,000", "20 over")
	u.Press("ctrl+x")
	u.Wait("0 left")
	u.Gone("cut here")
	u.Press("ctrl+s", "esc")
	u.Wait("8,000 units sent")
	u.reading()
	u.Gone("is cut")
}

func TestLinksCompleteAndSecretsAreMaskedAsTheyAreTyped(t *testing.T) {
	secret := scantest.Fakes(1)[0]
	u := start(t, linked)
	u.open("memory/trips/lisbon.md")
	u.Wait("2 backlinks")
	u.edit("memory/work/plan.md")
	u.Press("ctrl+a")
	u.Type("[[lisb")
	u.Wait("› lisbon")
	u.Press("enter", "enter")
	u.Paste(secret.Text)
	u.Wait("1 secret")
	u.lacks(secret.Value)
	u.Press("ctrl+s", "esc")
	u.holds("memory/work/plan.md", "[[lisbon]]\n"+secret.Text)
	u.Wait("✗ 1 secret ─")
	u.lacks(secret.Value)
	u.Press("R")
	u.Wait(secret.Value)
	u.Press("esc", "g")
	u.Wait("# Front door")
	u.open("memory/work/plan.md")
	u.lacks(secret.Value)
}

func TestSeparateEditsAreMerged(t *testing.T) {
	u := start(t, hometest.Files{"HUMAN.md": poem})
	u.edit("HUMAN.md")
	hometest.Write(t, u.h, "HUMAN.md", poem+"four\n")
	u.Wait("four")
	u.Type("my ")
	hometest.Write(t, u.h, "HUMAN.md", poem+"four\nfive\n")
	u.Wait("changed on disk")
	u.Press("ctrl+s")
	u.Wait("merged with what had changed", "five")
	u.holds("HUMAN.md", "my "+poem+"four\nfive\n")
	if waiting, _ := desk.Open(u.h, nil); len(waiting) != 1 || waiting[0].Added != 2 {
		t.Errorf("the other writer's two lines should still wait for review: %+v", waiting)
	}
}

func TestAClashLosesNeitherSide(t *testing.T) {
	const theirs = "their first\n\ntwo\n\nthree\nfour\n"
	clash := func(t *testing.T) house {
		u := start(t, hometest.Files{"HUMAN.md": poem})
		u.edit("HUMAN.md")
		u.Press("shift+end")
		u.Type("my start")
		hometest.Write(t, u.h, "HUMAN.md", theirs)
		u.Press("ctrl+s")
		u.Wait("Changed on disk", "┃ my start", "┃ their first")
		u.holds("HUMAN.md", theirs)
		return u
	}
	t.Run("both", func(t *testing.T) {
		u := clash(t)
		u.answer("enter")
		u.Press("ctrl+s")
		u.holds("HUMAN.md", "<<<<<<<\nmy start\n=======\ntheir first\n>>>>>>>\n\ntwo\n\nthree\nfour\n")
	})
	t.Run("mine", func(t *testing.T) {
		u := clash(t)
		u.answer("y")
		u.holds("HUMAN.md", "my start\n\ntwo\n\nthree\nfour\n")
		u.Press("esc")
		u.reading()
		u.Press("u")
		u.holds("HUMAN.md", theirs)
	})
	t.Run("theirs", func(t *testing.T) {
		u := clash(t)
		u.answer("d")
		u.Gone("my start")
		u.Press("ctrl+z")
		u.Wait("my start", "● unsaved")
	})
}

func TestASaveThatWidensAnAudienceAsksFirst(t *testing.T) {
	const shared = "## Tea\n<!-- share: T3 -->\n\nGreen.\n"
	h := hometest.Reviewed(t, hometest.Files{"HUMAN.md": shared})
	if err := h.SetRoom(trust.Entry{Key: "chat:group:1", Tier: trust.T3}); err != nil {
		t.Fatal(err)
	}
	u := startIn(t, h)
	u.edit("HUMAN.md")
	u.Press("ctrl+end")
	u.Type("Salted.")
	u.Press("ctrl+s")
	u.Wait("Save and share?", "1 group")
	u.holds("HUMAN.md", shared)
	u.Press("y")
	u.holds("HUMAN.md", shared+"Salted.")
}

func TestTypingDoesNotAnswerAClash(t *testing.T) {
	u := start(t, hometest.Files{"HUMAN.md": poem})
	u.edit("HUMAN.md")
	u.Press("shift+end")
	u.Type("my start")
	hometest.Write(t, u.h, "HUMAN.md", "their first\n")
	u.Press("ctrl+s")
	// The keys never pause for the dialog, unless the machine does.
	paused := false
	for last, seen, keys := time.Now(), 0, 0; seen < 5 && keys < 5000 && !paused; last = time.Now() {
		if u.Press("y"); strings.Contains(u.Screen(), "Changed on disk") {
			seen++
		}
		keys++
		time.Sleep(5 * time.Millisecond)
		paused = time.Since(last) > 150*time.Millisecond
	}
	if paused {
		t.Skip("the machine is too busy to type without a pause")
	}
	u.Wait("Changed on disk")
	u.holds("HUMAN.md", "their first\n")
}

func TestLeavingUnsavedTextAsks(t *testing.T) {
	u := start(t, hometest.Files{"HUMAN.md": poem, "TOOLS.md": "Hammer\n"})
	u.edit("HUMAN.md")
	u.Type("lost ")
	u.Click("TOOLS.md")
	u.Wait("Save your changes to HUMAN.md?")
	u.Press("d")
	u.Wait("Hammer")
	u.edit("HUMAN.md")
	u.Type("kept ")
	u.Click("3 Memory")
	u.Press("q")
	u.Wait("Save your changes to HUMAN.md?")
	u.Press("s")
	u.Ended()
	u.holds("HUMAN.md", "kept "+poem)
}

func TestUnsavedTextIsRescued(t *testing.T) {
	h := hometest.New(t, hometest.Files{"HUMAN.md": poem})
	m := tui.New(h, tui.Options{})
	t.Run("until the terminal goes", func(t *testing.T) {
		u := house{tuitest.Run(t, m, 120, 30), t, h}
		u.edit("HUMAN.md")
		u.Type("last words ")
		u.Wait("last words")
	})
	var notes strings.Builder
	m.Close(&notes)
	_, name, _ := strings.Cut(strings.TrimSpace(notes.String()), " is in ")
	if kept, err := os.ReadFile(name); string(kept) != "last words "+poem {
		t.Errorf("told %q, which holds %q (%v)", notes.String(), kept, err)
	}
	u := startIn(t, h)
	u.Wait("Never saved")
	u.Press("G")
	u.Wait("never saved", "last words one")
	u.Press("d", "y")
	u.Gone("Never saved")
}

func TestAFailedSaveKeepsTheText(t *testing.T) {
	u := start(t, hometest.Files{"HUMAN.md": poem})
	u.edit("HUMAN.md")
	u.Type("mine ")
	hometest.Write(t, u.h, "HUMAN.md", "caf\xe9\n")
	u.Press("esc", "s")
	u.Wait("not saved, and still in the editor", "UTF-8", "mine one")
	u.holds("HUMAN.md", "caf\xe9\n")
}

// visual makes a shell script the owner's editor. The file is its $1.
func visual(t *testing.T, script string) {
	name := filepath.Join(t.TempDir(), "my editor")
	if err := os.WriteFile(name, []byte(script), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("VISUAL", "sh '"+name+"'")
}

func TestTheOwnersEditorIsMergedWithTheAgentsWrites(t *testing.T) {
	const page = "memory/a $(b).md"
	u := start(t, hometest.Files{page: poem})
	t.Setenv("PAGE", u.h.Store.Abs(page))
	visual(t, `echo four >> "$PAGE"; { echo zero; cat "$1"; } > "$1.new"; mv "$1.new" "$1"`)
	u.Press("3")
	u.showing(page)
	u.Press("E")
	u.holds(page, "zero\n"+poem+"four\n")
	u.Wait("zero", "four", "Saved")
	if left, _ := os.ReadDir(u.h.Store.Abs(draft.Dir)); len(left) > 0 {
		t.Errorf("copies were left behind: %v", left)
	}
}

func TestAnEditorThatFailsSavesNothingAndLosesNothing(t *testing.T) {
	u := start(t, hometest.Files{"HUMAN.md": poem})
	visual(t, `echo half > "$1"; exit 1`)
	u.open("HUMAN.md")
	u.Press("E")
	u.Wait("not saved: the editor failed")
	u.holds("HUMAN.md", poem)
	copies, _ := filepath.Glob(u.h.Store.Abs(draft.Dir + "/*/HUMAN.md"))
	if len(copies) != 1 {
		t.Fatalf("want one copy, got %v", copies)
	}
	kept, _ := u.h.Store.Rel(copies[0])
	u.holds(kept, "half\n")
}

func TestABrokenConfigSaysWhereAfterASave(t *testing.T) {
	u := start(t, hometest.Files{home.ConfigPath: "{}\n"})
	u.edit(home.ConfigPath)
	u.Type("]")
	u.Press("ctrl+s", "esc")
	u.Wait("Line 1: ")
}
