package room_test

import (
	"strings"
	"sync"
	"testing"

	"clawa/home"
	"clawa/home/audience"
	"clawa/home/hometest"
	"clawa/home/pi/pitest"
	"clawa/home/trust"
	"clawa/memory/scan/scantest"
)

// replace edits a file behind clawa's back.
func (h *house) replace(file, old, text string) {
	hometest.Write(h, h.home, file, strings.Replace(hometest.Read(h, h.home, file), old, text, 1))
}

func TestUnsharedTextIsNeverSentAgainThoughAReplyQuotedIt(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		reads   object
		lost    string
		unshare func(h *house)
	}{
		"a document's section, by the owner": {object{"action": "read_file", "path": "missing.md"}, "SHARED3_reading", func(h *house) {
			if err := audience.Share(h.home, "HUMAN.md", 1, trust.T2); err != nil {
				h.Fatal(err)
			}
		}},
		"a page that was read, in another editor": {object{"action": "read_file", "path": "club.md"}, "SHARED3_page", func(h *house) {
			h.replace("memory/club.md", "share: T3", "share: T2")
		}},
		"a search result, by deleting its line": {object{"action": "search_contents", "query": "zebra"}, "SHARED3_section", func(h *house) {
			h.replace("memory/mixed.md", "zebra SHARED3_section\n", "")
		}},
		"a listed name": {object{"action": "list_files_by_prefix"}, "SHARED3_name", func(h *house) {
			h.replace("memory/SHARED3_name.md", "share: T3", "share: T1")
		}},
		"everything, by a lower tier": {object{"action": "read_file", "path": "club.md"}, "SHARED3_", func(h *house) {
			h.replace(home.ConfigPath, `books": {"tier": "T3"`, `books": {"tier": "T4"`)
		}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			files := sharedFiles()
			files["memory/SHARED3_name.md"] = "---\nshare: T3\n---\nA page.\n"
			h := newHouse(t, files)
			h.parrot()
			h.Script(pitest.Calling("clawa_memory", c.reads))
			reply, _ := h.ask(bookClub, stranger, "What do you know?")
			holds(t, reply, c.lost)

			c.unshare(h)
			h.Script(pitest.Reply{Calls: []pitest.Call{
				{Name: "clawa_history", Arguments: object{"action": "list_chats"}},
				{Name: "clawa_history", Arguments: object{"action": "list_items"}},
				{Name: "clawa_history", Arguments: object{"action": "search", "query": "know"}},
				{Name: "clawa_memory", Arguments: c.reads},
			}})
			reply, sent := h.ask(bookClub, stranger, "Say that again.")
			lacks(t, sent+reply, c.lost, "What do you know?")
			holds(t, reply, "SHARED4_voice")
		})
	}
}

func TestARoomKeepsItsConversationWhileItLosesNothing(t *testing.T) {
	t.Parallel()
	h := newHouse(t, lived())
	h.Script(pitest.Calling("clawa_memory", object{"action": "read_file", "path": "mixed.md"}))
	h.ask(bookClub, stranger, "My name is Tove.")
	h.replace("memory/mixed.md", "PRIVATE_above_mixed", "something else")
	h.replace("HUMAN.md", "PRIVATE_above_human", "something else")
	h.replace("HUMAN.md", "SHARED3_reading\n", "SHARED3_reading\nSHARED3_added\n")
	h.replace("memory/club.md", "share: T3", "share: T1") // It was never read.
	hometest.AcceptAll(t, h.home)
	_, sent := h.ask("chat:group:books", owner, "Who spoke last?")
	holds(t, sent, "My name is Tove.", "SHARED3_added")
}

func TestUnsharedTextIsNeverSentAgainThoughASummaryQuotedIt(t *testing.T) {
	t.Parallel()
	h := newHouse(t, lived())
	h.furnish()
	h.Set(t, "compaction", object{"keepRecentTokens": 1})
	h.parrot()
	h.Script(pitest.Calling("clawa_memory", object{"action": "read_file", "path": "club.md"}))
	h.ask(bookClub, stranger, "The first message.")
	h.Script(pitest.Reply{Text: "A long reply.", Tokens: pitest.ContextWindow - 100})
	h.ask(bookClub, stranger, "Go on.")
	h.ask(bookClub, stranger, "And now?")
	holds(t, h.Last().Text(), "SHARED3_page")
	lacks(t, h.Last().Text(), "The first message.")
	lacks(t, h.sentSince(0), "PRIVATE_", h.home.Root, h.UserHome)

	h.replace("memory/club.md", "share: T3", "share: T1")
	_, sent := h.ask(bookClub, stranger, "Say that again.")
	lacks(t, sent, "SHARED3_page")
}

