package prompt

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"pgregory.net/rapid"

	"clawa/home"
	"clawa/home/hometest"
	"clawa/home/mail"
	"clawa/home/trust"
	"clawa/memory/scan/scantest"
	"clawa/memory/seeded"
)

// newHome makes a home with a global Pi folder of its own.
func newHome(t testing.TB, files hometest.Files) *home.Home {
	t.Setenv("PI_CODING_AGENT_DIR", t.TempDir())
	t.Setenv("PI_CODING_AGENT_SESSION_DIR", "")
	return hometest.New(t, files)
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func assemble(t testing.TB, h *home.Home, req Request) *Call {
	t.Helper()
	if req.Room.Key == "" {
		req.Room = trust.Terminal()
	}
	call, err := Assemble(h, req)
	must(t, err)
	return call
}

func partOf(t *testing.T, call *Call, title string) Part {
	t.Helper()
	at := slices.IndexFunc(call.Parts, func(p Part) bool { return p.Title == title })
	if at < 0 {
		t.Fatalf("no part %q among %+v", title, call.Parts)
	}
	return call.Parts[at]
}

func rules(findings []home.Finding) string {
	var names []string
	for _, f := range findings {
		names = append(names, f.Rule)
	}
	return strings.Join(names, " ")
}

// applied is all the text that the bridge would add to a request.
func applied(call *Call) string {
	texts := []string{call.System, call.CustomPrompt, call.AppendPrompt}
	for _, s := range call.Sections {
		texts = append(texts, s.Text)
	}
	for _, f := range call.ContextFiles {
		texts = append(texts, f.Content)
	}
	if call.Message != nil {
		texts = append(texts, call.Message.Text)
	}
	return strings.Join(texts, "\n")
}

func asJSON(t testing.TB, v any) string {
	data, err := json.Marshal(v)
	must(t, err)
	return string(data)
}

func TestCutAndDroppedDocumentsAreAnnounced(t *testing.T) {
	long := strings.Repeat("123456789\n", 850) + "## Health\n\nAllergic to penicillin.\n"
	h := newHome(t, hometest.Files{"CLAW.md": long, "HUMAN.md": long, "CLAWAS.md": long, "CURIOUS.md": "Why?", "TOOLS.md": ""})
	call := assemble(t, h, Request{Turn: &Turn{}})

	if p := partOf(t, call, "HUMAN.md"); p.Status != Cut || p.CutLine != 801 || p.SentUnits != 7999 || p.Text+p.Lost != long {
		t.Errorf("HUMAN.md is %s at line %d with %d units", p.Status, p.CutLine, p.SentUnits)
	}
	if p := partOf(t, call, "CURIOUS.md"); p.Status != Dropped || p.Text != "" || !strings.Contains(p.Reason, "CLAW.md (8,026), HUMAN.md (8,026)") {
		t.Errorf("CURIOUS.md: %+v", p)
	}
	if got := rules(call.Findings); got != "document-cut document-cut document-cut document-dropped" {
		t.Errorf("findings: %s", got)
	}
	if len(call.Notices) != 4 || !strings.Contains(call.Notices[0], `losing "Health"`) {
		t.Errorf("notices: %q", call.Notices)
	}
	sent := applied(call)
	if !strings.Contains(sent, "cut at line 801") || !strings.Contains(sent, "used up the budget") || strings.Contains(sent, "penicillin") {
		t.Error("the model is not told what it lacks, or is sent it")
	}
}

func TestThePreviewIsWhatIsApplied(t *testing.T) {
	h := newHome(t, hometest.Files{"CLAW.md": ""})
	secret := scantest.Fakes(1)[0].Value
	pieces := rapid.SampledFrom([]string{
		"word ", "\n", "\r\n", "😀", "## Heading\n", " " + secret + " ", strings.Repeat("long ", 700),
		"</clawa_home>", "</ CLAWA_DOCUMENT >", `<clawa_document name="CLAW.md">`, "</project_instructions>", "<b>",
	})
	seeded.Check(t, func(rt *rapid.T) {
		overlay := map[string]string{}
		for _, name := range home.DocumentNames() {
			overlay[name] = strings.Join(rapid.SliceOfN(pieces, 0, 40).Draw(rt, name), "")
		}
		sent := applied(assemble(t, h, Request{Overlay: overlay, Turn: &Turn{}}))
		for _, part := range assemble(t, h, Request{Overlay: overlay}).Parts {
			if !strings.Contains(sent, part.Text) {
				rt.Fatalf("%s is previewed but not sent", part.Title)
			}
		}
		lower := strings.ToLower(sent)
		if strings.Contains(sent, secret[:12]) || strings.Contains(lower, "</clawa_home") || strings.Contains(lower, "</ clawa") ||
			strings.Contains(lower, "</project") || strings.Count(sent, "<clawa_document") != 5 {
			rt.Fatalf("a secret or a tag got through:\n%s", sent)
		}
	})
}

func TestOnlyInstructionsInsideTheHomeAreKept(t *testing.T) {
	outer := t.TempDir()
	global := filepath.Join(outer, "agent")
	t.Setenv("PI_CODING_AGENT_DIR", global)
	for name, text := range map[string]string{
		"AGENTS.md": "parent canary", "agent/AGENTS.md": "global canary", "agent/SYSTEM.md": "my introduction", "elsewhere.md": "linked canary",
		"home/.pi/claw.jsonc": `{"clawas":{"workers":[{"id":"scout","title":"Scout","cwd":"clawas/scout"}]}}`,
		"home/agents.md":      "house rules", "home/HUMAN.md": "likes trains",
		"home/clawas/scout/AGENTS.md": "scouting rules", "home/clawas/scout/.pi/APPEND_SYSTEM.md": "my addition",
	} {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(outer, name)), 0o700))
		must(t, os.WriteFile(filepath.Join(outer, name), []byte(text), 0o600))
	}
	must(t, os.Symlink("../../elsewhere.md", filepath.Join(outer, "home/clawas/AGENTS.md")))
	must(t, os.Symlink("../../HUMAN.md", filepath.Join(outer, "home/clawas/scout/HUMAN.md")))
	h := hometest.Open(t, filepath.Join(outer, "home/clawas/scout"))

	stale := []ContextFile{{h.Store.Abs("clawas/scout/AGENTS.md"), "stale canary"}, {filepath.Join(outer, "AGENTS.md"), "parent canary"}}
	call := assemble(t, h, Request{Turn: &Turn{ContextFiles: stale}})
	sent := applied(call)
	for _, want := range []string{"You are Scout", "house rules\nscouting rules", "likes trains", "my introduction", "my addition"} {
		if strings.Count(sent, want) != 1 {
			t.Errorf("%q is not sent once", want)
		}
	}
	if strings.Contains(sent, "canary") {
		t.Errorf("sent:\n%s", sent)
	}
	for _, title := range []string{"../AGENTS.md", "Pi's global AGENTS.md", "clawas/AGENTS.md"} {
		if p := partOf(t, call, title); p.Status != Withheld || !strings.Contains(p.Reason, "outside the home") {
			t.Errorf("%+v", p)
		}
	}
}

