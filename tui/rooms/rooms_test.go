package rooms_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"clawa/home"
	"clawa/home/audience"
	"clawa/home/hometest"
	"clawa/home/room/roomlog"
	"clawa/home/trust"
	"clawa/memory/scan/scantest"
	"clawa/tui/tuitest"
)

const (
	claw     = "# Moss\n## Voice\n<!-- share: T4 -->\nDry and brief.\n## Tastes\nTimetables.\n"
	bookClub = "{\n  // Mine.\n  \"trust\": {\"chat:group:books\": {\"tier\": \"T3\", \"name\": \"Book club\"}}\n}\n"
)

func open(t testing.TB, files hometest.Files) (*home.Home, *tuitest.Terminal) {
	t.Helper()
	h := hometest.Reviewed(t, files)
	term := tuitest.Start(t, h, 100, 30)
	term.Press("6")
	term.Wait("Lines seen by")
	return h, term
}

func wantTier(t *testing.T, h *home.Home, key, sender string, want trust.Tier) {
	t.Helper()
	if got := h.Settings().Decide(key, sender); got.Tier != want {
		t.Errorf("got %+v, want %v", got, want)
	}
}

func wantSeen(t *testing.T, h *home.Home, tier trust.Tier, file, want string) {
	t.Helper()
	if got, _ := audience.For(h, trust.Room{Tier: tier}).Read(file); got.Text != want {
		t.Errorf("%v sees %q of %s, want %q", tier, got.Text, file, want)
	}
}

func knock(t *testing.T, h *home.Home, key, sender string) {
	t.Helper()
	if err := roomlog.Knock(h, key, sender); err != nil {
		t.Fatal(err)
	}
}

func TestTheFirstRoomKnocksIsAdmittedAndIsGivenAVoice(t *testing.T) {
	t.Parallel()
	h, term := open(t, hometest.Files{"CLAW.md": claw, "AGENTS.md": "## House rules\nBe kind.\n"})
	term.Wait("Every other room is refused")
	knock(t, h, "chat:group:books", "ana")
	term.Wait("Knocked, and were refused")
	term.Press("G")
	term.Wait("As T3, a trusted group, it would get", "Dry and brief.", "ana")
	if strings.Contains(term.Screen(), "Timetables") {
		t.Errorf("a private line is shown as shared:\n%s", term.Screen())
	}
	term.Look()
	term.Press("a")
	term.Wait("What should T3 see?", "[✓]   Voice", "[ ]   House rules")
	term.Press("G")
	term.Wait("│ Be kind.")
	term.Press("space", "enter")
	term.Wait("T3 now sees 2 sections", "Be kind.")
	term.Gone("Knocked, and")
	wantTier(t, h, "chat:group:books", "ana", trust.T3)
	wantSeen(t, h, trust.T3, "AGENTS.md", "## House rules\nBe kind.\n")
	wantSeen(t, h, trust.T4, "AGENTS.md", "")
}

func TestANarrowScreenAdmitsOnlyAfterShowingWhatTheRoomWouldGet(t *testing.T) {
	t.Parallel()
	h, term := open(t, hometest.Files{"CLAW.md": claw, home.ConfigPath: bookClub})
	term.Resize(60, 20)
	knock(t, h, "agent:main:whatsapp:group:120363-street", "ana")
	term.Wait("120363-street")
	term.Press("G", "a")
	term.Wait("see what it would get first")
	term.Press("enter")
	term.Wait("Dry and brief.", "esc back")
	term.Look()
	term.Press("a")
	term.Wait("is T3")
}

func TestTheOwnerAdmitsTheirOwnDirectRoom(t *testing.T) {
	t.Parallel()
	h, term := open(t, hometest.Files{"CLAW.md": claw})
	knock(t, h, "chat:dm:7", "+15550100")
	term.Wait("chat:dm:7")
	term.Press("G")
	term.Wait("If this is you")
	term.Press("t", "1", "1")
	term.Wait("Is this you?")
	term.Press("enter")
	term.Wait("anyone else here is refused")
	wantTier(t, h, "chat:dm:7", "+15550100", trust.T1)
	wantTier(t, h, "chat:dm:7", "7", trust.T5)
	knock(t, h, "chat:dm:7", "15550100@lid")
	term.Wait("Refused 15550100@lid")
}

func TestARoomIsAddedNamedRemovedAndBroughtBack(t *testing.T) {
	t.Parallel()
	h, term := open(t, hometest.Files{"CLAW.md": claw, home.ConfigPath: bookClub})
	term.Wait("Book club")
	term.Press("n")
	term.Type("terminal")
	term.Press("enter")
	term.Wait("clawa's own rooms")
	term.Press("esc", "n")
	term.Type("chat:group:all")
	term.Press("enter", "1")
	term.Wait("A group can never be T1")
	term.Press("4")
	term.Wait("› T4")
	wantTier(t, h, "chat:group:all", "ana", trust.T5)
	term.Press("4")
	term.Wait("T4 public room")
	term.Press("r")
	term.Type("Street")
	term.Press("enter")
	term.Wait("Street is T4", "─ Street ─")
	term.Look()
	term.Press("d")
	term.Wait("Removed chat:group:all")
	wantTier(t, h, "chat:group:all", "ana", trust.T5)
	term.Gone("Street")
	term.Press("u")
	term.Wait("Street")
	wantTier(t, h, "chat:group:all", "ana", trust.T4)
	if text := hometest.Read(t, h, home.ConfigPath); !strings.Contains(text, "// Mine.") {
		t.Errorf("the comment is lost: %s", text)
	}
}

