package trust

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"clawa/memory/seeded"
)

func TestKindIsReadFromItsPosition(t *testing.T) {
	for key, want := range map[string]Kind{
		"discord:direct:7":                     Direct,
		"telegram:dm:7":                        Direct,
		"matrix:room:!a:example.org":           Channel,
		"agent:main:whatsapp:group:12@g.us":    Group,
		"agent:main:whatsapp:dm:+1555":         Direct,
		"whatsapp:group:x:direct:7":            Group,
		"agent:direct:whatsapp:group:7":        Group,
		"agent:main:main":                      Unstated,
		"agent:direct:7":                       Unstated,
		"agent:main:group:dm:7":                Unstated,
		"agent:main:whatsapp:account:direct:7": Unstated,
		"discord:Direct:7":                     Unstated,
		"discord:direct:":                      Unstated,
		":direct:7":                            Unstated,
	} {
		if got, err := ParseKey(key); err != nil || got.Kind != want {
			t.Errorf("ParseKey(%q) = %q, %v; want %q", key, got.Kind, err, want)
		}
	}
	for _, key := range []string{"", "terminal", "Terminal", "terminal:direct:7", "pulse:main:x", "pulse:direct:7", " a:dm:7", "a:dm:7\n", "a:dm:\u200b7", strings.Repeat("a", 513)} {
		if _, err := ParseKey(key); err == nil {
			t.Errorf("ParseKey(%q) was accepted", key)
		}
	}
}

func TestDecide(t *testing.T) {
	list := List{
		{Key: "wa:direct:Me", Tier: T1, Owner: "me"},
		{Key: "wa:group:1", Tier: T3, Owner: "me"},
		{Key: "wa:group:2", Tier: T1, Owner: "me"},
		{Key: "wa:group:*", Tier: T2},
		{Key: "wa:channel:3", Tier: T4}, {Key: "wa:room:3", Tier: T2},
		{Key: "wa:direct:nobody", Tier: T1},
		{Key: "agent:main:main", Tier: T1, Owner: "me"},
		{Key: "terminal", Tier: T1, Owner: "me"},
	}
	for _, c := range []struct {
		key, sender string
		want        Tier
	}{
		{"wa:direct:Me", "me", T1}, {"wa:dm:Me", "me", T1},
		{"wa:direct:Me", "Me", T5}, {"wa:direct:Me", "", T5}, {"wa:direct:me", "me", T5},
		{"wa:direct:Me:thread", "me", T5}, {"agent:other:wa:direct:Me", "me", T5},
		{"wa:group:1", "me", T3}, {"wa:group:1", "anyone", T3}, {"wa:group:11", "me", T5},
		{"wa:group:2", "me", T5}, {"wa:channel:3", "me", T5}, {"wa:direct:nobody", "", T5},
		{"agent:main:main", "me", T5}, {"terminal", "me", T5},
	} {
		if got := list.Decide(c.key, c.sender); got.Tier != c.want || got.Reason == "" {
			t.Errorf("Decide(%q, %q) = %v (%s), want %v", c.key, c.sender, got.Tier, got.Reason, c.want)
		}
	}
}

func drawKey(t *rapid.T) string {
	if rapid.Bool().Draw(t, "usual") {
		return rapid.StringMatching(`(agent:main:)?wa:(direct|dm|group|room):[7a]`).Draw(t, "key")
	}
	word := rapid.SampledFrom([]string{"agent", "main", "wa", "direct", "dm", "Direct", "group", "room", "channel", "terminal", "pulse", "7", "*", ""})
	return strings.Join(rapid.SliceOfN(word, 1, 6).Draw(t, "words"), ":")
}

func drawSender(t *rapid.T) string {
	return rapid.SampledFrom([]string{"me", "me", "Me", "you", ""}).Draw(t, "sender")
}

func drawList(t *rapid.T, keys []string) List {
	var list List
	for range rapid.IntRange(0, 4).Draw(t, "entries") {
		tier := rapid.SampledFrom([]Tier{T1, T1, T1, T2, T3, T4, T5, 0}).Draw(t, "tier")
		list = append(list, Entry{Key: rapid.SampledFrom(keys).Draw(t, "listed"), Tier: tier, Owner: drawSender(t)})
	}
	return list
}

func TestOnlyAnExactDirectRoomWithItsOwnerIsT1(t *testing.T) {
	reached := 0
	seeded.Check(t, func(t *rapid.T) {
		keys := []string{drawKey(t), drawKey(t), drawKey(t)}
		list := drawList(t, keys)
		for _, key := range keys {
			for _, asked := range []string{key, key + ":7", "wa:" + key, "agent:main:" + key, strings.ToUpper(key)} {
				for _, sender := range []string{"me", "Me", "you", ""} {
					if list.Decide(asked, sender).Tier != T1 {
						continue
					}
					reached++
					words, kind := strings.Split(asked, ":"), 1
					if words[0] == "agent" {
						kind = 3
					}
					direct := words[kind] == "direct" || words[kind] == "dm"
					listed := slices.ContainsFunc(list, func(e Entry) bool {
						return e.Tier == T1 && e.Owner == sender && slices.ContainsFunc([]string{"direct", "dm"}, func(spelling string) bool {
							words[kind] = spelling
							return e.Key == strings.Join(words, ":")
						})
					})
					if !direct || !listed || sender == "" || words[0] == "pulse" || words[0] == "terminal" {
						t.Fatalf("%q from %q is T1 under %v", asked, sender, list)
					}
				}
			}
		}
	})
	if reached == 0 {
		t.Fatal("no case reached T1, so nothing was tested")
	}
}

