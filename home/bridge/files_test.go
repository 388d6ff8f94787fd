package bridge_test

import (
	"strings"
	"testing"

	"clawa/home/hometest"
	"clawa/home/pi/pitest"
	"clawa/home/sent"
	"clawa/memory/scan/scantest"
)

func TestPisOwnToolsWriteSecretsBackForTheirMasks(t *testing.T) {
	secret := scantest.Fakes(1)[0].Value
	h := newHouse(t, hometest.Files{"TOOLS.md": "# Tools\nToken: " + secret + "\n", "HUMAN.md": "# Human\n"})
	mask := h.home.Scanner().Mask(secret)
	h.Script(
		pitest.Calling("write", object{"path": "TOOLS.md", "content": "# My tools\nToken: " + mask + "\n"}),
		pitest.Calling("edit", object{"path": "TOOLS.md", "edits": []object{{"oldText": "Token: " + mask, "newText": "Work token: " + mask}}}),
		pitest.Calling("write", object{"path": "HUMAN.md", "content": "Token: " + mask + "\n"}),
	)
	wantText(t, h.say("tidy up").Latest(), true, "HUMAN.md was not changed", "masks nothing in this file")
	if tools, human := hometest.Read(t, h.home, "TOOLS.md"), hometest.Read(t, h.home, "HUMAN.md"); tools != "# My tools\nWork token: "+secret+"\n" || human != "# Human\n" {
		t.Errorf("TOOLS.md holds %q, and HUMAN.md %q", tools, human)
	}
	h.say("and later")
	for _, request := range h.Requests() {
		wantText(t, request.Text(), false, secret)
	}
}

func TestWhatTheShellPrintsIsRecordedAsSent(t *testing.T) {
	printed := map[string]bool{"cat": true, "glob/a": true, "grep/hit": true, "failed": true, "grep/miss": false, "listed": false, "counted": false}
	files := hometest.Files{}
	for name := range printed {
		files["memory/"+name+".md"] = "The page called " + name + ".\n"
	}
	h := newHouse(t, files)
	h.Script(pitest.Reply{Calls: []pitest.Call{
		{Name: "bash", Arguments: object{"command": "cd memory; ls; cat -n cat.md glob/*.md; wc counted.md; grep -rn hit grep"}},
		{Name: "bash", Arguments: object{"command": "cat memory/failed.md; false"}},
	}})
	h.say("look around")
	for name, want := range printed {
		if seen, err := sent.Seen(h.home, "memory/"+name+".md"); err != nil || len(seen) > 0 != want {
			t.Errorf("%s: recorded as %v, %v", name, seen, err)
		}
	}
}

func TestNestedInstructionsReturnAfterACompactionWithinATurn(t *testing.T) {
	h := newHouse(t, hometest.Files{"work/AGENTS.md": "NESTED-RULE\n", "work/a.md": "a\n", "long.txt": strings.Repeat("Filler.\n", 100)})
	h.Set(t, "compaction", object{"keepRecentTokens": 1})
	read, filling := pitest.Calling("read", object{"path": "work/a.md"}), pitest.Calling("read", object{"path": "long.txt"})
	filling.Tokens = pitest.ContextWindow - 100
	replies := []pitest.Reply{read, filling, read, {Text: "ok"}}
	h.Respond(func(r pitest.Request) (reply pitest.Reply) {
		if len(r.Tools()) == 0 {
			return pitest.Reply{Text: "THE-SUMMARY"}
		}
		reply, replies = replies[0], replies[1:]
		return reply
	})
	last := h.say("work on")
	wantText(t, last.Text(), true, "THE-SUMMARY")
	wantText(t, last.Latest(), true, "NESTED-RULE")
}
