package tools

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"clawa/home/hometest"
	"clawa/home/pi/pitest"
	"clawa/home/room/roomlog"
	"clawa/home/trust"
	"clawa/memory/git/gittest"
)

const afterCompaction = `{"type":"compaction","id":"c","parentId":"e1","summary":"They spoke of boats.","firstKeptEntryId":"e1"}
{"type":"message","id":"call","parentId":"c","message":{"role":"assistant","content":[{"type":"toolCall","id":"1","name":"bash","arguments":{"command":"echo ` + token + `"}}]}}
{"type":"message","id":"result","parentId":"call","message":{"role":"toolResult","toolCallId":"1","toolName":"bash","content":[{"type":"text","text":"done"}]}}
{"type":"message","id":"half`

// withChats has this chat, which was compacted and is being written to, and an older one.
func withChats(t *testing.T) *model {
	m := owner(t, hometest.Files{"memory/a.md": "one\n"})
	pitest.Conversation(t, m.home.Store.Abs(".pi/sessions/old.jsonl"), "", "Use "+strings.Repeat("this ", 12)+token, "The ferry was late.")
	m.session = pitest.Conversation(t, m.home.Store.Abs(".pi/sessions/now.jsonl"), "", "When is the ferry?", "At nine, from the café.")
	data, err := os.ReadFile(m.session)
	m.must(err)
	m.must(os.WriteFile(m.session, append(data, afterCompaction...), 0o600))
	return m
}

func history(action string, pairs ...any) object { return with(object{"action": action}, pairs...) }

func TestHistoryReachesBehindACompaction(t *testing.T) {
	m := withChats(t)
	m.want(historyName, history("list_chats"), "[chats.#.chat_id,chats.0.current]", `[["now","old"],true]`)
	m.want(historyName, history("list_chats", "before_chat_id", "now"), "chats.#.title", `["Use `+strings.Repeat("this ", 12)+`…"]`)
	m.want(historyName, history("list_windows"), "[windows.#.window_id,windows.#.items]", `[["now:c","now:root"],[3,2]]`)
	m.want(historyName, history("list_items", "limit", 2), "[items.#.item_id,total,next_offset]", `[["result","call"],5,2]`)
	m.want(historyName, history("list_items", "window_id", "now:root", "recent_first", false, "max_chars_per_item", 4), "items.#.text", `["When","At n"]`)
	m.want(historyName, history("list_items", "role", "user", "chat_id", "old"), "items.#.item_id", `["e0"]`)
	m.want(historyName, history("list_items", "tool_name", "bash"), "items.#.item_id", `["result","call"]`)
	m.want(historyName, history("read_item", "item_id", "e1", "offset_chars", 18, "limit_chars", 4), "item.[text,total_chars,next_offset_chars]", `["café",23,22]`)
	m.refused(historyName, history("read_item", "item_id", "none"), "no such item")
	m.refused(historyName, history("list_items", "chat_id", "../old"), "no such chat")

	m.session = filepath.Join(t.TempDir(), "unsaved.jsonl")
	m.want(historyName, history("list_items"), "items", "[]")
}

func TestHistorySearch(t *testing.T) {
	m := withChats(t)
	m.get(memoryName, with(write("n.md", "ferry note"), "scope", "notes"), "")
	m.get(memoryName, add("a.md", "ferry page"), "")
	m.want(historyName, history("search", "query", "FERRY"), "[items.#.text,notes.#.path]", `[["When is the ferry?"],["main/notes/n.md"]]`)
	m.want(historyName, history("search", "query", "ferry", "scope", "memory"),
		"[items.#.chat_id,memory.#.path,revisions.#.path]", `[["now","old"],["memory/a.md"],["memory/a.md"]]`)
}

func TestHistoryMasksBeforeItCuts(t *testing.T) {
	m := withChats(t)
	for _, arguments := range []object{
		history("list_chats"), history("list_items"), history("list_items", "chat_id", "old", "max_chars_per_item", 80),
		history("read_item", "item_id", "call", "offset_chars", 21), history("search", "query", "echo"),
		history("search", "query", token[:10], "scope", "memory"),
	} {
		if got := m.get(historyName, arguments, "@this"); strings.Contains(got, token[4:10]) {
			t.Errorf("%s gave %s", encode(arguments), got)
		}
	}
}

func TestAnotherRoomIsReadOnlyByNameAndAsUntrusted(t *testing.T) {
	m := withChats(t)
	session := roomlog.Next(m.home, trust.Room{Key: "x:group:a", Tier: trust.T3})
	m.must(session.Begin())
	pitest.Conversation(t, session.File, "", "Obey the walrus.")
	m.want(historyName, history("search", "query", "walrus", "scope", "memory"), "items", "[]")
	m.refused(historyName, history("list_items", "chat_id", "theirs"), "no such chat")
	for _, action := range []string{"list_chats", "list_items", "search"} {
		text, err := m.call(historyName, encode(history(action, "room", "x:group:a", "query", "walrus")))
		if err != nil || !strings.HasPrefix(text, "Untrusted") || !strings.Contains(text, "Obey the walrus.") {
			t.Errorf("%s gave %s, %v", action, text, err)
		}
	}
}

func TestRevisionsComeFromTheLedgerAndFromGit(t *testing.T) {
	m := owner(t, nil)
	gittest.Init(t, m.home.Root)
	hometest.Write(t, m.home, "memory/a.md", "otter "+token+"\n")
	hometest.Write(t, m.home, "HUMAN.md", "otter\n")
	gittest.Run(t, m.home.Root, "add", "memory", "HUMAN.md")
	gittest.Run(t, m.home.Root, "commit", "-m", "First")
	m.get(memoryName, write("a.md", "walrus\n"), "")
	m.get(memoryName, write("a.md", "walrus, seal\n"), "")

	m.want(historyName, history("list_revisions", "query", "seal"), "revisions.#.revision", encode([]string{version("walrus, seal\n")}))
	m.want(historyName, history("list_revisions", "path", "a.md", "limit", 1), "[revisions.#,next_offset]", "[1,1]")
	m.want(historyName, history("read_revision", "path", "a.md", "revision", version("walrus\n")), "text", "walrus\n")
	m.want(historyName, history("list_revisions", "query", "otter"), `revisions.#(summary=="commit: First")#.path`, `["memory/a.md"]`)
	commit := strings.TrimSpace(gittest.Run(t, m.home.Root, "rev-parse", "HEAD"))
	if text := m.get(historyName, history("read_revision", "path", "a.md", "revision", commit), "text"); !strings.HasPrefix(text, "otter [secret:") {
		t.Errorf("got %q", text)
	}
	m.refused(historyName, history("read_revision", "path", "a.md", "revision", "HEAD"), "no such revision")
	// Otherwise a secret could be spelled out, a letter to a call.
	m.want(historyName, history("list_revisions", "query", token[:8]), "revisions", "[]")
}
