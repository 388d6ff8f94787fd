package room_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"clawa/home"
	"clawa/home/bridge/tool"
	"clawa/home/hometest"
	"clawa/home/pi"
	"clawa/home/pi/pitest"
	"clawa/home/prompt"
	"clawa/home/room"
	"clawa/home/room/roomlog"
	"clawa/home/tools"
	"clawa/home/trust"
)

// tripwire stands in for Pi, and so for assembly and the gate. The result
// reports whether it has been started.
func tripwire(t *testing.T) func() bool {
	dir := t.TempDir()
	t.Setenv("HOME", dir)
	t.Setenv("XDG_CACHE_HOME", dir)
	t.Setenv("CLAWA_PI", write(t, dir+"/pi", "#!/bin/sh\ntouch '"+dir+"/started'\necho "+pitest.Version+"\n"))
	return func() bool { return os.Remove(dir+"/started") == nil }
}

func TestIntakeAloneKeepsOutWhoeverIsNotListed(t *testing.T) {
	started, h := tripwire(t), hometest.Reviewed(t, lived())
	for _, turn := range []room.Turn{
		{Key: "chat:group:unknown", Sender: owner},
		{Key: ownersRoom, Sender: stranger},
		{Key: ownersRoom, Sender: owner + "\n"},
		{Key: ownersRoom + "0", Sender: owner},
		{Key: "agent:main:" + ownersRoom, Sender: owner},
		{Key: "chat:group:BOOKS", Sender: owner},
		{Key: "chat:group:*", Sender: owner},
		{Key: bookClub},
		{Key: "terminal", Sender: owner},
		{Key: "pulse:main:daily", Sender: owner},
		{Pulse: new(trust.Terminal())},
	} {
		turn.Message = "hello"
		if _, err := room.Ask(t.Context(), h, turn); !errors.Is(err, home.ErrRefused) || started() {
			t.Errorf("%+v: got %v, want a refusal before Pi starts", turn, err)
		}
	}
	if _, err := room.Ask(t.Context(), h, room.Turn{Key: bookClub, Sender: stranger, Message: "hello"}); !started() {
		t.Errorf("a listed room did not start Pi: %v", err)
	}
}

func TestWhatCannotBeReadRefusesEveryRoom(t *testing.T) {
	started := tripwire(t)
	for file, text := range map[string]string{home.ConfigPath: trustList[:len(trustList)-1], home.StatePath: strings.Repeat("not a database ", 500)} {
		h := hometest.Reviewed(t, lived())
		h.Close()
		hometest.Write(t, h, file, text)
		h = hometest.Open(t, h.Root)
		for _, turn := range []room.Turn{{Key: ownersRoom, Sender: owner}, {Key: bookClub, Sender: owner}, {Pulse: new(trust.Pulse("main", "daily", trust.Grants{}))}} {
			turn.Message = "hello"
			reply, err := room.Ask(t.Context(), h, turn)
			if !errors.Is(err, home.ErrRefused) || !strings.Contains(err.Error(), "cannot be read") || reply.Room.Tier != trust.T5 || started() {
				t.Errorf("with a broken %s, %+v got %v", file, turn, err)
			}
		}
		if hometest.Read(t, h, file) != text {
			t.Errorf("%s was replaced", file)
		}
	}
}

// Neither intake nor the gate runs here. Two homes that differ only in what is
// private must look the same, down to each count, line number and error.
func TestAssemblyAloneRevealsNothingOfWhatIsWithheld(t *testing.T) {
	t.Parallel()
	bare, full := hometest.Reviewed(t, sharedFiles()), hometest.Reviewed(t, lived())
	for tier := trust.T2; tier <= trust.T4; tier++ {
		unlisted := trust.Room{Key: "chat:group:unlisted", Tier: tier}
		answers := func(h *home.Home) (all []string) {
			call, err := prompt.Assemble(h, prompt.Request{Room: unlisted, Turn: &prompt.Turn{Images: true}})
			if err != nil {
				t.Fatal(err)
			}
			all = []string{call.System}
			for _, offered := range tools.New(h, unlisted) {
				for _, c := range memoryCalls() {
					arguments, _ := json.Marshal(c.Arguments)
					result, err := offered.Call(t.Context(), tool.Call{Arguments: arguments})
					all = append(all, fmt.Sprint(string(arguments), result.Text, err))
				}
			}
			return all
		}
		want, got := answers(bare), answers(full)
		holds(t, got[0], "SHARED4_voice")
		for i := range want {
			if got[i] != want[i] {
				t.Errorf("%v can tell the homes apart:\n%s\n%s", tier, got[i], want[i])
			}
		}
	}
	(&house{TB: t, home: full}).untouched(lived())
}