func TestStricterIsTheLowerOfTwoDecisions(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		keys := []string{"wa:direct:7", "wa:dm:7", drawKey(t)}
		reviewed, current := drawList(t, keys), drawList(t, keys)
		for _, key := range keys {
			for _, sender := range []string{"me", "Me", "you", ""} {
				old, now := reviewed.Decide(key, sender).Tier, current.Decide(key, sender).Tier
				if got := Stricter(reviewed, current).Decide(key, sender).Tier; got != max(old, now) {
					t.Fatalf("%q from %q: %v, from %v and %v", key, sender, got, old, now)
				}
				if _, listed, _ := Widened(reviewed, current).Find(key); now < old && !listed {
					t.Fatalf("%q went from %v to %v unflagged", key, old, now)
				}
			}
		}
	})
}

func TestGate(t *testing.T) {
	grants := Grants{Tools: []string{"bash", "discord_send", "clawa_recall", "message_clawa", "a,read"}}
	group, public := Room{Key: "a:group:1", Tier: T3, Grants: grants}, Room{Key: "a:group:1", Tier: T4, Grants: grants}
	pulse := Pulse("main", "x", grants)
	for _, c := range []struct {
		room       Room
		tool, args string
		want       bool
	}{
		{Terminal(), "gmail_send", `{}`, true},
		{Room{}, memoryTool, `{"action":"read_file"}`, false},
		{group, memoryTool, `{"action":"read_file"}`, true},
		{group, memoryTool, `{"action":"write_file"}`, false},
		{group, memoryTool, `{"action":"read_file","Action":"write_file"}`, false},
		{group, memoryTool, `{"action":"read_file","scope":"notes"}`, false},
		{group, memoryTool, `[]`, false},
		{group, historyTool, `{"action":"search"}`, true},
		{group, historyTool, `{"action":"search","scope":"memory"}`, false},
		{group, historyTool, `{"action":"read_revision"}`, false},
		{group, "discord_send", `{}`, true},
		{group, "bash", `{}`, false},
		{public, memoryTool, `{"action":"read_file"}`, false},
		{public, "discord_send", `{}`, false},
		{pulse, "bash", `{}`, true},
		{pulse, "read", `{}`, false},
		{pulse, "a,read", `{}`, false},
		{pulse, "clawa_recall", `{}`, false},
		{pulse, "message_clawa", `{}`, false},
		{pulse, memoryTool, `{"action":"append_to_file"}`, false},
	} {
		if err := c.room.Allow(c.tool, json.RawMessage(c.args)); (err == nil) != c.want {
			t.Errorf("%s %v: %s %s gave %v", c.room.Key, c.room.Tier, c.tool, c.args, err)
		}
	}
}

func TestReadGrantsNeverReachPrivateMemory(t *testing.T) {
	pulse := Pulse("main", "x", Grants{Read: []string{"HUMAN.md", "memory/", "memory/private/a.md"}})
	for file, want := range map[string]bool{
		"HUMAN.md": true, "memory/a.md": true, "CLAW.md": false, "memory2/a.md": false, "memory/../CLAW.md": false,
		"memory/private/a.md": false, "memory/Private/a.md": false, "memory/x/../private/a.md": false,
	} {
		if pulse.Granted(file) != want {
			t.Errorf("Granted(%q) is not %v", file, want)
		}
	}
	if (Room{Key: "a:group:1", Tier: T2, Grants: pulse.Grants}).Granted("HUMAN.md") {
		t.Error("a group was granted a file")
	}
}

func TestRoomSurvivesJSON(t *testing.T) {
	room := Pulse("main", "x", Grants{Tools: []string{"bash"}})
	data, _ := json.Marshal(room)
	var back Room
	if err := json.Unmarshal(data, &back); err != nil || !reflect.DeepEqual(back, room) {
		t.Fatalf("%s came back as %v, %v", data, back, err)
	}
}

func FuzzParseKey(f *testing.F) {
	for _, seed := range []string{"a:dm:1", "agent:main:a:room:x:dm:1", "agent:main:main", "pulse:a:b", "::"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		key, err := ParseKey(text)
		if err != nil {
			return
		}
		if again, err := ParseKey(key.Canonical); err != nil || again != key {
			t.Fatalf("%q is %v, and its canonical form %v, %v", text, key, again, err)
		}
		if key.Kind != Direct && (List{{Key: text, Tier: T1, Owner: "me"}}).Decide(text, "me").Tier != T5 {
			t.Fatalf("%q was heard", text)
		}
	})
}