func TestHandEditsOfTheListAreExplained(t *testing.T) {
	t.Parallel()
	h, term := open(t, hometest.Files{"CLAW.md": claw, home.ConfigPath: bookClub})
	term.Click("Book club")
	hometest.Write(t, h, home.ConfigPath, strings.Replace(bookClub, "T3", "T2", 1))
	term.Wait("A change to T2 is waiting", "T3 trusted group")
	hometest.Write(t, h, home.ConfigPath, strings.Replace(bookClub, "T3", "T1", 1))
	term.Wait("A group can never be T1", "T5 refused")
	hometest.Write(t, h, home.ConfigPath, `{"trust": {`)
	term.Wait("not valid JSON")
	term.Gone("Book club")
	hometest.Write(t, h, home.ConfigPath, bookClub)
	term.Wait("─ Book club ─")
}

func TestARoomLeadsToItsCallAndToDiscord(t *testing.T) {
	t.Parallel()
	_, term := open(t, hometest.Files{"CLAW.md": claw, home.ConfigPath: bookClub})
	term.Click("Book club")
	term.Press("c")
	term.Wait("This room has not spoken yet")
	term.Press("p")
	term.Gone("Admitted")
	term.Wait("T3", "CLAW.md")
	term.Press("6", "D")
	term.Wait("Set up Discord")
}

func TestPiClawasAdapterIsSaidToBeOutside(t *testing.T) {
	t.Parallel()
	_, term := open(t, hometest.Files{"CLAW.md": claw, home.PiSettingsPath: `{"packages": ["npm:@howaboua/pi-clawa"]}`})
	term.Wait("its own Discord adapter does not pass through these tiers")
}

func TestASectionIsSharedAndAFileMadePrivate(t *testing.T) {
	t.Parallel()
	h, term := open(t, hometest.Files{"CLAW.md": claw, home.ConfigPath: bookClub})
	term.Click("Tastes")
	term.Wait("Private: only you see this.")
	term.Press("S")
	term.Wait("Who may see “Tastes” in CLAW.md?")
	term.Press("j", "j")
	term.Wait("2 lines would reach Book club.", "│ Timetables.")
	term.Press("enter")
	term.Wait("Seen by Book club")
	wantSeen(t, h, trust.T3, "CLAW.md", "## Voice\nDry and brief.\n## Tastes\nTimetables.\n")

	term.Press("g", "S")
	term.Wait("Who may see all of CLAW.md?", "4 lines would be hidden from Book club.")
	term.Press("enter")
	term.Wait("Made all of CLAW.md private")
	wantSeen(t, h, trust.T2, "CLAW.md", "")
}

func TestTheTableShowsWhatWaitsAndWhatAPulseIsGranted(t *testing.T) {
	t.Parallel()
	h, term := open(t, hometest.Files{"CLAW.md": claw, "pulses/p/PULSE.md": "---\nschedule: daily 09:00\nread: CLAW.md\n---\nLook.\n"})
	term.Click("Tastes")
	term.Wait("Not shared, but you have granted it to 1 pulse")
	hometest.Write(t, h, "CLAW.md", strings.Replace(claw, "Timetables", "<!-- share: T2 -->\nTimetables", 1))
	term.Wait("not in force until you accept it")
	term.Click("1 pulse")
	term.Wait("Misses", "yet to accept")
}

func TestSecretsAndControlsAreNotDrawnAtAnySize(t *testing.T) {
	t.Parallel()
	fake := scantest.Fakes(1)[0]
	_, term := open(t, hometest.Files{
		"CLAW.md":       "## Voice \x1b[2J\n<!-- share: T4 -->\n" + fake.Text + "\nThe end.\n",
		home.ConfigPath: strings.Replace(bookClub, "Book club", `Book club\u001b[2J`, 1),
	})
	hidden := func(shown ...string) {
		t.Helper()
		if term.Wait(shown...); strings.Contains(term.Screen(), fake.Value[len(fake.Value)-8:]) {
			t.Errorf("the secret is shown:\n%s", term.Screen())
		}
	}
	resize := func() {
		for _, size := range [][2]int{{1, 1}, {9, 5}, {30, 9}, {60, 20}, {100, 30}} {
			term.Resize(size[0], size[1])
		}
	}
	term.Click("Book club␛[2J")
	resize()
	hidden("The end.", "Voice ␛[2J")
	term.Press("t")
	resize()
	term.Wait("How far do you trust")
	term.Press("esc", "S", "S")
	term.Wait("Who may see")
	resize()
	hidden("would be hidden from", "The end.")
}

func BenchmarkKeys(b *testing.B) {
	files, entries := hometest.Files{"CLAW.md": claw}, ""
	for i := range 1000 {
		files[fmt.Sprintf("memory/%d.md", i)] = "---\nshare: T3\n---\n" + strings.Repeat("## Heading\nA line of ordinary length, which has to be wrapped in a narrow pane.\n", 10)
		if i < 200 {
			entries += fmt.Sprintf(`"chat:group:%d": {"tier": "T%d"},`, i, 2+i%3)
		}
	}
	files[home.ConfigPath] = `{"trust": {` + entries + `}}`
	_, term := open(b, files)
	term.Frames()
	for b.Loop() {
		term.Press("j", "j", "j", "j", "g", "enter", "pgdown", "j", "esc")
		term.Wait("choose what to share")
	}
	frames := term.Frames()
	slices.Sort(frames)
	b.ReportMetric(frames[len(frames)*95/100].Seconds()*1000, "p95-ms/key")
}
