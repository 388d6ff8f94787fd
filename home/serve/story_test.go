package serve_test

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"clawa/home"
	"clawa/home/hometest"
	"clawa/home/pi/pitest"
	"clawa/home/pulse"
)

const (
	owner, stranger = "1", "3"
	team            = "30"

	trustList = `{"trust": {"discord:direct:1": {"tier": "T1", "owner": "1"}, "discord:channel:30": {"tier": "T3"}}}`
	overdue   = `{"pulses": {"main:%s": {"lastRunAt": 1}}}`
)

type object = map[string]any

func TestEveryWayInPassesTheTrustDoor(t *testing.T) {
	h := newHouse(t, hometest.Files{
		home.ConfigPath:         trustList,
		"HUMAN.md":              "PRIVATE_human\n## Reading\n<!-- share: T3 -->\nSHARED_reading\n",
		"memory/private/ana.md": "Ana: PRIVATE_memory\n",
		"pulses/tidy/PULSE.md":  pulseFile("schedule: daily 9:00", "TIDY up."),
	})
	// The model takes all that it can get, and repeats it.
	h.pi.Respond(func(r pitest.Request) pitest.Reply {
		switch latest := r.Latest(); {
		case strings.Contains(latest, "TIDY"):
			return pitest.Calling("bash", object{"command": "touch ran"})
		case strings.Contains(r.Text(), "TIDY"):
			return pitest.Reply{Text: "PULSE_RESULT"}
		case strings.Contains(latest, "QUESTION"):
			return pitest.Calling("clawa_memory", object{"action": "read_file", "path": "private/ana.md"})
		}
		known := slices.Compact(slices.Sorted(slices.Values(canaries.FindAllString(r.Text(), -1))))
		return pitest.Reply{Text: "UNMARKED before\n[" + handle(r) + "] " + strings.Join(known, " ") + "\n[end]\nUNMARKED after"}
	})
	h.start()
	dm := h.discord.DMWith(owner)

	h.discord.Say(h.discord.DMWith(stranger), stranger, "QUESTION from a STRANGER")
	h.waitLog(`"msg":"refused"`)
	if n := len(h.pi.Requests()); n > 0 {
		t.Errorf("a stranger's DM caused %d requests", n)
	}

	h.discord.Say(dm, owner, "QUESTION in private")
	if got := h.posted(dm, 1); got != "PRIVATE_human PRIVATE_memory SHARED_reading" {
		t.Errorf("the owner's DM got %q", got)
	}
	h.discord.Say(team, owner, "QUESTION in the CHANNEL")
	if got := h.posted(team, 1); got != "SHARED_reading" {
		t.Errorf("the channel got %q", got)
	}
	h.lacks(h.sent("CHANNEL"), "PRIVATE_", "in private")

	// The pulse gives itself the shell, and is then due.
	hometest.Write(t, h.home, "pulses/tidy/PULSE.md", pulseFile("schedule: daily 9:00\ntools: bash", "TIDY up."))
	hometest.Write(t, h.home, pulse.StatePath, fmt.Sprintf(overdue, "tidy"))
	h.holds(h.run(3, "pulse", "run", "tidy"), "held")
	h.holds(h.run(0, "review"), "full access")
	h.stop()
	h.start() // which looks at the schedules before it can be connected
	if _, err := os.Stat(h.home.Store.Abs("ran")); err == nil || h.sent("TIDY") != "" {
		t.Fatal("the pulse ran before it was reviewed")
	}
	h.run(0, "review", "accept", "pulses/tidy/PULSE.md")
	h.waitLog(`"msg":"pulse ran"`)
	hometest.Read(t, h.home, "ran")
	h.lacks(h.sent("TIDY"), "PRIVATE_")

	h.discord.Say(dm, owner, "Any NEWS?")
	h.posted(dm, 2)
	h.holds(h.sent("NEWS"), "clawa_untrusted_mail", "PULSE_RESULT")

	h.stop()
	h.lacks(h.posted(dm, 2)+h.posted(team, 1), "UNMARKED")
	h.lacks(h.sent("")+hometest.Read(t, h.home, home.StatePath), "STRANGER")
	h.lacks(h.log(), "QUESTION", "PRIVATE_", "SHARED_", "PULSE_RESULT", h.discord.Token())
}

func TestTwentyRoomsGetEveryAnswerOnceAndInOrder(t *testing.T) {
	if testing.Short() {
		t.Skip("starts Pi a hundred times")
	}
	const rooms, messages = 20, 5
	channel := func(room int) string { return fmt.Sprint(100 + room) }
	var list []string
	for room := range rooms {
		list = append(list, fmt.Sprintf(`"discord:channel:%s": {"tier": "T3"}`, channel(room)))
	}
	h := newHouse(t, hometest.Files{home.ConfigPath: `{"trust": {` + strings.Join(list, ",") + `}}`})
	question := regexp.MustCompile(`ask-(\d+-\d+)`)
	h.pi.Respond(func(r pitest.Request) pitest.Reply {
		return pitest.Reply{Text: "[" + handle(r) + "] answer-" + question.FindStringSubmatch(r.Latest())[1]}
	})
	asked := map[string][]string{}
	say := func(n int) {
		for room := range rooms {
			asked[channel(room)] = append(asked[channel(room)], h.discord.Say(channel(room), "2", fmt.Sprintf("ask-%d-%d", room, n)))
		}
	}

	h.start()
	say(0)
	say(1)
	h.posted(channel(rooms/2), 1)
	_ = h.signal(syscall.SIGKILL) // it exits by the signal
	say(2)
	h.start()
	say(3)
	h.posted(channel(rooms/2), 3)
	h.stop()
	h.start()
	say(4)
	for room := range rooms {
		h.posted(channel(room), messages)
	}
	h.stop()

	for room := range rooms {
		var got, want []string
		for _, m := range h.discord.Posts(channel(room)) {
			got = append(got, m.Text+" to "+m.ReplyTo)
		}
		for n, id := range asked[channel(room)] {
			want = append(want, fmt.Sprintf("answer-%d-%d to %s", room, n, id))
		}
		if !slices.Equal(got, want) {
			t.Errorf("room %d: got %q, want %q", room, got, want)
		}
	}
}
