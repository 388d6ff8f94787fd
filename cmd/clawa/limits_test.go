package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"clawa/home/hometest"
)

// Each input is far larger than the memory that clawa is given, so reading it would crash.
func TestInputPastALimitIsRefusedUnderAMemoryCap(t *testing.T) {
	for _, c := range []struct{ huge, script, want string }{
		{"memory/a.md", `"$0" check`, "over the limit of 64 MB"},
		{"memory/a.md", `"$0" search word`, "over the limit of 64 MB"},
		{"memory/a.md", `"$0" forget --yes 'some words'`, "over the limit of 64 MB"},
		{"HUMAN.md", `"$0" preview`, "over the limit of 64 MB"},
		{"CLAWA.png", `"$0" check`, "the limit is 50.0 MB"},
		{"a.jsonl", `"$0" preview --session a.jsonl`, "larger than 2 GB"},
		{"old/SOUL.md", `"$0" import old --home "$HOME/new"`, "over the limit of 64 MB"},
		{"", `yes | "$0" forget --yes`, "over 16 KB"},
		{"", `"$0" trust set a:group:1 T3 && yes | "$0" ask --room a:group:1 --sender 1`, "size limit of 32,768 bytes"},
		{"", `mkdir -p .clawa && yes [ | head -n 2000000 >.clawa/config.jsonc && "$0" check`, "more than 10000 objects and lists"},
	} {
		h := hometest.New(t, hometest.Files{"CLAW.md": "# Moss\n"})
		if c.huge != "" {
			hometest.Write(t, h, c.huge, "")
			if err := os.Truncate(h.Store.Abs(c.huge), 3<<30); err != nil { // Sparse, so it takes no disk.
				t.Fatal(err)
			}
		}
		clawa := clawaIn(t, h.Root)
		cmd := exec.Command("sh", "-c", "ulimit -d 524288; "+c.script, clawa.Path)
		cmd.Dir, cmd.Env = clawa.Dir, append(clawa.Env, "GOMAXPROCS=2") // Each thread's stack counts.
		if out, _ := cmd.CombinedOutput(); !strings.Contains(string(out), c.want) {
			t.Errorf("%s: want %q in:\n%.600s", c.script, c.want, out)
		}
	}
}
