package bridge_test

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"clawa/home"
	"clawa/home/hometest"
	"clawa/home/mail"
	"clawa/home/pi"
	"clawa/home/pi/pitest"
	"clawa/home/sent"
	"clawa/memory/scan/scantest"
)

func TestAnOpenChatFollowsTheHome(t *testing.T) {
	h := newHouse(t, hometest.Files{
		"CLAW.md":        "FIRST-EDITION\n",
		"HUMAN.md":       strings.Repeat("Too long.\n", 900),
		"work/AGENTS.md": "NESTED-RULE\n",
		"work/a.md":      "a\n",
		"work/b.md":      "b\n",
	})
	c := h.open()
	h.Script(pitest.Reply{Calls: []pitest.Call{
		{Name: "read", Arguments: object{"path": "work/a.md"}},
		{Name: "bash", Arguments: object{"command": "cd work && cat b.md"}},
	}})
	c.prompt("one")
	hometest.Write(t, h.home, "CLAW.md", "SECOND-EDITION\n")
	h.Script(pitest.Calling("read", object{"path": "work/b.md"}))
	c.prompt("two")

	text := h.Last().Text()
	wantText(t, text, true, "SECOND-EDITION")
	wantText(t, text, false, "FIRST-EDITION")
	if n := strings.Count(text, "NESTED-RULE"); n != 1 {
		t.Errorf("the nested instructions were sent %d times", n)
	}
	if n := strings.Count(c.seen.String(), "HUMAN.md"); n != 1 {
		t.Errorf("the cut was announced %d times: %s", n, &c.seen)
	}

	first := h.latest()
	if !pi.InUse(first) {
		t.Error("the open session is not held")
	}
	wantText(t, h.say("from a second terminal").Text(), false, "NESTED-RULE")
	if h.latest() == first {
		t.Error("two chats wrote to one session")
	}
}

func TestATurnIsRecordedAndItsEditsWaitForReview(t *testing.T) {
	h := newHouse(t, hometest.Files{"HUMAN.md": "Likes trains.\n", "memory/a.md": "A\n", "memory/b.md": "B\n", "memory/c.md": "C\n"})
	db, _ := h.home.State()
	if err := mail.Leave(db, mail.Note{To: home.MainID, From: "pulse:main:news", Text: "RAIN-TODAY"}); err != nil {
		t.Fatal(err)
	}
	wantText(t, h.dryRun("hello").Body, true, "RAIN-TODAY")
	h.Script(pitest.Reply{Calls: []pitest.Call{
		{Name: "write", Arguments: object{"path": "HUMAN.md", "content": "Likes boats.\n"}},
		{Name: "read", Arguments: object{"path": "memory/a.md"}},
		{Name: "clawa_memory", Arguments: object{"action": "read_file", "path": "b.md"}},
	}})
	wantText(t, h.say("my token is "+scantest.Fakes(1)[0].Value).Text(), true, "RAIN-TODAY")

	if waiting, _ := mail.Waiting(db, home.MainID); len(waiting) != 0 {
		t.Errorf("mail still waits: %v", waiting)
	}
	for path, want := range map[string]bool{"HUMAN.md": true, "memory/a.md": true, "memory/b.md": true, "memory/c.md": false} {
		if seen, err := sent.Seen(h.home, path); err != nil || len(seen) > 0 != want {
			t.Errorf("%s: recorded as %v, %v", path, seen, err)
		}
	}
	if to, _ := sent.Recipients(h.home); len(to) != 1 || to[0].Calls != 2 || to[0].Model != pitest.Model || to[0].Room != "terminal" {
		t.Errorf("recipients: %+v", to)
	}
	if exposed, _ := sent.Exposures(h.home); len(exposed) != 1 {
		t.Errorf("secrets known to be sent: %v", exposed)
	}
	ledger, _ := h.home.PeekLedger()
	if reviewed, _ := ledger.Reviewed("HUMAN.md"); string(reviewed.Data) != "Likes trains.\n" {
		t.Errorf("the baseline holds %q", reviewed.Data)
	}
	if versions, _ := ledger.History("HUMAN.md"); len(versions) != 2 || !strings.Contains(versions[0].Origin, "terminal") {
		t.Errorf("versions kept: %+v", versions)
	}
}

