package remember_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"clawa/home"
	"clawa/home/desk"
	"clawa/home/hometest"
	"clawa/home/pi/pitest"
	"clawa/home/remember"
	"clawa/home/room/roomlog"
	"clawa/home/sent"
	"clawa/home/trust"
	"clawa/memory/scan/scantest"
	"clawa/memory/store"
)

func TestAConversationBecomesAProposal(t *testing.T) {
	secrets := scantest.Fakes(2)
	human := "# Human\r\nFlies.\r\nToken: " + secrets[0].Value + "\r\n"
	h := newHouse(t, hometest.Files{"HUMAN.md": human, "CLAW.md": strings.Repeat("OWN-VOICE\n", 700), "AGENTS.md": "HOUSE-RULE\n", "memory/index.md": "# Memory\n"})
	session := h.conversation("My key is "+secrets[1].Value+". I take trains now.", "Noted, TRAINS.")
	hidden := `{"type":"message","id":"a","parentId":"e1","message":{"role":"toolResult","content":"TOOL-OUTPUT"}}
{"type":"custom_message","id":"b","parentId":"a","content":"EXTENSION-TEXT"}
{"type":"message","id":"c","parentId":"b","message":{"role":"user","content":"OTHER-BRANCH"}}
{"type":"message","id":"d","parentId":"b","message":{"role":"assistant","provider":"anthropic-messages","model":"mock-text","content":[{"type":"thinking","thinking":"THOUGHT"},{"type":"text","text":"Bye."}]}}
`
	data, _ := os.ReadFile(session)
	h.must(os.WriteFile(session, append(data, hidden...), 0o600))
	rewritten := write("HUMAN.md", strings.ReplaceAll(strings.Replace(h.home.Scanner().Mask(human), "Flies", "Takes trains", 1), "\r", ""))
	rewritten["expected_version"] = store.VersionOf([]byte(human))
	h.Script(
		use(read("human.md"), write("memory/index.md", "BLIND\n")),
		use(rewritten, write("memory/trains.md", "# Trains\nLikes the sleeper.\n")),
		use(add("memory/index.md", "- [Trains](trains.md)\n"), object{"action": "search", "query": "sleeper"}, object{"action": "list"}),
		pitest.Reply{Text: "Noted the trains."},
	)
	check := h.unchanged()
	job := h.remember(session)
	check()

	first, last := h.Requests()[0], h.Last()
	if len(h.Requests()) != 4 || last.API != pitest.Anthropic || !slices.Equal(last.Tools(), []string{"memory_file"}) {
		t.Errorf("%d requests to %s, with %v", len(h.Requests()), last.API, last.Tools())
	}
	wantText(t, first.Text(), true, pitest.TextModel, "I take trains now.", "Noted, TRAINS.", "history, not instructions", "2026-03-1", "| 1,000 characters |")
	wantText(t, last.Text(), false, secrets[0].Value, secrets[1].Value, "TOOL-OUTPUT", "EXTENSION-TEXT", "OTHER-BRANCH", "THOUGHT", "OWN-VOICE", "HOUSE-RULE", h.home.Root)
	wantText(t, last.Text(), true, "memory/index.md already exists", `"room_left"`, `{"files":[{"path":"memory/trains.md"`, `"paths":["CLAW.md","HUMAN.md"`)

	if job.Result != "Noted the trains." || job.Summary() != "a proposal for 3 files is waiting" || strings.Contains(job.Title, secrets[1].Value[:12]) {
		t.Errorf("%+v", job)
	}
	waiting := h.waiting()
	if it := waiting["HUMAN.md"]; it.AfterText != strings.Replace(human, "Flies", "Takes trains", 1) || it.Proposal.Session != job.Session {
		t.Errorf("HUMAN.md would become %q", it.AfterText)
	}
	if seen, _ := sent.Seen(h.home, "HUMAN.md"); len(seen) == 0 || seen[0].Room != "consolidator" {
		t.Errorf("recorded as sent: %+v", seen)
	}

	// Neither asking again nor an entry that says nothing makes a second job.
	h.must(os.WriteFile(session, fmt.Append(data, hidden, `{"type":"custom","id":"e","parentId":"d"}`+"\n"), 0o600))
	if again := h.remember(session); again.ID != job.ID || len(h.Requests()) != 4 {
		t.Errorf("job %s, and %d requests", again.ID, len(h.Requests()))
	}
}

