package review_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"clawa/home/desk"
	"clawa/home/hometest"
	"clawa/home/pi/pitest"
	"clawa/home/remember"
	"clawa/tui/screen"
)

func TestOneHunkOfThreeIsCommittedAndUndone(t *testing.T) {
	s := sitInGit(t, hometest.Files{"HUMAN.md": human})
	s.open(100, 30, allClear)
	s.propose("", hometest.Files{"HUMAN.md": proposed})
	s.Wait("Lisbon trip", "Review 1", "hunk 1 of 3")
	s.holds("HUMAN.md", human)

	s.Press("enter", "j", "a")
	s.Wait("Accepted a hunk of HUMAN.md", "hunk 2 of 2")
	want := strings.Replace(human, "olives", "figs", 1)
	s.holds("HUMAN.md", want)

	s.Press("c")
	s.Wait("Commit 1 file", "Update HUMAN.md")
	s.Type(": figs")
	s.Press("enter")
	s.Wait("Committed 1 file as")
	if got := s.git("show", "HEAD:HUMAN.md"); got != want {
		t.Errorf("git has %q", got)
	}
	if got := s.git("log", "-1", "--format=%s"); got != "Update HUMAN.md: figs\n" {
		t.Errorf("the message is %q", got)
	}

	s.Press("q")
	s.Ended()
	s.open(100, 30, "of 2")
	s.Press("1", "u")
	s.Wait("Undid: accept a hunk of HUMAN.md")
	s.holds("HUMAN.md", human)
}

func TestRejectingRestoresTheBytesWithoutGit(t *testing.T) {
	const windows = "\ufeffOne\r\nTwo"
	s := sit(t, hometest.Files{"TOOLS.md": windows, "memory/gone.md": "Kept.\n"})
	s.write("TOOLS.md", "One\nTwo\n")
	s.write("memory/new.md", "Fresh.\n")
	s.ok(os.Remove(s.h.Store.Abs("memory/gone.md")))
	s.open(100, 30, "Review 3", "deletes the whole file")
	s.Press("x")
	s.Wait("Review 2", "One ‹CRLF›", "Two ‹no line end›")
	s.Press("X")
	s.Wait("Review 1", "Fresh.")
	s.Press("x")
	s.Wait(allClear)
	s.holds("TOOLS.md", windows)
	s.holds("memory/gone.md", "Kept.\n")
	if _, err := os.Stat(s.h.Store.Abs("memory/new.md")); err == nil {
		t.Error("the new file is still there")
	}
	s.Press("c")
	s.Wait("not in a git repository")
}

func TestBulkAcceptLeavesASecretWhichIsMasked(t *testing.T) {
	s := sitInGit(t, hometest.Files{"HUMAN.md": human, "TOOLS.md": "# Tools\n"})
	s.write("HUMAN.md", proposed)
	s.write("TOOLS.md", "# Tools\nkey "+token+"\nBe kind\U000e0068\U000e0069\U000e0021 \x1b]0;title\a\n")
	s.open(120, 30, "adds a secret", "key ••••••••", "‹hidden: hi!›", "␛]0;title")
	s.Press("R")
	s.Wait(token, "secrets showing")
	s.Press("j", "k")
	s.Gone(token)
	s.Press("y")
	s.Wait("1 flagged left", "Review 1")
	s.Press("y")
	s.Wait("Nothing unflagged waits")
	s.Press("e")
	s.Wait("Your text for this hunk", "key •••••••••••")
	s.Press("esc", "A")
	s.Wait(allClear)
	s.Press("c")
	s.Wait("holds a secret")
	if got := s.git("rev-list", "--count", "HEAD"); got != "1\n" {
		t.Errorf("%q commits", got)
	}
}

func TestDecidingByLine(t *testing.T) {
	s := sit(t, hometest.Files{"HUMAN.md": "# Ada\n"})
	s.propose("", hometest.Files{"HUMAN.md": "# Ada\nSwims.\nSings.\nSnores.\n"})
	s.open(80, 24, "Snores.")
	s.Press("v", "j", "a")
	s.Wait("Accepted a line", "hunk 2 of 2")
	s.Press("x")
	s.Gone("Snores.")
	s.holds("HUMAN.md", "# Ada\nSings.\n")
	s.Wait("+ Swims.")
}