func TestOtherExtensionsAreKeptAndAnOverrideIsReported(t *testing.T) {
	h := newHouse(t, hometest.Files{"CLAW.md": "I am Moss.\n", ".pi/SYSTEM.md": "CUSTOM-PROMPT\n"})
	extension := h.home.Store.Abs(".pi/extensions/other.ts")
	write(t, extension, `export default (pi) => pi.on("before_agent_start", (e) => { e.systemPromptOptions.sections.weather = "OTHER-SECTION"; });`)
	wantText(t, h.say("one").Text(), true, "I am Moss.", "CUSTOM-PROMPT", "OTHER-SECTION")

	write(t, extension, `export default (pi) => pi.on("before_agent_start", () => ({ systemPrompt: "Only this." }));`)
	_, notices := h.clawa("chat", "--", "-p", "two")
	wantText(t, notices, true, "clawa: ", "prompt")
	preview, _ := h.clawa("preview", "--json")
	wantText(t, preview, true, "prompt-overridden")
}

func TestPisFlagForNoInstructionsIsHeeded(t *testing.T) {
	h := newHouse(t, hometest.Files{"CLAW.md": "I am Moss.\n", "AGENTS.md": "ROOT-RULE\n", "work/AGENTS.md": "NESTED-RULE\n"})
	h.Script(pitest.Calling("bash", object{"command": "ls work"}))
	text := h.say("hello", "-nc").Text()
	wantText(t, text, true, "I am Moss.")
	wantText(t, text, false, "ROOT-RULE", "NESTED-RULE")
}

func TestASpecialistChatsFromItsOwnFolder(t *testing.T) {
	h := newHouse(t, hometest.Files{
		home.CrewPath:            `{"clawas": {"workers": [{"id": "scout", "cwd": "clawas/scout", "model": "openai-responses/mock-text"}]}}`,
		"CLAW.md":                "I am Moss.\n",
		"clawas/scout/CLAW.md":   "I am Scout.\n",
		"clawas/scout/CLAWA.png": portrait(t, 8),
		"clawas/scout/deep/a.md": "a\n",
	})
	cmd := h.command("chat", "--", "-p", "hello")
	cmd.Dir = h.home.Store.Abs("clawas/scout/deep")
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	wantText(t, h.Last().Text(), true, "I am Scout.", pitest.TextModel, "CLAWA.png")
	wantText(t, h.Last().Text(), false, "I am Moss.", "image/", "image omitted")
	if own, _ := pi.ListIn(h.home.Store.Abs("clawas/scout/.pi/sessions")); len(own) != 1 || own[0].Title != "hello" {
		t.Errorf("its sessions: %+v", own)
	}
}

// BenchmarkFirstRequest times a launch up to its first request, in turn with
// bare Pi, and reports the ratio of the medians.
func BenchmarkFirstRequest(b *testing.B) {
	files := hometest.Files{"AGENTS.md": "Knock first.\n", "CLAWA.png": portrait(b, 3000)}
	for _, name := range home.DocumentNames() {
		files[name] = strings.Repeat("An ordinary line about "+name+".\n", 120)
	}
	h := newHouse(b, files)
	launch := func(cmd *exec.Cmd) float64 {
		cmd.Dir = h.home.Root
		start := time.Now()
		if out, err := cmd.CombinedOutput(); err != nil {
			b.Fatalf("%s: %v: %s", filepath.Base(cmd.Path), err, out)
		}
		return h.Last().Time.Sub(start).Seconds() * 1000
	}
	var bare, ours []float64
	round := func() {
		bare = append(bare, launch(exec.Command("pi", "-p", "hello")))
		ours = append(ours, launch(h.command("chat", "--new", "--", "-p", "hello")))
	}
	round() // fills the caches
	bare, ours = nil, nil
	for b.Loop() {
		round()
	}
	median := func(times []float64) float64 { return slices.Sorted(slices.Values(times))[len(times)/2] }
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(bare), "pi-ms")
	b.ReportMetric(median(ours), "clawa-ms")
	b.ReportMetric(median(ours)/median(bare), "x-pi")
}