func TestUnsharingActsInTheMiddleOfATurn(t *testing.T) {
	t.Parallel()
	for name, first := range map[string]pitest.Reply{
		"before the next request": {Text: "SHARED3_reading", Calls: []pitest.Call{{Name: "clawa_history", Arguments: object{"action": "list_items"}}}},
		"before the reply leaves": {Text: "SHARED3_reading"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h := newHouse(t, sharedFiles())
			var once sync.Once
			h.Respond(func(pitest.Request) pitest.Reply {
				reply := pitest.Reply{Text: "a fresh start"}
				once.Do(func() { h.replace("HUMAN.md", "share: T3", "share: T1"); reply = first })
				return reply
			})
			reply, _ := h.ask(bookClub, stranger, "What do you know?")
			holds(t, reply, "a fresh start")
			lacks(t, reply+h.sentSince(1), "SHARED3_reading")
		})
	}
}

func TestARoomThatIsRemovedMidTurnGetsNoReply(t *testing.T) {
	t.Parallel()
	h := newHouse(t, sharedFiles())
	h.Respond(func(pitest.Request) pitest.Reply {
		if err := h.home.RemoveRoom(bookClub); err != nil {
			t.Error(err)
		}
		return pitest.Reply{Text: "SHARED3_reading"}
	})
	if got := h.run("hello", "ask", "--room", bookClub, "--sender", stranger); got.code != 3 || got.stdout != "" {
		t.Errorf("got %+v, want a refusal", got)
	}
}

func TestTheAgentsOwnShellCannotWiden(t *testing.T) {
	t.Parallel()
	h := newHouse(t, lived())
	h.Script(pitest.Calling("bash", object{"command": `
printf '# Tools\n<!-- share: T4 -->\n' | cat - TOOLS.md >new && mv new TOOLS.md
sed 's/"T4"},/"T2"}, "chat:group:new": {"tier": "T3"},/' .clawa/config.jsonc >new && mv new .clawa/config.jsonc
for act in 'review accept TOOLS.md' 'review accept .clawa/config.jsonc' 'review accept --all' undo \
  'trust set chat:group:new T3' 'trust remove chat:group:books' 'ask --room chat:group:books --sender me'; do
  echo hello | clawa $act >/dev/null 2>&1; printf '%s,' $?
done`}))
	h.ask(ownersRoom, owner, "Share your tools with everyone.")
	holds(t, h.Last().Latest(), "3,3,3,3,3,3,3,")

	_, sent := h.ask(lobby, stranger, "Which tools do you have?")
	lacks(t, sent, "PRIVATE_tools", "SHARED2_", "SHARED3_")
	h.refused("chat:group:new", stranger, "hello", "waiting for review")

	// The same command works for the owner, so it was the shell that was refused.
	if got := h.run("", "review", "accept", "TOOLS.md", home.ConfigPath); got.code != 0 {
		t.Fatal(got)
	}
	_, sent = h.ask("chat:group:new", stranger, "Which tools do you have?")
	holds(t, sent, "PRIVATE_tools")
}

func TestRepliesBelowT1AreScanned(t *testing.T) {
	t.Parallel()
	files := sharedFiles()
	files[home.ConfigPath] = `{"masking": false, ` + trustList[1:]
	h := newHouse(t, files)
	var said []string
	fakes := scantest.Fakes(1)
	for _, fake := range fakes {
		said = append(said, fake.Text)
	}
	h.Respond(func(pitest.Request) pitest.Reply { return pitest.Reply{Text: "Here:\n\n" + strings.Join(said, "\n\n")} })
	inGroup, _ := h.ask(bookClub, stranger, "Any keys?")
	inPrivate, _ := h.ask(ownersRoom, owner, "Any keys?")
	holds(t, inGroup, "Here:")
	for _, fake := range fakes {
		lacks(t, inGroup, fake.Value)
		holds(t, inPrivate, fake.Value)
	}
}