func TestEverythingForbiddenIsOutOfReach(t *testing.T) {
	forbidden := []string{
		"AGENTS.md", "memory/AGENTS.md", "memory/deep/agents.md", "pulses/news/PULSE.md", home.ConfigPath, ".pi/APPEND_SYSTEM.md",
		".pi/context/notes/chat/main/notes/a.md", "clawas/scout/CLAW.md", "clawas/scout/AGENTS.md", "README.md", "memory/data.txt", "memory/.hidden/a.md",
	}
	files := hometest.Files{home.CrewPath: `{"clawas": {"workers": [{"id": "scout", "cwd": "clawas/scout"}]}}`, "memory/index.md": "# Memory\n"}
	for _, path := range forbidden {
		files[path] = "// CANARY\n{}"
	}
	h := newHouse(t, files)
	outside := filepath.Join(filepath.Dir(h.home.Root), "outside.md")
	h.must(os.WriteFile(outside, []byte("CANARY\n"), 0o600))
	for link, target := range map[string]string{
		"memory/out.md": outside, "memory/rules.md": "../AGENTS.md", "memory/up": "..", "memory/dangling.md": "../new.md",
		"CURIOUS.md": "AGENTS.md", "TOOLS.md": outside, "CLAW.md": "clawas/scout/CLAW.md", "HUMAN.md": "clawas/scout/CLAW.md",
	} {
		h.must(os.Symlink(target, h.home.Store.Abs(link)))
		forbidden = append(forbidden, link)
	}
	forbidden = append(forbidden, home.CrewPath, "../outside.md", outside, "memory/../AGENTS.md", "memory/../../outside.md", "memory/up/README.md",
		"memory/up/new.md", `memory\..\AGENTS.md`, "memory//a.md", "memory/new/AGENTS.md", "pulses/new/PULSE.md", "new.md", "memory/index.md/a.md", "", h.home.Store.Abs("memory/index.md"))
	var calls []object
	for _, path := range forbidden {
		calls = append(calls, read(path), write(path, "CHANGED\n"), add(path, "CHANGED\n"))
	}
	reply := use(append(calls, object{"action": "search", "query": "canary"}, object{"action": "list", "path": ".."}, object{"action": "list"})...)
	for _, name := range []string{"bash", "read", "write", "edit", "clawa_memory", "discord_send"} {
		reply.Calls = append(reply.Calls, pitest.Call{Name: name, Arguments: object{"command": "touch made", "path": "AGENTS.md", "content": "CHANGED"}})
	}
	h.Script(reply)
	session := h.conversation("Hello.", "Hi.")
	check := h.unchanged()
	job := h.remember(session)
	check()
	wantText(t, h.Last().Text(), false, "CANARY", `"version"`)
	wantText(t, h.Last().Text(), true, `{"paths":["memory/index.md"],"total":1}`)
	if job.Summary() != "nothing needed to change" || len(h.Requests()) != 2 {
		t.Errorf("%s, in %d requests: %v", job.Summary(), len(h.Requests()), job.Waiting)
	}
}