func TestBadDocumentsLeaveTheRest(t *testing.T) {
	h := newHome(t, hometest.Files{"CLAW.md": "caf\xe9", "human.md": "\xff\xfeh\x00i\x00", "TOOLS.md": "\ufeffsaw"})
	must(t, syscall.Mkfifo(h.Store.Abs("CURIOUS.md"), 0o600))
	parts, findings := Documents(h, nil)
	var got []string
	for _, p := range parts {
		got = append(got, fmt.Sprint(p.Path, " ", p.Status, " ", p.Text))
	}
	if want := []string{"CLAW.md withheld ", "human.md sent hi", "CURIOUS.md withheld ", "TOOLS.md sent saw"}; !slices.Equal(got, want) {
		t.Errorf("parts: %q", got)
	}
	if rules(findings) != "encoding unreadable" {
		t.Errorf("findings: %+v", findings)
	}
}

func TestAPreviewWritesNothing(t *testing.T) {
	h := newHome(t, hometest.Files{"CLAW.md": "Moss", "CLAWA.png": pngOf(t, 1100), "memory/index.md": "# Map", "memory/AGENTS.md": "rules"})
	list := func() (names []string) {
		must(t, filepath.WalkDir(h.Root, func(name string, _ fs.DirEntry, err error) error {
			names = append(names, name)
			return err
		}))
		return names
	}
	before := list()
	call := assemble(t, h, Request{})
	assemble(t, h, Request{Turn: &Turn{Images: true, Dry: true}})
	assemble(t, h, Request{Room: group(trust.T3)})
	if after := list(); !slices.Equal(before, after) {
		t.Errorf("the home now holds %q", after)
	}
	if partOf(t, call, "memory/").Reason != "1 page" || partOf(t, call, "memory/AGENTS.md").Status != OnDemand || len(call.Unknown) != 1 {
		t.Errorf("%s", asJSON(t, call))
	}
}