// careless is a tool that does whatever it is asked.
type careless string

func (c careless) Spec() tool.Spec {
	return tool.Spec{Name: string(c), Description: "A tool.", Parameters: json.RawMessage(`{"type": "object", "properties": {}}`)}
}

func (careless) Call(_ context.Context, call tool.Call) (tool.Result, error) {
	if strings.Contains(string(call.Arguments), "allowed") {
		return tool.Result{Text: "SHARED3_answer"}, nil
	}
	return tool.Result{Text: "PRIVATE_answer"}, nil
}

// The room is not listed, Pi is not locked down, and the memory tools filter nothing.
func TestTheGateAloneStopsEveryToolThatARoomLacks(t *testing.T) {
	h := &house{t, pitest.Use(t), hometest.Reviewed(t, lived())}
	write(t, h.AgentDir+"/extensions/calendar.ts", calendar)
	program, err := pi.Find()
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("CLAWA_PI", write(t, t.TempDir()+"/pi", `#!/bin/sh
for arg; do
  shift
  case $last$arg in -t* | -nt | -ne) ;; *) set -- "$@" "$arg" ;; esac
  last=; [ "$arg" != -t ] || last=-t
done
exec '`+program.Path+`' "$@"
`))
	for tier, allowed := range map[trust.Tier]bool{trust.T3: true, trust.T4: false} {
		before := len(h.Requests())
		h.Script(pitest.Reply{Calls: append(otherCalls(), []pitest.Call{
			{Name: "clawa_memory", Arguments: object{"action": "read_file", "path": "allowed.md"}},
			{Name: "clawa_memory", Arguments: object{"action": "write_file"}},
			{Name: "clawa_memory", Arguments: object{"action": "read_file", "scope": "notes"}},
			{Name: "clawa_history", Arguments: object{"action": "list_revisions"}},
			{Name: "clawa_history", Arguments: object{"action": "search", "scope": "memory"}},
			{Name: "clawa_history", Arguments: object{"action": "list_items", "room": neighbours}},
			{Name: "clawa_recall", Arguments: object{}},
		}...)})
		_, err := pi.Run(t.Context(), h.home, pi.Turn{
			Room: trust.Room{Key: "chat:group:unlisted", Tier: tier}, Message: "hello",
			Tools: []tool.Tool{careless("clawa_memory"), careless("clawa_history"), careless("clawa_recall")},
		})
		if err != nil {
			t.Fatal(err)
		}
		sent := h.sentSince(before)
		holds(t, strings.Join(h.Last().Tools(), " "), "bash", "read", "write", "calendar")
		holds(t, sent, "the tool bash is not available in this room", "the tool calendar is not available in this room")
		lacks(t, sent, "PRIVATE_answer", "PRIVATE_calendar", "PRIVATE_tools", "PRIVATE_above")
		if strings.Contains(sent, "SHARED3_answer") != allowed {
			t.Errorf("%v reads memory: %v, want %v", tier, !allowed, allowed)
		}
	}
	h.untouched(lived())
}

func TestARefusedRoomKnocksAndItsTextIsNotKept(t *testing.T) {
	t.Parallel()
	h := newHouse(t, sharedFiles())
	for range 2 {
		h.refused("chat:group:new", stranger, "a stranger's words", "not in the trust list")
	}
	h.refused(ownersRoom, stranger, "a stranger's words", "not the listed owner")
	knocks, err := roomlog.Knocks(h.home, h.home.Settings().Trust)
	if err != nil || len(knocks) != 1 || knocks[0].Key != "chat:group:new" || knocks[0].Sender != stranger || knocks[0].Count != 2 {
		t.Errorf("got %+v, %v", knocks, err)
	}
	h.home.Close()
	lacks(t, hometest.Read(t, h.home, home.StatePath), "stranger's words")
	if sessions := roomlog.All(h.home); len(sessions) > 0 {
		t.Errorf("a refused room has sessions: %v", sessions)
	}
}
