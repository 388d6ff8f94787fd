package room_test

import (
	"testing"

	"clawa/home"
	"clawa/home/hometest"
	"clawa/home/pi/pitest"
	"clawa/home/room/roomlog"
)

func TestANameReachesARoomOnlyOnceCLAWMdVouchesForIt(t *testing.T) {
	t.Parallel()
	files := sharedFiles()
	files["CLAW.md"] = "# Moss\nPRIVATE_thought\n" + files["CLAW.md"] + "Friends call me Mo Green.\n"
	h := newHouse(t, files)
	for name, want := range map[string]string{
		"Moss":                "You are Moss,",
		"Mo Green":            "You are Mo Green,",
		"Moss, PRIVATE_aside": "called Clawa",
		"PRIVATE_thought":     "called Clawa",
	} {
		hometest.Write(t, h.home, home.CrewPath, `{"clawa": {"mainClawName": "`+name+`"}}`)
		_, sent := h.ask(bookClub, stranger, "who are you?")
		holds(t, sent, want)
		lacks(t, sent, "PRIVATE_")
	}
}

func TestWordsTakenOutOfAPulseAreNotSentAgain(t *testing.T) {
	t.Parallel()
	const file = "pulses/p/PULSE.md"
	h := newHouse(t, hometest.Files{file: "---\ntitle: T\nschedule: manual\n---\nGreet PRIVATE_patient.\n"})
	h.parrot()
	run := func() string {
		if got := h.run("", "pulse", "run", "p"); got.code != 0 {
			t.Fatalf("%+v", got)
		}
		return h.Last().Text()
	}
	run()
	holds(t, run(), "I know PRIVATE_patient")
	h.replace(file, "PRIVATE_patient", "everyone")
	hometest.AcceptAll(t, h.home)
	lacks(t, run(), "PRIVATE_")
}

func TestAnOwnerUnderAnotherIDIsListed(t *testing.T) {
	t.Parallel()
	h := newHouse(t, sharedFiles())
	h.refused(ownersRoom, "15550100@s.example", "hello?", "not the listed owner")
	holds(t, h.run("", "trust", "list").stdout, "sender 15550100@s.example", "not its owner")
}

func TestASpecialistRemembersIntoItsOwnDocumentsAndTheSharedOnes(t *testing.T) {
	t.Parallel()
	h := newHouse(t, sharedFiles())
	appendTo := func(file string) pitest.Call {
		return pitest.Call{Name: "memory_file", Arguments: object{"action": "append", "path": file, "text": "Likes tea.\n"}}
	}
	h.Script(pitest.Reply{Text: "Noted."}, pitest.Reply{Calls: []pitest.Call{appendTo("HUMAN.md"), appendTo("clawas/scout/TOOLS.md")}})
	for _, args := range [][]string{{"crew", "add", "Scout"}, {"chat", "--as", "scout", "--", "-p", "I like tea"}, {"remember", "--as", "scout"}} {
		if got := h.run("", args...); got.code != 0 {
			t.Fatalf("%q: %+v", args, got)
		}
	}
	holds(t, h.run("", "review").stdout, " HUMAN.md", " clawas/scout/TOOLS.md")
}

func TestADamagedSessionDoesNotSilenceItsRoom(t *testing.T) {
	t.Parallel()
	h := newHouse(t, sharedFiles())
	h.ask(bookClub, stranger, "hello")
	damaged := write(t, roomlog.Sessions(h.home, bookClub)[0], "\x00\x00\x00")
	h.ask(bookClub, stranger, "still there?")
	if sessions := roomlog.Sessions(h.home, bookClub); len(sessions) != 2 || sessions[1] != damaged {
		t.Errorf("the sessions are %v", sessions)
	}
}
