package forget

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"clawa/home"
	"clawa/home/hometest"
	"clawa/home/room/roomlog"
	"clawa/home/sent"
	"clawa/home/trust"
	"clawa/memory/git/gittest"
	"clawa/memory/review"
	"clawa/memory/scan/scantest"
	"clawa/memory/seeded"
	"clawa/memory/store"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func places(copies []Copy) (list []string) {
	for _, c := range copies {
		list = append(list, fmt.Sprint(c.Kind, " ", c.Path))
	}
	return list
}

func TestForgetLeavesNoCopyInFilesOrState(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	secret := scantest.Fakes(1)[0].Value
	const note = home.NotesDir + "/1/main/notes/n.md"
	h := hometest.New(t, hometest.Files{
		"TOOLS.md":      "\ufeff# Tools\r\n- " + secret + "\r\n- Push with " + secret + " daily\r\n",
		"memory/old.md": "was " + secret + "\n",
		"memory/u.md":   string(store.Encode("key "+secret+"\n", []byte{0xff, 0xfe})),
		note:            secret + "\nkept\n",
		"deploy.sh":     "TOKEN=" + secret + "\n",
	})
	gittest.Init(t, h.Root)
	gittest.CommitAll(t, h.Root)
	header, err := json.Marshal(map[string]any{"type": "session", "version": 3, "id": "1", "cwd": h.Root})
	must(t, err)
	hometest.Write(t, h, ".pi/sessions/1.jsonl", string(header)+"\n"+`{"type":"message","id":"a","message":{"role":"user","content":"use\n`+secret+`"}}`+"\n")
	ledger, err := h.Ledger()
	must(t, err)
	hometest.Write(t, h, "memory/old.md", "waits for review\n")
	must(t, ledger.Keep("agent"))
	_, err = ledger.Propose(review.Proposal{Title: "about " + secret}, review.Edit{Path: "memory/new.md", Data: []byte("new " + secret + "\n")})
	must(t, err)
	must(t, sent.Record(h, sent.Call{Provider: "acme", Files: []sent.File{{Path: "TOOLS.md"}}}, secret))
	db, err := h.State()
	must(t, err)
	_, err = db.Exec(`INSERT INTO mail (clawa, source, text, left_at) VALUES ('main', 'pulse', ?, 0)`, "found "+secret)
	must(t, err)

	plan, err := Find(h, secret+"\n")
	must(t, err)
	if got, want := places(plan.Removable), []string{
		"file " + note, "file TOOLS.md", "file memory/u.md",
		"history TOOLS.md", "proposal memory/new.md", "history memory/old.md", "history memory/u.md", "state " + home.StatePath,
	}; !slices.Equal(got, want) {
		t.Errorf("removable: %q", got)
	}
	if got := places(plan.Left); !slices.Equal(got, []string{"file deploy.sh", "session .pi/sessions/1.jsonl", "git .git", "provider acme"}) {
		t.Errorf("left: %q", got)
	}
	must(t, plan.Apply(t.Context()))

	if got := hometest.Read(t, h, "TOOLS.md"); got != "\ufeff# Tools\r\n- Push with  daily\r\n" {
		t.Errorf("TOOLS.md is %q", got)
	}
	must(t, filepath.WalkDir(h.Root, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || entry.Name() == "deploy.sh" || entry.Name() == "1.jsonl" {
			return err
		}
		data, err := os.ReadFile(name)
		if strings.Contains(strings.ReplaceAll(string(data), "\x00", ""), secret[8:24]) {
			t.Errorf("%s still holds it", name)
		}
		return err
	}))
	if exposures, err := sent.Exposures(h); err != nil || len(exposures) > 0 {
		t.Errorf("its fingerprint is still recorded: %v", err)
	}
	queue, err := ledger.Queue()
	must(t, err)
	if len(queue) != 2 || queue[0].Path != "memory/old.md" || queue[1].AfterText != "new \n" {
		t.Errorf("forgetting changed what waits for review: %d items", len(queue))
	}
}

func TestForgetReachesRoomsAndRescuedDrafts(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	const draft = home.StateDir + "/drafts/one/HUMAN.md"
	h := hometest.New(t, hometest.Files{draft: "Rua Nova 7\nkept\n", ".pi/sessions/headless.jsonl": `{"text":"Rua Nova 7`})
	group := trust.Room{Key: "chat:group:1", Tier: trust.T3}
	session := roomlog.Next(h, group)
	must(t, session.Begin())
	file, _ := h.Store.Rel(session.File)
	const entry = `{"type":"message","id":"a","message":{"role":"user","content":"He said \"go\":\n%s, at 8"}}` + "\n"
	hometest.Write(t, h, file, fmt.Sprintf(entry, `rua\nNova 7`))

	plan, err := Find(h, "Rua Nova 7")
	must(t, err)
	if got := places(plan.Left); !slices.Equal(got, []string{"session .pi/sessions/headless.jsonl"}) {
		t.Errorf("left: %q", got)
	}
	must(t, plan.Apply(t.Context()))
	if got := hometest.Read(t, h, file) + hometest.Read(t, h, draft); got != fmt.Sprintf(entry, "")+"kept\n" {
		t.Errorf("got %q", got)
	}
	if roomlog.Current(h, group) != "" {
		t.Error("the room would continue the altered conversation")
	}
	if strings.Contains(hometest.Read(t, h, home.StatePath), "Nova") {
		t.Error("forgetting put a copy in the state")
	}
}