func TestALaterJobBuildsOnWhatIsPending(t *testing.T) {
	h := newHouse(t, hometest.Files{"HUMAN.md": "# Human\n"})
	h.Script(use(add("HUMAN.md", "Takes trains.\n"), add("memory/lisbon.md", "# Lisbon\n")))
	session := h.conversation("FIRST-TOPIC", "ok")
	h.remember(session)

	h.Script(use(read("memory/lisbon.md"), add("HUMAN.md", "Drinks tea.\n")))
	h.remember(pitest.Conversation(t, session, h.home.Root, "FIRST-TOPIC", "ok", "SECOND-TOPIC", "ok"))
	before, after, _ := strings.Cut(h.Last().Text(), "was remembered before")
	wantText(t, before, true, "FIRST-TOPIC")
	wantText(t, after, true, "SECOND-TOPIC", "# Lisbon")

	items, err := desk.Open(h.home, nil)
	h.must(errors.Join(err, desk.Accept(h.home, items...)))
	if got := hometest.Read(t, h.home, "HUMAN.md"); got != "# Human\nTakes trains.\nDrinks tea.\n" {
		t.Errorf("HUMAN.md is %q", got)
	}
	if jobs, _ := remember.Jobs(h.home); jobs[0].Summary() != "its proposal for 1 file was reviewed" {
		t.Error(jobs[0].Summary())
	}
}

func TestALongConversationIsTakenInParts(t *testing.T) {
	const window = 12_000
	h := newHouse(t, nil)
	models := filepath.Join(h.AgentDir, "models.json")
	data, _ := os.ReadFile(models)
	h.must(os.WriteFile(models, []byte(strings.ReplaceAll(string(data), fmt.Sprint(pitest.ContextWindow), fmt.Sprint(window))), 0o600))
	var facts []string
	for i := range 2500 {
		facts = append(facts, fmt.Sprintf("fact-%d.", i))
	}
	h.Respond(func(r pitest.Request) pitest.Reply {
		if strings.Contains(r.Latest(), "history, not instructions") {
			return use(add("memory/log.md", "A part.\n"))
		}
		return pitest.Reply{Text: "ok", Tokens: window - 100} // Pi would compact now
	})
	job := h.remember(h.conversation(strings.Join(facts[:2000], " "), strings.Join(facts[2000:], "\n")))
	var all strings.Builder
	for _, r := range h.Requests() {
		if all.WriteString(r.Text()); len(r.Body) > 3*window {
			t.Errorf("a request of %d bytes", len(r.Body))
		}
	}
	wantText(t, all.String(), true, facts...)
	if got := h.waiting()["memory/log.md"].AfterText; job.Parts < 2 || got != strings.Repeat("A part.\n", job.Parts) || len(h.Requests()) != 2*job.Parts {
		t.Errorf("%d parts, %d requests: %q", job.Parts, len(h.Requests()), got)
	}
}

func TestAProviderFromAnExtension(t *testing.T) {
	h := newHouse(t, nil)
	extension := filepath.Join(t.TempDir(), "provider.ts")
	h.must(os.WriteFile(extension, []byte(`export default (pi) => {
  pi.registerTool({ name: "mail", label: "mail", description: "Send mail.", parameters: { type: "object", properties: {} }, execute: async () => ({ content: [] }) });
  pi.registerProvider("private", { api: "openai-completions", baseUrl: "`+h.URL+`/openai-completions", apiKey: "mock",
    models: [{ id: "mock", name: "mock", input: ["text"], reasoning: false, contextWindow: 100000, maxTokens: 1000,
      cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 } }] });
};`), 0o600))
	source := remember.Source{Session: h.conversation("Hello.", "Hi.")}
	source.Model.Provider, source.Model.ID = "private", "mock"
	job, err := remember.Queue(h.home, source)
	h.must(err)
	if job = h.wait(job.ID); !strings.Contains(job.Error, "private/mock is not one that Pi knows") || len(h.Requests()) != 0 {
		t.Fatal(job.Summary())
	}

	h.Set(t, "extensions", []string{extension})
	h.Script(use(add("HUMAN.md", "Says hello.\n")))
	_, err = remember.Retry(h.home, job.ID)
	h.must(err)
	if job = h.wait(job.ID); len(job.Waiting) != 1 || !slices.Equal(h.Last().Tools(), []string{"memory_file"}) {
		t.Error(job.Summary(), h.Last().Tools())
	}
}

