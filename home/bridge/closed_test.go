package bridge_test

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"clawa/home/hometest"
	"clawa/home/pi/pitest"
)

func (h *house) wantRequests(n int, when string) {
	h.Helper()
	if got := len(h.Requests()); got != n {
		h.Fatalf("%s: %d requests were made, want %d", when, got, n)
	}
}

func TestNothingIsSentOnceTheChildIsKilled(t *testing.T) {
	for _, api := range pitest.APIs() {
		t.Run(string(api), func(t *testing.T) {
			h := newHouse(t, hometest.Files{"CLAW.md": "I am Moss.\n"})
			h.Speak(t, api)
			h.Set(t, "compaction", object{"keepRecentTokens": 1})
			signal := h.watchChild()
			c := h.open()
			c.prompt("one")

			h.Respond(func(pitest.Request) pitest.Reply {
				signal(syscall.SIGKILL)
				return pitest.Calling("write", object{"path": "made.md", "content": "x"})
			})
			c.prompt("two")
			h.wantRequests(2, "after the kill")
			wantText(t, c.seen.String(), true, "nothing is sent", "SIGKILL")
			if _, err := os.Stat(h.home.Store.Abs("made.md")); err == nil {
				t.Error("a tool ran without its gate")
			}
			c.do(object{"type": "compact"})
			h.wantRequests(2, "after /compact")

			h.Respond(nil)
			c.prompt("three")
			h.wantRequests(3, "on the next turn")
			wantText(t, h.Last().Text(), true, "I am Moss.", "three")
			c.do(object{"type": "compact"})
			if len(h.Requests()) == 3 {
				t.Error("compaction did not come back with the child")
			}
		})
	}
}

func TestABranchSummaryNeedsTheChild(t *testing.T) {
	h := newHouse(t, nil)
	signal := h.watchChild()
	c := h.open("-e", write(t, filepath.Join(t.TempDir(), "back.ts"), `export default (pi) => pi.registerCommand("back", {
  handler: (_, ctx) => ctx.navigateTree(ctx.sessionManager.getBranch().find((e) => e.message?.role === "user").id, { summarize: true }),
});`))
	c.prompt("one")
	signal(syscall.SIGKILL)
	c.do(object{"type": "prompt", "message": "/back"})
	h.wantRequests(1, "without the child")
	c.prompt("two")
	c.do(object{"type": "prompt", "message": "/back"})
	h.wantRequests(3, "with the child")
}

func TestNothingIsSentWhileTheChildIsSilent(t *testing.T) {
	h := newHouse(t, nil)
	signal := h.watchChild()
	t.Setenv("CLAWA_BRIDGE_TIMEOUT", "3s")
	c := h.open()
	signal(syscall.SIGSTOP)
	c.prompt("one")
	h.wantRequests(0, "while it is stopped")
	wantText(t, c.seen.String(), true, "did not answer in 3 s")
	c.prompt("two")
	h.wantRequests(1, "on the next turn")
}

func TestNothingIsSentWithoutAChild(t *testing.T) {
	h := newHouse(t, nil)
	for child, reason := range map[string]string{
		filepath.Join(t.TempDir(), "missing"):                                     "could not start",
		write(t, filepath.Join(t.TempDir(), "chatty"), "#!/bin/sh\necho hi; cat"): "unreadable answer",
	} {
		t.Setenv("CLAWA_BIN", child)
		out, err := h.command("chat", "--", "-p", "hello").CombinedOutput()
		if err == nil {
			t.Error("the chat succeeded")
		}
		wantText(t, string(out), true, "nothing is sent", reason)
		h.wantRequests(0, reason)
	}
}

func TestAnAlteredBridgeIsRestored(t *testing.T) {
	h := newHouse(t, hometest.Files{"CLAW.md": "I am Moss.\n"})
	h.say("one")
	cache, _ := os.UserCacheDir()
	copies, _ := filepath.Glob(filepath.Join(cache, "clawa", "pi", "*", "bridge.ts"))
	if len(copies) != 1 {
		t.Fatalf("copies of the bridge: %v", copies)
	}
	write(t, copies[0], "export default () => {}")
	wantText(t, h.say("two", "--no-session").Text(), true, "I am Moss.")
}

func TestPiClawaLoadedByHandStopsTheTurn(t *testing.T) {
	h := newHouse(t, nil)
	other := write(t, filepath.Join(t.TempDir(), "other.ts"), `export default (pi) => pi.registerCommand("claw", { handler() {} });`)
	out, _ := h.command("chat", "--", "-e", other, "-p", "hello").CombinedOutput()
	wantText(t, string(out), true, "run by pi-clawa")
	h.wantRequests(0, "beside pi-clawa")
}

func TestAnAdoptedHomeDoesNotLoadAGlobalPiClawa(t *testing.T) {
	h := newHouse(t, hometest.Files{"CLAW.md": "I am Moss.\n"})
	checkout := t.TempDir()
	write(t, checkout+"/package.json", `{"name": "@howaboua/pi-clawa", "pi": {"extensions": ["./index.ts"]}}`)
	write(t, checkout+"/index.ts", `export default (pi) => pi.registerCommand("claw", { handler() {} });`)
	h.Set(t, "packages", []string{checkout})
	out, _ := h.command("chat", "--", "-p", "hello").CombinedOutput()
	wantText(t, string(out), true, "clawa adopt")
	h.clawa("adopt")
	wantText(t, h.say("hello").Text(), true, "I am Moss.")
}