func TestForgetReachesEveryTableOfProse(t *testing.T) {
	h := hometest.New(t, nil)
	db, err := h.State()
	must(t, err)
	for _, insert := range []string{
		`INSERT INTO mail (clawa, source, text, left_at) VALUES ('main', 'pulse', ?1, 0)`,
		`INSERT INTO pulse_runs (key, started_at, failed, result) VALUES ('main:news', 0, 0, ?1)`,
		`INSERT INTO discord_messages (id, room, handle, channel, author_id, author, text, reply_to, extras, status, at)
			VALUES ('1', 'discord:channel:1', 1, '1', '2', ?1, ?1, '', 0, 'done', 0)`,
		`INSERT INTO discord_outbox (nonce, room, channel, sender, tier, reply_to, text) VALUES ('n', 'discord:channel:1', '1', '2', 3, '', ?1)`,
		`INSERT INTO remember_jobs (session, leaf, title, clawa, room, tier, provider, model, thinking, extensions, status, created, updated, text, result, error)
			VALUES ('s', 'l', ?1, 'main', '', '', '', '', '', '', 'done', 0, 0, ?1, ?1, ?1)`,
		`INSERT INTO knocks VALUES ('chat:direct:1', ?1, 1, 0)`,
	} {
		_, err := db.Exec(insert, "at Rua Nova 7 today")
		must(t, err)
	}
	plan, err := Find(h, "Rua Nova 7")
	must(t, err)
	if got := places(plan.Left); !slices.Equal(got, []string{"discord Discord"}) {
		t.Errorf("left: %q", got)
	}
	must(t, plan.Apply(t.Context()))
	if state := hometest.Read(t, h, home.StatePath); strings.Contains(state, "Nova") || !strings.Contains(state, "at  today") {
		t.Error("the state holds the text, or lost what was around it")
	}
}

func TestOnlyAProviderThatHadTheTextIsNamed(t *testing.T) {
	secret := scantest.Fakes(1)[0].Value
	h := hometest.New(t, hometest.Files{"TOOLS.md": "Push with " + secret + "\n"})
	must(t, sent.Record(h, sent.Call{Provider: "acme", Files: []sent.File{{Path: "TOOLS.md"}}}, h.Scanner().Mask(secret)))
	for text, want := range map[string]int{secret: 0, "Push with": 1} {
		plan, err := Find(h, text)
		if must(t, err); len(plan.Left) != want {
			t.Errorf("left: %v", plan.Left)
		}
	}
}

func TestForgettingCannotPublish(t *testing.T) {
	h := hometest.New(t, hometest.Files{"CLAW.md": "# Voice\n<!-- share: T4 -->\nWarm.\n# Health\nIs ill.\n"})
	if _, err := Find(h, "# Health"); err == nil || !strings.Contains(err.Error(), "CLAW.md") {
		t.Errorf("got %v", err)
	}
	_, err := Find(h, "Health")
	must(t, err)
}

func TestAFileEditedMeanwhileIsNotOverwritten(t *testing.T) {
	h := hometest.New(t, hometest.Files{"HUMAN.md": "Lives in Porto.\n", "TOOLS.md": "Porto\n"})
	plan, err := Find(h, "Porto")
	must(t, err)
	hometest.Write(t, h, "TOOLS.md", "Porto, and more\n")
	if plan.Apply(t.Context()) == nil || hometest.Read(t, h, "HUMAN.md") != "Lives in Porto.\n" {
		t.Error("a stale plan was applied")
	}
}

func TestScrub(t *testing.T) {
	for _, c := range [][3]string{
		{"Ann", "Ann is planning; ask ANN.\n", " is planning; ask .\n"},
		{"Café Rua Nova", "At cafe\u0301\r\n  rua nova daily", "At  daily"},
		{`said "no"`, `He said \"no\" twice`, "He  twice"},
		{"Lives in Porto", "a\n- Lives in Porto.\n- Lives in Porto\nb", "a\nb"},
		{"住在北京", "他住在北京市", "他市"},
	} {
		p, err := newPhrase(c[0])
		must(t, err)
		if got := p.scrub(c[1]); got != c[2] {
			t.Errorf("%q without %q is %q", c[1], c[0], got)
		}
	}
}

func TestScrubTouchesOnlyTheLinesThatHoldTheText(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		p, _ := newPhrase("abcdef-ghijkl")
		piece := rapid.SampledFrom([]string{"abcdef-ghijkl", "ABCDEF", "-ghijkl", "- ", " ", "word", "\n", "\r\n", ".", "é"})
		text := strings.Join(rapid.SliceOf(piece).Draw(t, "pieces"), "")
		left := p.scrub(text)
		if p.in(left) || strings.Count(left, "word") != strings.Count(text, "word") {
			t.Fatalf("%q became %q", text, left)
		}
		lines := slices.Collect(strings.Lines(left))
		for line := range strings.Lines(text) {
			if !p.in(line) && !slices.Contains(lines, line) {
				t.Fatalf("%q lost the line %q", text, line)
			}
		}
	})
}
