package nextcall_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"clawa/home"
	"clawa/home/hometest"
	"clawa/home/pi/pitest"
	"clawa/home/portrait"
	"clawa/home/trust"
	"clawa/memory/scan/scantest"
	"clawa/memory/store"
	"clawa/tui/screen"
	"clawa/tui/tuitest"
)

const claw = "# Voice\n<!-- share: T3 -->\nSpeaks SHARED-VOICE.\n\n# Habits\nKeeps PRIVATE-HABIT.\n"

var overlong = "# Noor\n## Travel\n" + strings.Repeat("- Prefers trains, as ever.\n", 300) + "## Health\nPAST-THE-CUT\n"

func newHome(t testing.TB, files hometest.Files) *home.Home {
	t.Setenv("PI_CODING_AGENT_DIR", t.TempDir())
	t.Setenv("CLAWA_PI", "no-such-pi")
	return hometest.New(t, files)
}

func open(t testing.TB, h *home.Home, width int) *tuitest.Terminal {
	term := tuitest.Start(t, h, width, 30)
	term.Press("4")
	term.Wait("In this call")
	return term
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func conversation(texts ...string) string {
	lines := []string{`{"type":"session","version":3,"id":"a","timestamp":"2030-01-01T00:00:00Z","cwd":"/"}`}
	for i, text := range texts {
		lines = append(lines, fmt.Sprintf(`{"type":"message","id":"%d","parentId":"%d","message":{"role":"user","content":%q}}`, i+1, i, text))
	}
	return strings.Join(lines, "\n") + "\n"
}

func TestACutIsShownAndCuredByMovingASection(t *testing.T) {
	h := newHome(t, hometest.Files{"CLAW.md": claw, "HUMAN.md": overlong, "memory/index.md": "# Index\n"})
	term := open(t, h, 100)
	term.Wait("cut here: the rest is not sent", "PAST-THE-CUT", `losing "Health"`, "7,999 of 8,140 units sent", "1 page")
	term.Press("m")
	term.Wait("Move which section")
	term.Type("Travel")
	term.Press("enter")
	term.Wait("Move a section to memory")
	term.Press("enter")
	term.Wait("2 pages", "8,000 allowed")
	term.Gone("cut here")
}

func TestEditingStartsAtTheCut(t *testing.T) {
	h := newHome(t, hometest.Files{"HUMAN.md": overlong})
	term := open(t, h, 100)
	term.Wait("cut here")
	term.Press("e")
	term.Wait("ctrl+s")
	term.Type("HERE")
	term.Press("ctrl+s")
	term.Until("the edit is saved at the cut", func() bool {
		return strings.Contains(strings.Split(hometest.Read(t, h, "HUMAN.md"), "\n")[297], "HERE")
	})
}

func TestWhatIsDroppedKeptOutAndUnknown(t *testing.T) {
	h := newHome(t, hometest.Files{
		"CLAW.md": overlong, "HUMAN.md": overlong, "CLAWAS.md": overlong, "TOOLS.md": "NO-BUDGET-LEFT\n",
		"../AGENTS.md": "PARENT-RULE\n", "CLAWA.png": "not a picture",
	})
	term := open(t, h, 160)
	term.Click("TOOLS.md")
	term.Wait("dropped", "units are left after CLAW.md (8,0", "NO-BUDGET-LEFT")
	term.Click("../AGENTS.md")
	term.Wait("Not sent: outside the home.")
	term.Press("e")
	term.Wait("not a text file of the home")
	term.Click("Not known yet")
	term.Wait("Pi's own prompt, its tools and the model are not known")
	term.Press("g")
	term.Wait("error · document-dropped", "image-invalid")
}

func TestAnOutsideEditKeepsThePlace(t *testing.T) {
	var numbered strings.Builder
	for i := range 100 {
		fmt.Fprintf(&numbered, "Fact %d.\n", i)
	}
	h := newHome(t, hometest.Files{"CLAW.md": claw, "HUMAN.md": numbered.String()})
	term := open(t, h, 100)
	term.Press("j", "enter", "G")
	term.Wait("Fact 99.")
	hometest.Write(t, h, "AGENTS.md", "A row above the cursor.\n")
	hometest.Write(t, h, "HUMAN.md", "") // As a writer leaves it for a moment.
	term.Gone("Fact 99.")
	hometest.Write(t, h, "HUMAN.md", strings.Replace(numbered.String(), "Fact 98.", "Edited \x1b[2J.", 1))
	term.Wait("AGENTS.md", "Edited ␛[2J.", "Fact 99.")
}

func TestShrinkingThePortrait(t *testing.T) {
	var picture bytes.Buffer
	must(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 2048, 512))))
	h := newHome(t, hometest.Files{"CLAW.md": claw, "CLAWA.png": picture.String()})
	term := open(t, h, 160)
	term.Press("G")
	term.Wait("2,048×512 px", "1,024×256 px", "s shrink")
	term.Press("s")
	term.Gone("s shrink")
	if p, _ := portrait.Load(h); p == nil || p.Size.Width != 1024 {
		t.Errorf("the portrait is %+v", p)
	}
}

