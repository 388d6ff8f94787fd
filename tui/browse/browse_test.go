package browse_test

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"clawa/home"
	"clawa/home/hometest"
	"clawa/memory/scan/scantest"
	"clawa/tui/tuitest"
)

// house is an open home manager and the home under it.
type house struct {
	*tuitest.Terminal
	t *testing.T
	h *home.Home
}

func start(t *testing.T, files hometest.Files) house {
	t.Helper()
	return startIn(t, hometest.Reviewed(t, files))
}

func startIn(t *testing.T, h *home.Home) house {
	t.Helper()
	t.Setenv("PI_CODING_AGENT_DIR", t.TempDir())
	term := tuitest.Start(t, h, 120, 30)
	term.Press("2")
	term.Wait("Sent with every call")
	return house{term, t, h}
}

// open goes to a file through the palette.
func (u house) open(path string) {
	u.t.Helper()
	u.Press("ctrl+k")
	u.Wait("Go to a file")
	u.Type(path)
	u.Press("enter")
	u.Gone("Go to a file")
	u.showing(path)
}

func (u house) showing(path string) {
	u.t.Helper()
	u.Wait("╭─ " + path + " ")
}

// reading waits until a page, and not the editor, has the focus.
func (u house) reading() {
	u.t.Helper()
	foot := regexp.MustCompile(`line [\d,]+ ─╯`)
	u.Until("a page being read", func() bool { return foot.MatchString(u.Screen()) })
}

// holds waits until a file has exactly these bytes.
func (u house) holds(path, want string) {
	u.t.Helper()
	var got []byte
	defer func() {
		if u.t.Failed() {
			u.t.Logf("%s holds %q", path, got)
		}
	}()
	u.Until(fmt.Sprintf("%q in %s", want, path), func() bool {
		got, _ = os.ReadFile(u.h.Store.Abs(path))
		return string(got) == want
	})
}

func (u house) lacks(text string) {
	u.t.Helper()
	if screen := u.Screen(); strings.Contains(screen, text) {
		u.t.Fatalf("the screen shows %q:\n%s", text, screen)
	}
}

func numbered(format string, n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i+1)
	}
	return text.String()
}

var linked = hometest.Files{
	"HUMAN.md":               "# Ada\n\nSee [[lisbon#Food]].\n",
	"memory/index.md":        "# Front door\n\n- [Lisbon](trips/lisbon.md)\n- [[plan]]\n- [[oporto]]\n- [web](https://example.com/x)\n",
	"memory/trips/lisbon.md": "---\ntags: [travel]\n---\n# Lisbon in spring\n\n" + numbered("- tram %d\n", 60) + "\n## Food\n\nCustard tarts.\n",
	"memory/trips/plan.md":   "# Trip plan\n",
	"memory/work/plan.md":    "# Work plan\n\n<!-- a quiet remark -->\n",
}

func TestTheTreeOpensFoldersAndShowsPages(t *testing.T) {
	u := start(t, linked)
	u.Press("3")
	u.Wait("▸ trips", "4 pages", "# Front door")
	u.Press("j", "enter", "j")
	u.Wait("▾ trips", "tags: [travel]", "# Lisbon in spring", "2 backlinks")
	u.Press("h", "h")
	u.Wait("▸ trips", "Trip plan")
	u.Click("work")
	u.Wait("▾ work")
	u.Press("j")
	u.Wait("<!-- a quiet remark -->")
	u.Press("s")
	u.Wait("1 # Work plan")
}

func TestLinksAreFollowedAcrossScreensAndBack(t *testing.T) {
	u := start(t, linked)
	u.open("HUMAN.md")
	u.Press("f", "enter")
	u.Wait("Pages  Notes", "Custard tarts", "line 67")
	u.Press("b")
	u.Wait("Links to memory/trips/lisbon.md")
	u.Type("index")
	u.Press("enter")
	u.Wait("# Front door", "line 3")
	u.Press("backspace")
	u.Wait("Custard tarts")
	u.Press("backspace")
	u.Wait("Sent with every call", "# Ada")
}

func TestAnAmbiguousLinkAsksAndABrokenOneOffersItsPage(t *testing.T) {
	u := start(t, linked)
	u.open("memory/index.md")
	u.Press("f", "f", "enter")
	u.Wait("Which “plan”?", "memory/trips/plan.md", "memory/work/plan.md")
	u.Press("down", "enter")
	u.Wait("# Work plan")
	u.Press("backspace")
	u.showing("memory/index.md")
	u.Click("web")
	u.Wait("Copied https://example.com/x")
	u.Click("oporto")
	u.Wait("“oporto” does not exist yet")
	u.Press("enter")
	u.Type("quiet docks") // q and d are text, though the editor is not there yet.
	u.Press("ctrl+s")
	u.holds("memory/oporto.md", "# Oporto\n\nquiet docks")
}