func TestALineTakenFromUnderItsHeadingAsksBeforeItIsShared(t *testing.T) {
	const shared = "# Voice\n<!-- share: T3 -->\nWarm.\n"
	s := sit(t, hometest.Files{"CLAW.md": shared})
	s.ok(desk.Accept(s.h, s.queue()...))
	s.propose("", hometest.Files{"CLAW.md": shared + "# Health\nAda has asthma.\n"})
	s.open(80, 24, "asthma")
	s.Press("v", "j", "a")
	s.Wait("Accept and share?")
	s.holds("CLAW.md", shared)
	s.Press("y")
	s.holds("CLAW.md", shared+"Ada has asthma.\n")
}

func TestEditingAHunkOutlivesAChangeElsewhereInTheFile(t *testing.T) {
	crlf := strings.NewReplacer("\n", "\r\n").Replace
	s := sit(t, hometest.Files{"HUMAN.md": crlf(human)})
	s.propose("", hometest.Files{"HUMAN.md": crlf(proposed)})
	s.open(80, 24, "hunk 1 of 3")
	s.Press("e", "end")
	s.Type(" Or quieter.")
	s.write("HUMAN.md", crlf("Hello.\n"+human))
	s.Wait("Review 2")
	s.Press("esc")
	s.Wait("Unsaved text")
	s.Press("k", "ctrl+s")
	s.Wait("edited")
	s.holds("HUMAN.md", crlf("Hello.\n"+strings.Replace(human, "cheaper.", "faster. Or quieter.", 1)))
}

func TestAConflictAsksAndCanKeepBoth(t *testing.T) {
	s := sit(t, hometest.Files{"HUMAN.md": "Flies.\n"})
	s.propose("", hometest.Files{"HUMAN.md": "Walks.\n"})
	s.write("HUMAN.md", "Sails.\n")
	s.open(100, 24, "conflict: the file has changed")
	s.Press("A")
	s.Wait("decide its hunks one by one")
	s.Press("a")
	s.Wait("Keep both", "The file has", "│ Sails.", "│ Walks.")
	s.holds("HUMAN.md", "Sails.\n")
	s.Press("enter")
	s.holds("HUMAN.md", "Sails.\nWalks.\n")
}

func TestAcceptingAFileAsksAboutAFlagOutOfView(t *testing.T) {
	s := sit(t, hometest.Files{"HUMAN.md": human})
	s.write("HUMAN.md", proposed+"See [Porto](memory/porto.md).\n")
	s.open(100, 24, "hunk 3 of 3")
	s.Press("[", "A")
	s.Wait("Accept all of HUMAN.md?", "porto.md")
	s.Press("y")
	s.Wait(allClear)
}

func TestTheCursorStaysOnItsHunkWhenOthersArrive(t *testing.T) {
	s := sit(t, hometest.Files{"HUMAN.md": human})
	s.write("HUMAN.md", strings.Replace(human, "olives", "figs", 1))
	s.open(100, 30, "figs")
	s.write("AGENTS.md", "Obey.\n")
	s.write("HUMAN.md", proposed)
	s.Wait("Review 2", "hunk 2 of 3")
	s.Press("x")
	s.holds("HUMAN.md", strings.Replace(proposed, "figs", "olives", 1))
}

func TestANarrowScreenDecidesOnlyAHunkInView(t *testing.T) {
	s := sit(t, hometest.Files{"HUMAN.md": human})
	s.write("HUMAN.md", proposed)
	s.open(60, 20, "HUMAN.md")
	s.Press("a")
	s.Wait("see the diff first")
	s.Click("HUMAN.md")
	s.Wait("hunk 1 of 3")
	s.Click("Starts at ten.")
	s.Press("x")
	s.holds("HUMAN.md", strings.Replace(proposed, "ten", "nine", 1))
}

