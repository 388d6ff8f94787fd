package bridge_test

import (
	"context"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"clawa/home/hometest"
	"clawa/home/pi/pitest"
	"clawa/home/remember"
)

// hear reads events until the owner has been told text.
func (c *chat) hear(text string) {
	c.Helper()
	for !strings.Contains(c.seen.String(), text) {
		c.until("method", "notify")
	}
	_, rest, _ := strings.Cut(c.seen.String(), text)
	c.seen.Reset()
	c.seen.WriteString(rest)
}

func (c *chat) slash(command, answer string) {
	c.Helper()
	c.do(object{"type": "prompt", "message": command})
	c.hear(answer)
}

func TestTheMemoryCommand(t *testing.T) {
	h := newHouse(t, hometest.Files{"HUMAN.md": "# Human\n"})
	c := h.open()
	c.slash("/memory", "Nothing has been remembered yet")
	c.slash("/memory remember", "nothing has been said")
	c.slash("/memory forget", "use /memory, /memory remember")
	c.slash("/memory retry 9", `no job "9"`)
	h.wantRequests(0, "after commands")

	c.prompt("I take trains")
	frozen := h.latest()
	h.Script(pitest.Reply{Status: 401, Text: "bad key"})
	c.slash("/memory remember", "Remembering “I take trains” in the background (job 1)")
	if h.latest() == frozen {
		t.Error("the next chat would resume the frozen conversation")
	}
	c.hear("bad key")
	c.slash("/memory", "To try again: /memory retry 1")

	h.Script(pitest.Calling("memory_file", object{"action": "append", "path": "HUMAN.md", "text": "Takes trains.\n"}))
	c.slash("/memory retry 1", "Trying “I take trains” again")
	c.hear("a proposal for 1 file is waiting")
	c.prompt("a new start")
	wantText(t, h.Last().Text(), false, "trains")

	h.open().hear("a proposal is waiting")
}

func TestAJobOutlivesItsPi(t *testing.T) {
	h := newHouse(t, nil)
	provider := write(t, filepath.Join(t.TempDir(), "provider.ts"), `export default (pi) => pi.registerProvider("private", {
  api: "openai-completions", baseUrl: "`+h.URL+`/openai-completions", apiKey: "mock",
  models: [{ id: "mock", name: "mock", input: ["text"], reasoning: false, contextWindow: 100000, maxTokens: 1000,
    cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 } }] });`)
	gone := make(chan struct{})
	h.Script(pitest.Reply{Text: "Hi."})
	h.Respond(func(pitest.Request) pitest.Reply {
		<-gone
		return pitest.Reply{Text: "Nothing to keep."}
	})
	h.say("hello", "/memory remember", "-e", provider, "--model", "private/mock")
	close(gone)
	ctx, done := context.WithTimeout(t.Context(), time.Minute)
	defer done()
	var job remember.Job
	err := remember.Follow(ctx, h.home, func(jobs []remember.Job) {
		if job = jobs[0]; job.Status.Over() {
			done()
		}
	})
	if err != nil || job.Result != "Nothing to keep." || job.Model.Provider != "private" {
		t.Errorf("%v: %+v", err, job)
	}
}

func TestAJobGoesToTheAddressThatItsConversationUsed(t *testing.T) {
	proxy, h := pitest.New(t), newHouse(t, nil)
	write(t, filepath.Join(h.AgentDir, "extensions", "proxy.ts"),
		`export default (pi) => pi.registerProvider("openai-completions", { baseUrl: "`+proxy.URL+`/openai-completions" });`)
	h.say("hello")
	h.clawa("remember")
	h.wantRequests(0, "past the proxy")
	wantText(t, proxy.Last().Text(), true, "hello", "memory_file")
}