func TestOutlineAndTags(t *testing.T) {
	u := start(t, linked)
	u.open("memory/trips/lisbon.md")
	u.Press("o")
	u.Wait("─ Outline")
	u.Type("food")
	u.Press("enter")
	u.Gone("─ Outline")
	u.Wait("Custard tarts", "line 67")
	u.Press("t")
	u.Wait("#travel", "on this page · 1 page")
	u.Press("enter")
	u.Wait("tag:travel")
}

func TestLiveReloadKeepsThePlace(t *testing.T) {
	u := start(t, linked)
	const page = "memory/trips/lisbon.md"
	u.open(page)
	u.Press("G")
	u.Wait("Custard tarts")
	hometest.Write(t, u.h, "memory/trips/.new", strings.NewReplacer("- tram 1\n", numbered("- ferry %d\n", 50), "tarts", "pies").Replace(linked[page]))
	if err := os.Rename(u.h.Store.Abs("memory/trips/.new"), u.h.Store.Abs(page)); err != nil {
		t.Fatal(err)
	}
	u.Wait("Custard pies")
	hometest.Write(t, u.h, "memory/annex/new.md", "# New\n")
	u.Wait("▸ annex", "5 pages", "Custard pies", "› │ lisbon")
	if err := os.Remove(u.h.Store.Abs(page)); err != nil {
		t.Fatal(err)
	}
	u.Wait("lisbon.md does not exist")
}

func TestRenameRepairsLinksAndDeleteIsUndone(t *testing.T) {
	u := start(t, linked)
	u.open("memory/trips/lisbon.md")
	u.Press("esc", "r", "ctrl+u")
	u.Type("work/plan")
	u.Press("enter")
	u.Wait("already exists")
	u.Press("ctrl+u")
	u.Type("places/lisboa")
	u.Press("enter")
	u.Wait("repaired 2 links", "› │ lisboa", "╭─ memory/places/lisboa.md")
	u.holds("HUMAN.md", "# Ada\n\nSee [[lisboa#Food]].\n")
	u.Press("d")
	u.Wait("2 links would break", "HUMAN.md:3")
	u.Press("y")
	u.Wait("3 pages", "u brings it back")
	u.Press("u")
	u.holds("memory/places/lisboa.md", linked["memory/trips/lisbon.md"])
	u.Wait("4 pages")
}

func TestMovingASectionCuresACut(t *testing.T) {
	trains := numbered("- Has taken train number %04d.\n", 270)
	u := start(t, hometest.Files{"HUMAN.md": "# Ada\n\n## Trains\n\n" + trains + "\n## Health\n\nNo penicillin.\n", "memory/index.md": "# Memory\n"})
	u.Click("HUMAN.md")
	u.Wait("HUMAN.md is cut at line", `losing "Health"`)
	u.Press("c")
	u.Wait("cut here")
	u.Press("esc", "m")
	u.Wait("Move which section", "cut · frees 8,338 units")
	u.Press("enter")
	u.Wait("memory/trains.md")
	u.Press("enter")
	u.holds("HUMAN.md", "# Ada\n\n## Trains\n\nSee [Trains](memory/trains.md).\n\n## Health\n\nNo penicillin.\n")
	u.holds("memory/trains.md", "## Trains\n\n"+trains)
	u.Gone("is cut")
}

func TestASpecialistsSharedDocumentIsEditedThroughItsLink(t *testing.T) {
	h := hometest.New(t, hometest.Files{
		home.CrewPath: `{"clawas": {"workers": [{"id": "quill", "title": "Quill", "cwd": "clawas/quill"}]}}`,
		"HUMAN.md":    "Ada\n", "clawas/quill/CLAW.md": "Quill looks things up.\n",
	})
	link := h.Store.Abs("clawas/quill/HUMAN.md")
	if err := os.Symlink("../../HUMAN.md", link); err != nil {
		t.Fatal(err)
	}
	u := startIn(t, h)
	u.Click("Quill")
	u.Wait("▾ Quill")
	u.Press("j", "j")
	u.Wait("Quill looks things up.")
	u.Press("j", "e")
	u.Type("Dr ")
	u.Press("ctrl+s")
	u.holds("HUMAN.md", "Dr Ada\n")
	if _, err := os.Readlink(link); err != nil {
		t.Errorf("the link was replaced: %v", err)
	}
}