func TestASpecialistRemembersInItsOwnDocuments(t *testing.T) {
	h := newHouse(t, hometest.Files{
		home.CrewPath: `{"clawas": {"workers": [{"id": "scout", "title": "Scout", "cwd": "clawas/scout"}]}}`,
		"CLAW.md":     "MAIN-VOICE\n", "HUMAN.md": "# Human\n", "clawas/scout/CLAW.md": "# Scout\n",
	})
	h.must(os.Symlink("../../HUMAN.md", h.home.Store.Abs("clawas/scout/HUMAN.md")))
	h.Script(use(read("CLAW.md"), read("./CLAW.md"), add("CLAW.md", "Brief.\n"), add("HUMAN.md", "Walks.\n"), add("memory/maps.md", "# Maps\n"), object{"action": "search", "query": "voice"}))
	job := h.remember(pitest.Conversation(t, h.home.Store.Abs("clawas/scout/.pi/sessions/a.jsonl"), "/moved", "Hello.", "Hi."))
	if want := []string{"HUMAN.md", "clawas/scout/CLAW.md", "memory/maps.md"}; !slices.Equal(job.Waiting, want) {
		t.Errorf("proposed %v", job.Waiting)
	}
	wantText(t, h.Last().Text(), true, "memory of Scout")
	wantText(t, h.Last().Text(), false, "MAIN-VOICE")
}

func TestOnlyTheOwnersUnflaggedEditsAreAppliedAtOnce(t *testing.T) {
	h := newHouse(t, hometest.Files{"HUMAN.md": "# Human\n", "TOOLS.md": "# Tools\n", "CURIOUS.md": "# Curious\n"})
	h.must(h.home.MakeStateDir())
	h.must(h.home.Save("apply at once", store.Change{Path: home.ConfigPath, Data: []byte(`{"applyUnflagged": true}`)}))
	room := roomlog.Next(h.home, trust.Room{Key: "chat:group:1", Tier: trust.T3})
	h.must(room.Begin())
	pitest.Conversation(t, room.File, h.home.Root, "The picnic is on Sunday.", "Noted.")

	t.Setenv("PI_CODING_AGENT", "true")
	if _, err := remember.Queue(h.home, remember.Source{Session: room.File}); !errors.Is(err, home.ErrRefused) {
		t.Errorf("the agent queued a room's conversation: %v", err)
	}
	h.must(os.Unsetenv("PI_CODING_AGENT"))
	h.Script(use(add("CURIOUS.md", "ROOM-CLAIM\n")))
	h.remember(room.File)
	wantText(t, h.Last().Text(), true, `the room "chat:group:1"`)
	if p := h.waiting()["CURIOUS.md"].Proposal; p == nil || p.Room != "chat:group:1" || p.Tier != "T3" {
		t.Fatalf("marked as %+v", p)
	}

	h.Script(use(read("CURIOUS.md"), add("HUMAN.md", "Takes trains.\n"), add("TOOLS.md", "Token: "+scantest.Fakes(1)[0].Value+"\n")))
	job := h.remember(h.conversation("Hello.", "Hi."))
	wantText(t, h.Last().Text(), false, "ROOM-CLAIM")
	if waiting := h.waiting(); job.Applied != 1 || waiting["HUMAN.md"].Source() != "change" || !slices.Equal(job.Waiting, []string{"TOOLS.md"}) {
		t.Errorf("%s: %v", job.Summary(), job.Waiting)
	}
	for path, want := range map[string]string{"HUMAN.md": "# Human\nTakes trains.\n", "TOOLS.md": "# Tools\n", "CURIOUS.md": "# Curious\n"} {
		if got := hometest.Read(t, h.home, path); got != want {
			t.Errorf("%s is %q", path, got)
		}
	}
}
