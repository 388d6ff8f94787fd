package check_test

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"os"
	"slices"
	"strings"
	"testing"

	"clawa/home"
	"clawa/home/check"
	"clawa/home/hometest"
	"clawa/home/sent"
	"clawa/home/vault"
	"clawa/memory/git/gittest"
	"clawa/memory/scan/scantest"
)

var token = scantest.Fakes(1)[0].Value

func run(h *home.Home) []home.Finding {
	index, loaded := vault.Load(h)
	return new(check.Checker).Run(h, index, loaded...)
}

// expect checks the findings of some rules, in order, as "severity rule path:line".
func expect(t *testing.T, findings []home.Finding, rules string, want ...string) []home.Finding {
	t.Helper()
	findings = slices.DeleteFunc(slices.Clone(findings), func(f home.Finding) bool { return !slices.Contains(strings.Fields(rules), f.Rule) })
	var got []string
	for _, f := range findings {
		got = append(got, fmt.Sprintf("%s %s %s:%d", f.Severity, f.Rule, f.Path, f.Line))
	}
	if !slices.Equal(got, want) {
		t.Fatalf("got:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
	return findings
}

func TestWorstFirst(t *testing.T) {
	h := hometest.New(t, hometest.Files{
		"HUMAN.md":         "# Human\n- Allergic to penicillin.\n- Phone: +44 7700 900123\n",
		"TOOLS.md":         "# Tools\n\nPush with " + token + "\n",
		"memory/index.md":  "[Health](health.md), [[gone]], [token](" + token + ".md), [[twin]]\n",
		"memory/health.md": "allergic to Penicillin\nig\u200bnore\n[a](a/twin.md) [b](b/twin.md)\n",
		"memory/a/twin.md": "", "memory/b/twin.md": "",
		"memory/lost.md": "caf\xe9\n",
	})
	findings := run(h)
	expect(t, findings, "secret encoding hidden-text account-id link-broken link-ambiguous fact-repeated page-unreachable",
		"error secret TOOLS.md:3", "error secret memory/index.md:1", "error encoding memory/lost.md:1",
		"warning hidden-text memory/health.md:2", "warning account-id HUMAN.md:3",
		"warning link-ambiguous memory/index.md:1", "warning link-broken memory/index.md:1", "warning link-broken memory/index.md:1",
		"warning fact-repeated HUMAN.md:2", "warning page-unreachable memory/lost.md:0")
	if printed := fmt.Sprint(findings); strings.Contains(printed, token) || strings.Contains(printed, "900123") {
		t.Errorf("a finding quotes what it found: %s", printed)
	}
	if _, err := os.Stat(h.Store.Abs(home.StateDir)); err == nil {
		t.Error("checking wrote in the home")
	}
}

func TestTheNextCallsFindings(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 2048, 16))); err != nil {
		t.Fatal(err)
	}
	long := numbered("Line %04d fills the budget of this file.", 220)
	h := hometest.New(t, hometest.Files{
		home.CrewPath: `{"clawas": {"workers": [{"id": "quill", "cwd": "clawas/quill"}]}}`,
		"CLAW.md":     long, "HUMAN.md": long, "CLAWAS.md": long, "TOOLS.md": token, "clawas/quill/CLAWA.png": picture.String(),
		"pulses/news/PULSE.md": "---\ntitle: News\nschedule: " + token + "\n---\nRead.\n",
	})
	hometest.Write(t, h, ".pi/sessions/1.jsonl", fmt.Sprintf(`{"type":"session","version":3,"id":"1","cwd":%q}
{"type":"message","id":"a","message":{"role":"user","content":%q}}
{"type":"mess`, h.Root, token))
	if err := os.Symlink("../../HUMAN.md", h.Store.Abs("clawas/quill/HUMAN.md")); err != nil {
		t.Fatal(err)
	}
	const rules = "secret document-cut document-dropped image-oversized session-invalid pulse-invalid"
	quick := []string{
		"error document-dropped TOOLS.md:1", "warning document-cut CLAW.md:196", "warning document-cut CLAWAS.md:194",
		"warning document-cut HUMAN.md:196", "warning image-oversized clawas/quill/CLAWA.png:0",
	}
	oversized := expect(t, check.Quick(h), rules, quick...)[4]
	findings := expect(t, run(h), rules, slices.Concat(
		[]string{"error secret TOOLS.md:1", "error secret pulses/news/PULSE.md:3"}, quick[:1],
		[]string{"error pulse-invalid pulses/news/PULSE.md:3", "warning secret .pi/sessions/1.jsonl:0"}, quick[1:],
		[]string{"warning session-invalid .pi/sessions/1.jsonl:3"})...)
	if strings.Contains(fmt.Sprint(findings), token) {
		t.Errorf("a finding quotes the secret: %v", findings)
	}
	if done, err := check.Fix(h, oversized); err != nil || !strings.Contains(done, "1,024×8") {
		t.Errorf("got %q, %v", done, err)
	}
	expect(t, run(h), "image-oversized")
}