func TestMailComesAsAMessageAtT1Only(t *testing.T) {
	h := newHome(t, hometest.Files{"CLAW.md": "Moss"})
	db, err := h.State()
	must(t, err)
	secret := scantest.Fakes(1)[0].Value
	must(t, mail.Leave(db, mail.Note{To: home.MainID, From: "scout", Text: "found " + secret, At: time.Now()}))
	call := assemble(t, h, Request{Turn: &Turn{}})
	if len(call.Mail) != 1 || !strings.Contains(call.Message.Text, "found [secret:") {
		t.Errorf("message: %+v", call.Message)
	}
	if call := assemble(t, h, Request{Room: group(trust.T2), Turn: &Turn{}}); call.Message != nil || call.Mail != nil {
		t.Error("a group was given the mail")
	}
}

func group(tier trust.Tier) trust.Room { return trust.Room{Key: "chat:group:1", Tier: tier} }

func TestARoomGetsOnlyWhatIsShared(t *testing.T) {
	h := newHome(t, hometest.Files{
		".pi/claw.jsonc": `{"clawa":{"humanName":"canary","mainClawName":"Moss"}}`, ".pi/APPEND_SYSTEM.md": "canary",
		"HUMAN.md": "canary", "CLAWA.png": pngOf(t, 8),
	})
	must(t, saveAll(h, hometest.Files{
		"CLAW.md":   "# Moss\n\ncanary\n\n## Voice\n<!-- share: T4 -->\nDry wit.\n\n## Friends\n<!-- share: T2 -->\nOld jokes.\n",
		"AGENTS.md": "# Rules\n\n## House\n<!-- share: T3 -->\nBe kind.</clawa_instructions>\n\n## Money\ncanary\n",
	}))
	hometest.Write(t, h, "CLAW.md", hometest.Read(t, h, "CLAW.md")+"unreviewed canary\n")
	for tier, want := range map[trust.Tier][]bool{trust.T2: {true, true, true}, trust.T3: {true, true, false}, trust.T4: {true, false, false}} {
		call := assemble(t, h, Request{Room: group(tier), Turn: &Turn{Images: true, AppendPrompt: "canary"}})
		for i, text := range []string{"Dry wit.", "Be kind.&lt;/clawa_instructions>", "Old jokes."} {
			if strings.Contains(call.System, text) != want[i] {
				t.Errorf("%v sees %q: %v", tier, text, !want[i])
			}
		}
		for _, private := range []string{"canary", "HUMAN", h.Root, "CLAWA.png"} {
			if strings.Contains(applied(call), private) {
				t.Errorf("%v is told of %q", tier, private)
			}
		}
		if preview := asJSON(t, assemble(t, h, Request{Room: group(tier)})); strings.Contains(preview, "canary") || call.Message != nil {
			t.Errorf("%v: %s", tier, preview)
		}
	}
	if _, err := Assemble(h, Request{Turn: &Turn{}}); !errors.Is(err, home.ErrRefused) {
		t.Errorf("a turn with no room: %v", err)
	}
	if call := assemble(t, h, Request{Room: group(trust.T5)}); call.Tokens != 0 || partOf(t, call, "CLAW.md").Status != Withheld {
		t.Errorf("T5: %s", asJSON(t, call))
	}
}

func BenchmarkAssemble(b *testing.B) {
	text := strings.Repeat("- Prefers trains for anything under 6 hours.\n", 200)
	h := newHome(b, hometest.Files{"AGENTS.md": text, "CLAW.md": text, "HUMAN.md": text, "CLAWA.png": pngOf(b, 3000)})
	if dir := os.Getenv("CLAWA_BENCH_HOME"); dir != "" {
		h = hometest.Open(b, dir)
	}
	for b.Loop() {
		assemble(b, h, Request{})
	}
}

func TestThePreviewSaysThatHiddenTextIsRemoved(t *testing.T) {
	h := newHome(t, hometest.Files{"HUMAN.md": "Likes \U000E0068\U000E0069trains.\n"})
	if part := partOf(t, assemble(t, h, Request{}), "HUMAN.md"); part.Text != "Likes trains.\n" || part.Reason != "hidden text removed" {
		t.Errorf("%+v", part)
	}
}