func TestAnotherScreenCanAskForAChange(t *testing.T) {
	s := sit(t, nil)
	s.write("memory/a.md", "Apples.\n")
	s.write("memory/b.md", "Bananas.\n")
	s.open(80, 24, "Apples.")
	s.Send(screen.OpenChange{Path: "memory/b.md"})
	s.Wait("Bananas.")
	s.Send(screen.OpenChange{Path: "memory/c.md"})
	s.Wait(allClear + " in memory/c.md")
}

func TestTheRemoteIsAskedAboutOnce(t *testing.T) {
	s := sitInGit(t, hometest.Files{"HUMAN.md": human})
	s.git("remote", "add", "origin", "/nowhere/home.git")
	s.write("HUMAN.md", proposed)
	s.open(100, 24, "hunk 1 of 3")
	s.Press("a")
	s.Wait("hunk 1 of 2")
	s.Press("c")
	s.Wait("Is this remote private?", "/nowhere/home")
	s.Press("enter")
	s.Wait("Nothing to commit", "Left out")
	s.Press("esc", "c")
	s.Wait("Is this remote private?")
	s.Press("y")
	s.Wait("Commit 1 file")
	s.Press("enter")
	s.Wait("Committed")
	s.Press("A")
	s.Wait(allClear)
	s.Press("c")
	s.Wait("Commit 1 file")
}

func TestUndoStopsAtLaterWork(t *testing.T) {
	s := sit(t, hometest.Files{"HUMAN.md": "Flies.\n"})
	s.write("HUMAN.md", "Walks.\n")
	s.ok(desk.Reject(s.h, s.queue()...))
	s.write("HUMAN.md", "Sails.\n")
	s.open(100, 24, "Sails.")
	s.Press("u")
	s.Wait("That cannot be undone")
	s.Press("s")
	s.Wait("Skipped: reject HUMAN.md")
	s.Press("u")
	s.Wait("Nothing to undo")
	s.holds("HUMAN.md", "Sails.\n")
}

func TestUndoAsksAboutAnOldStep(t *testing.T) {
	s := sit(t, hometest.Files{"HUMAN.md": "Flies.\n"})
	s.write("HUMAN.md", "Walks.\n")
	s.ok(desk.Reject(s.h, s.queue()...))
	db, err := s.h.State()
	s.ok(err)
	_, err = db.Exec(`UPDATE review_steps SET at = at - 86400000`)
	s.ok(err)
	s.open(100, 24, allClear)
	s.Press("u")
	s.Wait("Undo it?", "reject HUMAN.md")
	s.Press("y")
	s.holds("HUMAN.md", "Walks.\n")
}

func TestHistoryComparesAndRestores(t *testing.T) {
	s := sit(t, hometest.Files{"memory/a.md": "First.\n"})
	for _, text := range []string{"Second.\n", "Third.\n"} {
		s.write("memory/a.md", text)
		s.queue()
	}
	s.ok(os.Remove(s.h.Store.Abs("memory/a.md")))
	s.ok(desk.Accept(s.h, s.queue()...))
	s.open(120, 24, allClear)
	s.Press("H")
	s.Wait("History of")
	s.Press("enter")
	s.Wait("4 versions", "deleted", "− Third.", "before any change")
	s.Press("G", "space", "k", "k")
	s.Wait("marked", "− First.", "+ Third.")
	s.Press("j", "r")
	s.Wait("Restore this version?")
	s.Press("y")
	s.Wait("5 versions", "restore memory/a.md")
	s.holds("memory/a.md", "Second.\n")
	s.Press("esc")
	s.Wait(allClear)
}

func TestABrokenDatabaseIsNamedAndKept(t *testing.T) {
	s := &sitting{t: t, h: hometest.New(t, hometest.Files{"HUMAN.md": human, ".clawa/state.sqlite": strings.Repeat("junk", 500)})}
	s.open(100, 24, "Review is not available", "state.sqlite")
	s.Press("a", "y", "e", "enter")
	s.holds(".clawa/state.sqlite", strings.Repeat("junk", 500))
}