func TestAMissingDocumentIsCreatedOnlyWhenSaved(t *testing.T) {
	u := start(t, hometest.Files{"HUMAN.md": "Ada\n"})
	u.showing("HUMAN.md")
	u.Press("k")
	u.Wait("CLAW.md does not exist", "enter create")
	u.Press("enter")
	u.Wait("ctrl+s creates it")
	u.Press("esc")
	u.Wait("CLAW.md does not exist")
	u.Press("e", "ctrl+s")
	u.Wait("Saved CLAW.md")
	if text := hometest.Read(t, u.h, "CLAW.md"); !strings.HasPrefix(text, "# ") || strings.Contains(text, "share: T") {
		t.Errorf("want a template that shares nothing, got %q", text)
	}
}

func session(h *home.Home, said ...string) string {
	text := fmt.Sprintf(`{"type":"session","version":3,"id":"s1","timestamp":"2026-01-02T10:00:00Z","cwd":%q}`+"\n", h.Root)
	for i, words := range said {
		text += fmt.Sprintf(`{"type":"message","id":"m%d","parentId":"m%d","timestamp":"2026-01-02T10:00:00Z","message":{"role":%q,"content":[{"type":"text","text":%q}]}}`+"\n",
			i+1, i, []string{"user", "assistant"}[i%2], words)
	}
	return strings.Replace(text, `"m0"`, "null", 1)
}

func TestNotesAndConversationsCanBeRead(t *testing.T) {
	secret := scantest.Fakes(1)[0]
	h := hometest.New(t, hometest.Files{home.NotesDir + "/s1/main/notes/route.md": "Change in Madrid.\n"})
	hometest.Write(t, h, ".pi/sessions/s1.jsonl", session(h, "Is the train mad?", "Slow.\n```\nleft open", secret.Text, numbered("- stop %d\n", 80)+"\nThe lombada is last.")+`{"type":"mess`)
	u := startIn(t, h)
	u.Press("3")
	u.Wait("Nothing is remembered yet")
	u.Press("]")
	u.Wait("▾ Is the train mad?")
	u.Press("j")
	u.Wait("Change in Madrid.")
	u.Press("]")
	u.Wait("1 conversation", "## You", "left open", "1 damaged line", "1 secret")
	u.lacks(secret.Value)
	u.Press("e")
	u.Wait("A conversation can only be read")
	u.Press("[", "/")
	u.Type("lombada")
	u.Press("tab")
	u.Wait("The lombada is last")
	u.Press("enter")
	u.Wait("stop 80", "The lombada is last")
}

func TestHealthGroupsManyFindingsAndFollowsAFix(t *testing.T) {
	files := hometest.Files{"memory/index.md": "# Memory\n\n[[nowhere]]\n"}
	for i := range 300 {
		files[fmt.Sprintf("memory/box%d/p%d.md", i%3, i)] = "# Alone\n"
	}
	u := start(t, files)
	u.Press("3", "[")
	u.Wait("301 findings", "▸ Broken links", "▸ Out of reach")
	u.Press("j", "enter")
	u.Wait("▸ box0", "▸ box2")
	u.lacks("p1")
	u.Press("k", "enter", "j")
	u.Wait("index.md links to “nowhere”")
	u.Press("e", "ctrl+x", "ctrl+s", "esc")
	u.Wait("300 findings")
	u.reading()
	u.Gone("nowhere")
}

func TestSharingForgettingHistoryAndSentAreOneKeyAway(t *testing.T) {
	u := start(t, hometest.Files{"HUMAN.md": "# Ada\n\n## Tea\n\nTakes her tea with salt.\n"})
	u.open("HUMAN.md")
	u.Press("G", "S")
	u.Wait("Who may see “Tea” in HUMAN.md?")
	u.Press("3", "enter")
	u.Wait("<!-- share: T3 -->", "marked for T3")
	u.Click("Takes her tea")
	u.Press("X")
	u.Wait("─ Forget", "esc cancel")
	u.Press("esc")
	u.Gone("esc cancel")
	u.Press("W")
	u.Wait("esc close")
	u.Press("esc", "H")
	u.Gone("Sent with every call")
	u.Wait("HUMAN.md")
}

func TestANarrowTerminalShowsOnePaneAtATime(t *testing.T) {
	u := start(t, linked)
	u.Resize(60, 20)
	u.open("HUMAN.md")
	u.Wait("Ada")
	u.lacks("Sent with every call")
	u.Press("esc")
	u.Wait("Sent with every call")
}
