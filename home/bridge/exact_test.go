package bridge_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"clawa/home/hometest"
	"clawa/home/pi"
	"clawa/home/pi/pitest"
	"clawa/home/sent"
	"clawa/home/trust"
	"clawa/memory/scan/scantest"
	"clawa/memory/store"
)

// furnished is a home with something of every kind, and the texts in and
// around it that must never be sent.
func furnished(t *testing.T) (h *house, keptOut []string) {
	secret := scantest.Fakes(1)[0].Value
	long := func(word string) string { return strings.Repeat("A line about "+word+".\n", 600) }
	h = newHouse(t, hometest.Files{
		"AGENTS.md":            "Knock before entering.\n",
		"CLAW.md":              "# Moss\nSpeaks \"plainly\", in 日本語 too 🦀.\n" + long("voice") + "PAST-THE-CUT\n",
		"HUMAN.md":             "Prefers FIRST-EDITION.\nToken: " + secret + "\n" + long("habits"),
		"CLAWAS.md":            long("crew"),
		"TOOLS.md":             "NO-BUDGET-LEFT\n",
		"CLAWA.png":            portrait(t, 1100),
		"memory/index.md":      "ONLY-ON-DEMAND\n",
		"memory/AGENTS.md":     "NESTED-RULE\n",
		".pi/APPEND_SYSTEM.md": "Sign off with a wave.\n",
	})
	write(t, filepath.Join(filepath.Dir(h.home.Root), "AGENTS.md"), "PARENT-RULE\n")
	write(t, filepath.Join(h.AgentDir, "AGENTS.md"), "GLOBAL-RULE\n")
	h.Set(t, "compaction", object{"keepRecentTokens": 1})
	return h, []string{secret, "PAST-THE-CUT", "NO-BUDGET-LEFT", "ONLY-ON-DEMAND", "NESTED-RULE", "PARENT-RULE", "GLOBAL-RULE"}
}

func (h *house) dryRun(message string) *pi.Wire {
	h.Helper()
	session := h.latest()
	before, requests := snapshot(h, h.home.Root, session), len(h.Requests())
	wire, err := pi.DryRun(h.Context(), h.home, pi.Turn{Room: trust.Terminal(), Session: session, Message: message})
	if err != nil {
		h.Fatal(err)
	}
	if len(h.Requests()) != requests {
		h.Error("the dry run sent a request")
	}
	if after := snapshot(h, h.home.Root, session); !reflect.DeepEqual(before, after) {
		h.Errorf("the dry run changed files:\n%v\n%v", before, after)
	}
	return wire
}

func snapshot(t testing.TB, roots ...string) map[string]store.Version {
	files := map[string]store.Version{}
	for _, root := range roots {
		_ = filepath.WalkDir(root, func(name string, _ fs.DirEntry, _ error) error {
			data, _ := os.ReadFile(name)
			files[name] = store.VersionOf(data)
			return nil
		})
	}
	return files
}

// exactTurn checks both previews against the turn that follows them.
func (h *house) exactTurn(message string, keptOut []string) pitest.Request {
	h.Helper()
	preview, _ := h.clawa("preview", "--json")
	wire := h.dryRun(message)
	got := h.say(message)
	if wire.Body != got.Body {
		at := 0
		for at < min(len(wire.Body), len(got.Body)) && wire.Body[at] == got.Body[at] {
			at++
		}
		h.Errorf("%s: they differ at byte %d:\ndry:  %.200s\nreal: %.200s", message, at, wire.Body[max(at-60, 0):], got.Body[max(at-60, 0):])
	}
	text, sent := got.Text(), 0
	for _, part := range gjson.Get(preview, "parts").Array() {
		if status := part.Get("status").Str; (status == "sent" || status == "cut") && part.Get("text").Str != "" {
			sent++
			if !strings.Contains(text, strings.TrimSpace(part.Get("text").Str)) {
				h.Errorf("%s: previewed but not sent: %.400s", message, part.Raw)
			}
		}
	}
	if sent < 5 {
		h.Errorf("%s: the preview has only %d parts with text", message, sent)
	}
	wantText(h, text, false, keptOut...)
	if n := strings.Count(got.Body, "image/"); n != 1 {
		h.Errorf("%s: the portrait is there %d times", message, n)
	}
	return got
}

func TestThePreviewIsWhatIsSent(t *testing.T) {
	for _, api := range pitest.APIs() {
		t.Run(string(api), func(t *testing.T) {
			h, keptOut := furnished(t)
			h.Speak(t, api)
			first := h.exactTurn("a first turn", keptOut)
			wantText(t, first.Text(), true, "FIRST-EDITION", "Knock before", "with a wave", "clawa-vault")
			if first.API != api || !slices.Contains(first.Tools(), "clawa_memory") {
				t.Errorf("went to %s with the tools %v", first.API, first.Tools())
			}
			session, _ := pi.Open(h.latest())
			fork := session.Leaf()

			hometest.Write(t, h.home, "HUMAN.md", strings.Replace(hometest.Read(t, h.home, "HUMAN.md"), "FIRST-", "SECOND-", 1))
			keptOut = append(keptOut, "FIRST-EDITION")
			wantText(t, h.exactTurn("after an edit", keptOut).Text(), true, "SECOND-EDITION", "a first turn")

			tree := write(t, filepath.Join(t.TempDir(), "tree.ts"), `export default (pi) => pi.registerCommand("back", { handler: (id, ctx) => ctx.navigateTree(id) });`)
			h.say("/back "+fork, "-e", tree)
			keptOut = append(keptOut, "after an edit")
			wantText(t, h.exactTurn("after a branch", keptOut).Text(), true, "a first turn")

			h.Script(pitest.Reply{Text: "ok", Tokens: pitest.ContextWindow - 100})
			h.Respond(func(pitest.Request) pitest.Reply { return pitest.Reply{Text: "THE-SUMMARY"} })
			h.say("filling the window")
			h.Respond(nil)
			keptOut = append(keptOut, "a first turn")
			wantText(t, h.exactTurn("after compaction", keptOut).Text(), true, "THE-SUMMARY", "SECOND-EDITION")
		})
	}
}

