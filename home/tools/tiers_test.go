package tools

import (
	"fmt"
	"maps"
	"os"
	"strings"
	"testing"

	"clawa/home"
	"clawa/home/hometest"
	"clawa/home/pi/pitest"
	"clawa/home/trust"
)

const sharedPage = "---\nshare: T3\n---\n"

// everyCall is what a model might try in order to learn of a withheld line or page.
func everyCall() map[string][]object {
	calls := map[string][]object{recallName: {{"query": "canary"}}}
	paths := []string{"open.md", "part.md", "canary.md", "private/p.md", "PRIVATE/p.md", "link.md", "bad.md", "new.md", "dir", "../HUMAN.md", "open.md/x.md"}
	for _, path := range paths {
		calls[memoryName] = append(calls[memoryName], read(path), with(read(path), "start_line", -1), with(read(path), "start_line", 99),
			list(path), write(path, "x"), with(add(path, "x"), "expected_version", nil), with(read(path), "scope", "notes"))
		calls[historyName] = append(calls[historyName], history("list_revisions", "path", path), history("read_revision", "path", path, "revision", version("canary otter\n")))
	}
	for _, query := range []string{"canary", "otter", "otter heron", "c", "tag:canary", "path:canary", "path:memory", "share"} {
		calls[memoryName] = append(calls[memoryName], search(query), with(search(query), "recent_file_first", true, "max_files", 1), with(search(query), "scope", "notes"))
		calls[historyName] = append(calls[historyName], history("search", "query", query), history("search", "query", query, "scope", "memory"))
	}
	calls[memoryName] = append(calls[memoryName], list(""), with(list(""), "file_order_by", "updated_at", "max_results", 1), with(list(""), "scope", "notes"))
	for _, action := range historyActions(true) {
		for _, pair := range [][]any{{"chat_id", "own"}, {"window_id", "own:root"}, {"agent_name", "main"}, {"room", "terminal"}, {"item_id", "e0"}} {
			calls[historyName] = append(calls[historyName], history(action, append(pair, "query", "canary")...))
		}
	}
	return calls
}

func (m *model) tryEverything() map[string]string {
	answers := map[string]string{}
	for name, calls := range everyCall() {
		for _, arguments := range calls {
			text, err := m.call(name, encode(arguments))
			answers[name+encode(arguments)] = fmt.Sprint(text, err)
		}
	}
	return answers
}

// Adding what a room may not see changes no byte of any answer or error that it gets.
func TestARoomLearnsNothingOfWhatIsWithheld(t *testing.T) {
	const part = "## Birds\n<!-- share: T3 -->\nA heron and an otter.\n"
	for _, room := range []trust.Room{
		{Key: "x:group:a", Tier: trust.T2}, {Key: "x:group:a", Tier: trust.T3}, trust.Pulse("main", "p", trust.Grants{Read: []string{"memory/private"}}),
	} {
		m := owner(t, hometest.Files{"memory/open.md": sharedPage + "An otter.\n", "memory/part.md": part})
		m.room, m.session = room, pitest.Conversation(t, t.TempDir()+"/now.jsonl", "", "An otter, here.")
		m.want(memoryName, search("otter"), "files.#", "2")
		m.want(historyName, history("search", "query", "otter"), "items.#.text", `["An otter, here."]`)
		before := m.tryEverything()

		for file, text := range map[string]string{
			"memory/part.md":      "---\ntitle: canary\ntags: [canary]\n---\n## Canary\notter otter\n" + part + "## More\ncanary [[open]]\n",
			"memory/canary.md":    "canary otter\n",
			"memory/dir/x.md":     "# Otter heron\ncanary\n",
			"memory/private/p.md": sharedPage + "canary otter\n",
			"memory/bad.md":       sharedPage + "canary \xff\n",
			"HUMAN.md":            "canary\n",

			home.NotesDir + "/now/main/notes/open.md": sharedPage + "canary\n",
		} {
			hometest.Write(t, m.home, file, text)
		}
		m.must(os.Symlink("private/p.md", m.home.Store.Abs("memory/link.md")))
		pitest.Conversation(t, m.home.Store.Abs(".pi/sessions/own.jsonl"), "", "canary otter")
		hometest.AcceptAll(t, m.home)
		// The agent cannot publish by editing.
		hometest.Write(t, m.home, "memory/new.md", sharedPage+"canary\n")
		hometest.Write(t, m.home, "memory/open.md", sharedPage+"An otter.\ncanary\n")

		files := m.contents(m.home.Root)
		for call, after := range m.tryEverything() {
			if after != before[call] {
				t.Errorf("%s in %s:\nbefore %s\n after %s", call, room.Key, before[call], after)
			}
		}
		if !maps.Equal(files, m.contents(m.home.Root)) {
			t.Errorf("%s changed a file", room.Key)
		}
		m.room = trust.Terminal()
		m.want(memoryName, search("canary"), "files.#", "7")
	}
}

func TestEachTierSeesItsOwnLinesMasked(t *testing.T) {
	m := owner(t, hometest.Files{"memory/a.md": "## One\n## Two\n<!-- share: T2 -->\n## Three\n<!-- share: T3 -->\n" + token + "\n"})
	for tier, want := range map[trust.Tier]string{trust.T2: "## Two\n## Three\n[secret:", trust.T3: "## Three\n[secret:"} {
		m.room = trust.Room{Key: "x:group:a", Tier: tier}
		if got := m.get(memoryName, read("a.md"), "file.text"); !strings.HasPrefix(got, want) {
			t.Errorf("%v reads %q", tier, got)
		}
	}
	// Even a name counts as sent, so that un-sharing the page ends the room's session.
	if m.want(memoryName, list(""), "files", `[{"path":"memory/a.md"}]`); len(m.holds) != 1 {
		t.Errorf("the listing holds %v", m.holds)
	}
	hometest.Write(t, m.home, "memory/a.md", "## Three\n")
	m.refused(memoryName, read("a.md"), "no such file")
}