func TestASecretShowsOnlyWhileRevealed(t *testing.T) {
	secret := scantest.Fakes(1)[0].Value
	h := newHome(t, hometest.Files{"CLAW.md": "Token: " + secret + "\n", ".pi/sessions/a.jsonl": conversation("Keep " + secret)})
	term := open(t, h, 160)
	term.Wait("Token: [secret:")
	term.Press("j")
	term.Wait("Keep ••••••••", "holds a secret")
	term.Press("R")
	term.Wait("Keep " + secret)
	term.Press("1")
	term.Gone("In this call")
	term.Press("4")
	term.Wait("Conversation")
	term.Click("Conversation")
	term.Wait("Keep ••••••••")
}

func withGroup(t *testing.T) *home.Home {
	h := newHome(t, hometest.Files{"HUMAN.md": "Likes trains.\n"})
	must(t, h.Save("write", store.Change{Path: "CLAW.md", Data: []byte(claw)}))
	must(t, h.SetRoom(trust.Entry{Key: "chat:group:7", Tier: trust.T3, Name: "Book club"}))
	return h
}

func TestViewAsARoom(t *testing.T) {
	h := withGroup(t)
	term := open(t, h, 160)
	term.Press("r")
	term.Wait("Book club")
	term.Press("enter")
	term.Wait("Book club T3", "T3 gets", "T1 gets", "Kept out")
	if shown := term.Screen(); strings.Count(shown, "SHARED-VOICE") != 2 || strings.Count(shown, "PRIVATE-HABIT") != 1 {
		t.Errorf("the columns are wrong:\n%s", shown)
	}
	term.Resize(80, 24)
	term.Wait("▌ Speaks SHARED-VOICE.", "6   Keeps PRIVATE-HABIT.")

	must(t, h.RemoveRoom("chat:group:7"))
	term.Wait("No call is made", "Refused: not in the trust list")
	term.Press("w")
	term.Wait("There is no call to show")
	term.Press("esc")
	term.Wait("Terminal T1")
}

func TestOtherScreensAskAndAreReturnedTo(t *testing.T) {
	h := withGroup(t)
	_, err := h.Ledger()
	must(t, err)
	term := tuitest.Start(t, h, 120, 30)
	term.Press("6")
	term.Wait("Book club")
	term.Click("Book club")
	term.Press("p")
	term.Wait("Book club T3", "In this call")
	term.Press("esc")
	term.Wait("Admitted")

	term.Press("4")
	term.Wait("Terminal T1")
	term.Send(screen.ViewCall{From: screen.Review, Overlay: map[string]string{"HUMAN.md": overlong}, After: "accepting HUMAN.md"})
	term.Wait("After accepting HUMAN.md", "cut here")
	term.Press("w")
	term.Wait("only what might be")
}

func TestTheExactRequest(t *testing.T) {
	p, secret := pitest.Use(t), scantest.Fakes(1)[0].Value
	h := hometest.New(t, hometest.Files{"HUMAN.md": "Likes trains.\n"})
	must(t, exec.Command(p.Clawa, "chat", "--home", h.Root, "--", "-p", "Keep "+secret).Run())
	hometest.Write(t, h, "HUMAN.md", "Likes boats.\n")
	term := open(t, h, 160)
	term.Wait("Pi's prompt, tools", "of the window")
	term.Press("w")
	term.Wait("Exact request", "− Likes trains.", "+ Likes boats.", "would send 1 secret", "user: Keep ••••••••")
	term.Press("e")
	term.Type("Which boat?")
	term.Press("enter")
	term.Wait("user: Which boat?")
	term.Click("user: Keep")
	term.Press("R")
	term.Wait("Keep " + secret)
	hometest.Write(t, h, "HUMAN.md", "Likes bicycles.\n")
	term.Wait("the home has changed since")
	term.Press("esc")
	term.Wait("In this call")
	if n := len(p.Requests()); n != 1 {
		t.Errorf("%d requests were sent", n)
	}
}

func TestWithoutPiAndAtAnySize(t *testing.T) {
	h := withGroup(t)
	hometest.Write(t, h, "HUMAN.md", overlong)
	term := open(t, h, 100)
	term.Press("w")
	term.Wait("The exact request cannot be shown", "npm install")
	term.Press("j", "enter", "R", "esc", "esc")
	for _, key := range []string{"", "chat:group:7"} {
		term.Send(screen.ViewCall{Key: key})
		term.Wait("In this call")
		for _, size := range [][2]int{{1, 1}, {5, 5}, {12, 7}, {30, 13}, {72, 6}, {200, 4}, {60, 24}} {
			term.Resize(size[0], size[1])
			term.Press("G", "enter", "G", "pgup", "tab", "g", "j", "j", "j", "enter", "ctrl+d", "tab")
		}
		term.Wait("Not known yet")
	}
}

// BenchmarkKeys scrolls through the longest conversation that is listed.
func BenchmarkKeys(b *testing.B) {
	texts := slices.Repeat([]string{strings.Repeat("The night train leaves at ten, they say.\n", 20)}, 10_000)
	term := open(b, newHome(b, hometest.Files{"HUMAN.md": overlong, ".pi/sessions/a.jsonl": conversation(texts...)}), 160)
	term.Frames()
	for b.Loop() {
		term.Press("G", "enter", "g", "pgdown", "j", "G", "pgup", "esc", "k", "enter", "ctrl+u", "G")
		term.Wait("PAST-THE-CUT")
		term.Press("esc", "G")
		term.Wait("night train")
	}
	frames := term.Frames()
	slices.Sort(frames)
	b.ReportMetric(frames[len(frames)*95/100].Seconds()*1000, "p95-ms/key")
}