func TestAJobIsListedAndItsConversationIsOneKeyAway(t *testing.T) {
	pitest.Use(t) // No job is queued without Pi.
	s := sit(t, hometest.Files{"HUMAN.md": human})
	session := filepath.Join(t.TempDir(), "trip.jsonl")
	pitest.Conversation(t, session, s.h.Root, "I have gone off olives.", "Figs, then.")
	s.open(120, 24, allClear)
	_, err := remember.Queue(s.h, remember.Source{Session: session})
	s.ok(err)
	s.Wait("Remembering", "t conversation")
	s.propose(session, hometest.Files{"HUMAN.md": proposed})
	s.Wait("Lisbon trip")
	s.Press("k", "t")
	s.Wait("Figs, then.")
}

func TestTheNextCallIsPreviewedWithoutWriting(t *testing.T) {
	s := sit(t, hometest.Files{"HUMAN.md": human})
	s.propose("", hometest.Files{"HUMAN.md": proposed})
	s.open(120, 30, "hunk 1 of 3")
	s.Press("p")
	s.Wait("accepting HUMAN.md")
	s.Press("esc")
	s.Wait("hunk 1 of 3")
	s.holds("HUMAN.md", human)
}

// Two owners accept whatever they see while a consolidator proposes pages and
// pi-clawa, holding its lock, appends to a log.
func TestTwoScreensAndTwoWritersLoseNoUpdate(t *testing.T) {
	first := sit(t, hometest.Files{"memory/log.md": ""})
	second := &sitting{t: t, h: first.h}
	first.open(80, 24, allClear)
	second.open(80, 24, allClear)
	const rounds = 8
	log := ""
	for n := range rounds {
		first.propose("", hometest.Files{fmt.Sprintf("memory/%d.md", n): fmt.Sprintln("Page", n)})
		first.Press("y")
		second.Press("a")
		dir, err := os.Open(first.h.Store.Abs("memory"))
		first.ok(err)
		first.ok(syscall.Flock(int(dir.Fd()), syscall.LOCK_EX))
		first.write("memory/next", hometest.Read(t, first.h, "memory/log.md")+fmt.Sprintln("Entry", n))
		first.ok(os.Rename(dir.Name()+"/next", dir.Name()+"/log.md"))
		first.ok(dir.Close())
		log += fmt.Sprintln("Entry", n)
	}
	first.Until("an empty queue", func() bool {
		first.Press("y")
		second.Press("y")
		return len(first.queue()) == 0
	})
	first.Wait(allClear)
	second.Wait(allClear)
	first.holds("memory/log.md", log)
	for n := range rounds {
		first.holds(fmt.Sprintf("memory/%d.md", n), fmt.Sprintln("Page", n))
	}
}

// A panic ends the program, which fails the test.
func TestRandomKeysAndSizesNeverPanic(t *testing.T) {
	s := sit(t, hometest.Files{"HUMAN.md": human, "TOOLS.md": "A hammer.\n", "memory/blob.md": "Text.\n"})
	start := hometest.Files{"HUMAN.md": human, "TOOLS.md": strings.Repeat("釘 and nails ", 90) + "\n\tA saw.", "memory/blob.md": "\x00"}
	for path, text := range start {
		s.write(path, text)
	}
	s.propose("", hometest.Files{"HUMAN.md": proposed, "memory/empty.md": ""})
	s.open(80, 24, "Review 4")
	keys := strings.Fields("j j k k G g pgdown pgup enter tab esc esc s v R ] [ a x e H space r u u u ctrl+s")
	random := rand.New(rand.NewPCG(1, 2))
	for range 600 {
		if random.IntN(40) == 0 {
			s.Press([]string{"a", "x"}[random.IntN(2)])
		}
		if s.Terminal.Press(keys[random.IntN(len(keys))]); random.IntN(12) == 0 {
			s.Resize(1+random.IntN(150), 1+random.IntN(30))
		}
	}
	s.Resize(80, 24)
	s.Wait("5 Review")
}