func TestTheOldestPi(t *testing.T) {
	old := pitest.NewVersion(t, pitest.Oldest)
	h, keptOut := furnished(t)
	bin, _, _ := strings.Cut(strings.TrimPrefix(old.Env[1], "PATH="), ":")
	t.Setenv("CLAWA_PI", filepath.Join(bin, "pi"))
	if program, err := pi.Find(); err != nil || program.Version != pitest.Oldest {
		t.Fatal(program, err)
	}
	h.exactTurn("a first turn", keptOut)
	hometest.Write(t, h.home, "HUMAN.md", "Prefers SECOND-EDITION.\n"+strings.Repeat("More.\n", 2000))
	h.exactTurn("after an edit", append(keptOut, "FIRST-EDITION"))

	h.Script(pitest.Calling("clawa_memory", object{"action": "read_file", "path": "index.md"}))
	wantText(t, h.say("read it").Latest(), true, "ONLY-ON-DEMAND", "NESTED-RULE")

	c := h.open()
	c.slash("/memory remember", "This is a new conversation")
	c.hear("nothing needed to change")

	requests := len(h.Requests())
	t.Setenv("CLAWA_BIN", filepath.Join(t.TempDir(), "missing"))
	if out, err := h.command("chat", "--", "-p", "hello").CombinedOutput(); err == nil || len(h.Requests()) != requests {
		t.Errorf("without a child: %v, %d requests, %s", err, len(h.Requests())-requests, out)
	}
}

func TestTheDryRunSaysWhatItCannotShow(t *testing.T) {
	h := newHouse(t, hometest.Files{"CLAW.md": "Moss\n"})
	notes := func() string { return strings.Join(h.dryRun("next").Notes, "\n") }

	h.Set(t, "compaction", object{"enabled": false})
	h.Script(pitest.Reply{Text: "ok"}, pitest.Reply{Text: "ok", Tokens: pitest.ContextWindow - 100})
	h.say("one", "two")
	h.Set(t, "compaction", object{"keepRecentTokens": 1})
	wantText(t, notes(), true, "would compact first")

	if err := os.Remove(h.latest()); err != nil {
		t.Fatal(err)
	}
	models := filepath.Join(h.AgentDir, "models.json")
	data, _ := os.ReadFile(models)
	write(t, models, strings.ReplaceAll(string(data), `"compat":{`, `"compat":{"supportsMessageThreads":true,`))
	h.Speak(t, pitest.Anthropic)
	wantText(t, notes(), true, "keeps a thread")

	// This provider skips both Pi's payload hook and fetch.
	write(t, filepath.Join(h.AgentDir, "extensions", "raw.ts"), `import http from "node:http";
export default (pi) => pi.registerProvider("raw", {
  api: "raw", baseUrl: "`+h.URL+`", apiKey: "mock",
  models: [{ id: "mock", name: "mock", input: ["text"], reasoning: false, contextWindow: 100000, maxTokens: 100,
    cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 } }],
  streamSimple(model, context) {
    http.request(model.baseUrl, { method: "POST" }).end(JSON.stringify(context));
    return new Promise(() => {});
  },
});`)
	h.Set(t, "defaultProvider", "raw")
	requests := len(h.Requests())
	_, err := pi.DryRun(t.Context(), h.home, pi.Turn{Room: trust.Terminal(), Message: "next"})
	if err == nil || !strings.Contains(err.Error(), "cannot capture a request to raw") || len(h.Requests()) != requests {
		t.Errorf("a provider with its own transport: %v, %d requests", err, len(h.Requests())-requests)
	}
}

func TestThePreviewAndTheRecordFollowASwitchOfModel(t *testing.T) {
	h := newHouse(t, hometest.Files{"CLAWA.png": portrait(t, 8), "HUMAN.md": "Likes trains.\n"})
	c := h.open()
	c.prompt("one")
	c.do(object{"type": "bash", "command": "echo $((6*7))"})
	c.do(object{"type": "set_model", "provider": pitest.Responses, "modelId": pitest.TextModel})
	preview, _ := h.clawa("preview", "--json")
	c.prompt("two")

	for _, part := range gjson.Get(preview, `parts.#(status=="sent")#`).Array() {
		if text := part.Get("text").Str; text == "" || !strings.Contains(h.Last().Text(), text) {
			t.Errorf("previewed but not sent: %.400s", part.Raw)
		}
	}
	wantText(t, preview, true, "42", "takes no images")
	c.quit()
	for path, want := range map[string]int{"CLAWA.png": 1, "HUMAN.md": 2} {
		if seen, err := sent.Seen(h.home, path); err != nil || len(seen) != want {
			t.Errorf("%s was recorded as sent to %+v, %v", path, seen, err)
		}
	}
}