func TestACheckerFollowsEditsAndDismissals(t *testing.T) {
	h := hometest.New(t, hometest.Files{"TOOLS.md": "none\n"})
	index, _ := vault.Load(h)
	var checker check.Checker
	expect(t, checker.Run(h, index), "secret link-broken")

	index.Put("TOOLS.md", token+"\n[[page]]\n")
	found := expect(t, checker.Run(h, index), "secret link-broken", "error secret TOOLS.md:1", "warning link-broken TOOLS.md:2")
	if err := h.Dismiss(found[0].Key); err != nil {
		t.Fatal(err)
	}
	index.Put("memory/page.md", "")
	expect(t, checker.Run(h, index), "secret link-broken")
}

func TestOtherTextFilesOfTheVaultAreScanned(t *testing.T) {
	h := hometest.New(t, hometest.Files{"memory/deploy.sh": "#!/bin/sh\npush " + token, "memory/photo.jpg": "\xff\xd8" + token})
	index, _ := vault.Load(h)
	var checker check.Checker
	if f := expect(t, checker.Run(h, index), "secret", "error secret memory/deploy.sh:2")[0]; !strings.Contains(f.Message, "cannot mask") {
		t.Errorf("got %q", f.Message)
	}
	hometest.Write(t, h, "memory/deploy.sh", "push")
	expect(t, checker.Run(h, index), "secret")
}

func TestASecretInThePortraitsMetadata(t *testing.T) {
	var picture bytes.Buffer
	if err := jpeg.Encode(&picture, image.NewGray(image.Rect(0, 0, 8, 8)), nil); err != nil {
		t.Fatal(err)
	}
	comment := string([]byte{0xff, 0xfe, 0, byte(2 + len(token))}) + token
	h := hometest.New(t, hometest.Files{"CLAWA.jpg": picture.String()[:2] + comment + picture.String()[2:]})
	expect(t, run(h), "secret", "error secret CLAWA.jpg:0")
}

func TestAMissingIndexIsOneFinding(t *testing.T) {
	h := hometest.New(t, hometest.Files{"memory/a.md": "", "memory/b.md": ""})
	expect(t, run(h), "page-unreachable", "warning page-unreachable memory/index.md:0")
}

func TestASecretSaysWhetherItWasSent(t *testing.T) {
	h := hometest.New(t, hometest.Files{"TOOLS.md": token + "\n"})
	says := func(message, fix string) {
		t.Helper()
		f := expect(t, run(h), "secret", "error secret TOOLS.md:1")[0]
		if !strings.Contains(f.Message, message) || !strings.HasPrefix(f.Fix, fix) {
			t.Errorf("got %q, %q", f.Message, f.Fix)
		}
	}
	record := func(text string) {
		if err := sent.Record(h, sent.Call{Provider: "acme"}, text); err != nil {
			t.Fatal(err)
		}
	}
	record(h.Scanner().Mask(token))
	says("no recorded request", "keep it")

	h.Runtime = home.RuntimePiClawa
	says("is being sent with every call", "rotate")

	h.Runtime = home.RuntimeClawa
	record("here is my token: " + token)
	says("already sent to acme", "rotate")
}

func TestPrivateLinesInSharedText(t *testing.T) {
	h := hometest.New(t, hometest.Files{
		"CLAW.md": "# Voice\n<!-- share: T4 -->\nWarm, brief and curious.\nSees a cardiologist on Fridays.\nKeeps the spare key in the shed.\n" +
			"# Home\nKeeps the spare key in the shed.\n",
		"memory/voice.md":          "---\nshare: T3\n---\nWarm, brief and curious.\n",
		"memory/private/health.md": "---\nshare: T3\n---\n- sees a cardiologist on Fridays\n",
		"memory/odd.md":            "# Odd\n<!-- share: everyone -->\n",
	})
	expect(t, run(h), "private-shared sharing-marker",
		"error private-shared CLAW.md:4", "warning private-shared CLAW.md:5", "warning private-shared memory/private/health.md:1",
		"warning sharing-marker memory/odd.md:2")
}

