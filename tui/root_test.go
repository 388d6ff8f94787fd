package tui_test

import (
	"testing"

	"clawa/home/hometest"
	"clawa/tui/tuitest"
)

func TestTheDemoHasSomethingOnEveryScreen(t *testing.T) {
	term := tuitest.Start(t, sample(t), 80, 24)
	term.Wait("Moss", "  cut ", "1,280×1,280 px", "prices.md")
	for tab, want := range map[string]string{"Documents": "CURIOUS.md", "Memory": "bindery", "Next call": "In this call", "Review": "Lisbon trip", "Rooms": "Knocked", "Crew": "Quill"} {
		term.Click(tab)
		term.Wait(want)
		term.Press("1")
		term.Wait("Findings")
	}
}

func TestThePaletteFindsFilesAndActions(t *testing.T) {
	term := tuitest.Start(t, sample(t), 120, 36)
	term.Wait("prices.md")
	term.Press("ctrl+k")
	term.Type("allot grlc\n")
	term.Wait("memory/allotment/garlic.md", "Garlic")
	term.Press("ctrl+k")
	term.Type("show the keys\n")
	term.Wait("Keys", "Edit this file")
	term.Press("esc", "q")
	term.Ended()
}

func TestTheTourCanBeReplayedAndTriedOut(t *testing.T) {
	term := tuitest.Start(t, sample(t), 80, 24)
	term.Press("ctrl+t", "enter", "enter", "enter", "left")
	term.Wait("Tour 3 of 7 · Memory", "bindery")
	term.Press("?")
	term.Gone("Tour 3")
	term.Wait("Keys")
}

func TestThePalettePrefersAFilesOwnNameAndLosesNoKey(t *testing.T) {
	files := hometest.Files{"memory/cron-jobs/cron-notes.md": "# Notes\n", "memory/cron/rota.md": "# Rota\n", "memory/tools/cli/cron.md": "# The one\n"}
	term := tuitest.Start(t, hometest.Reviewed(t, files), 80, 24)
	term.Press("3")
	term.Wait("3 pages")
	term.Press("ctrl+k")
	term.Type("cron\neHello")
	term.Wait("Hello# The one", "unsaved")
}

func TestTheEditorHasHelpAndSaysWhatEscapeWillDo(t *testing.T) {
	term := tuitest.Start(t, hometest.Reviewed(t, hometest.Files{"AGENTS.md": "Be kind.\n"}), 80, 24)
	term.Press("2")
	term.Wait("Be kind.")
	term.Press("e")
	term.Wait("editing", "esc done", "f1 help")
	term.Press("f1")
	term.Wait("Keys", "Redo")
	term.Press("esc", "ctrl+f", "k")
	term.Wait("enter next", "esc close")
	term.Press("esc")
	term.Wait("esc deselect")
	term.Press("esc")
	term.Wait("esc done")
}

func TestASpecialistIsNamedAndGetsTheHomesInstructions(t *testing.T) {
	quill, err := sample(t).As("quill")
	if err != nil {
		t.Fatal(err)
	}
	term := tuitest.Start(t, quill, 80, 24)
	term.Press("2")
	term.Wait("as Quill", "the home's", "Instructions for this home")
}

func TestEscapeLeadsBackFromAProposalsConversation(t *testing.T) {
	term := tuitest.Start(t, sample(t), 80, 24)
	term.Press("5")
	term.Click("madrid.md")
	term.Press("t")
	term.Wait("train mad?", "Chats")
	term.Press("esc")
	term.Wait("Changed on disk")
}