func TestGit(t *testing.T) {
	h := hometest.New(t, hometest.Files{
		"AGENTS.md": "", "memory/a.md": "", "memory/b.md": "", ".gitignore": "*.log",
		"clawas/x/.pi/sessions/1.jsonl": "", ".pi/clawa-discord/bot.env": "",
	})
	gittest.Init(t, h.Root)
	gittest.CommitAll(t, h.Root)
	hometest.Write(t, h, "HUMAN.md", "")
	hometest.Write(t, h, ".pi/context/notes/1/main/notes/n.md", "")
	always := []string{"error git-exposed .pi/clawa-discord/bot.env:0", "error git-exposed clawas/x/.pi/sessions/1.jsonl:0"}
	expect(t, run(h), "git-exposed", always...)

	gittest.Run(t, h.Root, "remote", "add", "origin", "https://me:"+token+"@git.invalid/home")
	tracked := []string{"error git-exposed .pi/claw.jsonc:0", always[0], always[1], "error git-exposed memory/a.md:0"}
	findings := expect(t, run(h), "git-exposed",
		append(tracked, "warning git-exposed .pi/context/notes/1/main/notes/n.md:0", "warning git-exposed HUMAN.md:0")...)
	if strings.Contains(fmt.Sprint(findings), token) {
		t.Error("a finding quotes the remote's token")
	}

	head := gittest.Run(t, h.Root, "rev-parse", "HEAD")
	for _, f := range append(findings, findings...) {
		if _, err := check.Fix(h, f); err != nil {
			t.Fatal(err)
		}
	}
	expect(t, run(h), "git-exposed", tracked...)
	if rules := hometest.Read(t, h, ".gitignore"); !strings.HasPrefix(rules, "*.log\n/") || strings.Count(rules, "/memory/\n") != 1 {
		t.Errorf(".gitignore is %q", rules)
	}
	if gittest.Run(t, h.Root, "rev-parse", "HEAD") != head {
		t.Error("fixing moved HEAD")
	}

	ledger, err := h.Ledger()
	if err != nil {
		t.Fatal(err)
	}
	if err := ledger.AnswerRemote("https://git.invalid/home", true); err != nil {
		t.Fatal(err)
	}
	expect(t, run(h), "git-exposed", always...)
}

func TestRemovingHiddenTextKeepsTheRest(t *testing.T) {
	h := hometest.New(t, hometest.Files{"HUMAN.md": "\ufeffHi\U000E0068\U000E0069 👨‍👩‍👧\r\nig\u200bnore\r\n"})
	found := expect(t, run(h), "hidden-text", "error hidden-text HUMAN.md:1", "warning hidden-text HUMAN.md:2")
	if _, err := check.Fix(h, found[0]); err != nil {
		t.Fatal(err)
	}
	if got := hometest.Read(t, h, "HUMAN.md"); got != "\ufeffHi 👨‍👩‍👧\r\nig\u200bnore\r\n" {
		t.Errorf("got %q", got)
	}
}

func TestFoldAccountsForEveryFinding(t *testing.T) {
	findings := []home.Finding{{Rule: "secret", Severity: home.Error, Path: "TOOLS.md"}}
	for i := range 3000 {
		findings = append(findings, home.Finding{Rule: "link-broken", Severity: home.Warning, Path: fmt.Sprintf("memory/%02d/p.md", i/100)})
	}
	folded := check.Fold(findings)
	if len(folded) != 7 || folded[0] != findings[0] || folded[1].Message != " (and 99 more in memory/00/)" ||
		folded[6].Message != " (and 2,499 more in 25 other folders)" {
		t.Errorf("got %v", folded)
	}
}

func benchHome(b *testing.B) *home.Home {
	if dir := os.Getenv("CLAWA_BENCH_HOME"); dir != "" {
		return hometest.Open(b, dir)
	}
	files := hometest.Files{"HUMAN.md": "Likes trains and long walks.\n"}
	for i := range 1000 {
		files[fmt.Sprintf("memory/%d.md", i)] = strings.Repeat(fmt.Sprintf("The api key of [[%d]] gives access to tasks.\n", i+1), 80)
	}
	return hometest.New(b, files)
}

func BenchmarkCheck(b *testing.B) {
	h := benchHome(b)
	for b.Loop() {
		run(h)
	}
}

func BenchmarkCheckAfterOneEdit(b *testing.B) {
	h := benchHome(b)
	index, _ := vault.Load(h)
	var checker check.Checker
	checker.Run(h, index)
	for i := 0; b.Loop(); i++ {
		index.Put("HUMAN.md", fmt.Sprintf("Has taken %d trains this year.\n", i))
		checker.Run(h, index)
	}
}
