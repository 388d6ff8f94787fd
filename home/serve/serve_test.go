package serve_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"clawa/home"
	"clawa/home/discord"
	"clawa/home/hometest"
	"clawa/home/pi/pitest"
	"clawa/home/pulse"
	"clawa/home/serve"
)

func TestOneServeRunsInAHome(t *testing.T) {
	h := newHouse(t, hometest.Files{})
	h.start()
	h.holds(h.run(1, "serve"), "already running")
	h.stop()
	if status := serve.ReadStatus(h.home); status.Running {
		t.Errorf("after the stop: %+v", status)
	}
}

func TestChangesArePickedUpLive(t *testing.T) {
	h := newHouse(t, hometest.Files{})
	h.pi.Respond(func(pitest.Request) pitest.Reply { return pitest.Reply{Text: "[c] here"} })
	h.start()
	h.discord.Say(team, owner, "TOO EARLY")
	h.waitLog(`"msg":"refused"`)
	h.run(0, "trust", "set", "discord:channel:"+team, "T3")
	h.discord.Say(team, owner, "hello")
	h.posted(team, 1)

	hometest.Write(t, h.home, discord.EnvPath, h.discord.Env()+"CHANNEL_POLICY=some\n")
	h.waitStatus("a fault", func(s serve.Status) bool { return strings.Contains(s.DiscordNote, "CHANNEL_POLICY") })
	h.discord.Say(team, owner, "while bot.env is broken")
	hometest.Write(t, h.home, discord.EnvPath, h.discord.Env()+"CHANNEL_POLICY=all\n")
	h.posted(team, 2)
	h.lacks(h.sent(""), "TOO EARLY")
}

func TestOnePulsesFailureBlocksNoOther(t *testing.T) {
	h := newHouse(t, hometest.Files{
		home.ConfigPath:          trustList,
		"pulses/fails/PULSE.md":  pulseFile("schedule: daily 9:00", "FAIL"),
		"pulses/hangs/PULSE.md":  pulseFile("schedule: daily 9:00", "HANG"),
		"pulses/posts/PULSE.md":  pulseFile("schedule: daily 9:00\ntools: discord_send\nchannels: 30", "POST"),
		"pulses/broken/PULSE.md": "no front matter",
		pulse.StatePath:          `{"pulses": {"main:fails": {"lastRunAt": 1}, "main:hangs": {"lastRunAt": 1}, "main:posts": {"lastRunAt": 1}}}`,
	})
	h.pi.Respond(func(r pitest.Request) pitest.Reply {
		switch latest := r.Latest(); {
		case strings.Contains(latest, "FAIL"):
			return pitest.Reply{Status: 400, Text: "cannot take QUOTED"}
		case strings.Contains(latest, "HANG"):
			return pitest.Reply{Hang: true}
		case strings.Contains(latest, "POST"):
			return pitest.Reply{Calls: []pitest.Call{
				{Name: "discord_send", Arguments: object{"message": "Good morning"}},
				{Name: "discord_send", Arguments: object{"message": "elsewhere", "channel": "31"}},
				{Name: "bash", Arguments: object{"command": "touch ran"}},
			}}
		}
		return pitest.Reply{Text: "Posted."}
	})
	h.start()
	h.waitLog(`"msg":"pulse ran"`)
	h.waitLog(`"msg":"pulse failed"`)
	h.waitStatus("one pulse left", func(s serve.Status) bool { return fmt.Sprint(s.Pulses) == "[main:hangs]" })
	h.stop()
	_, err := os.Stat(h.home.Store.Abs("ran"))
	if got := h.posted(team, 1) + h.posted("31", 0); got != "Good morning" || err == nil {
		t.Errorf("posted %q; the shell's file: %v", got, err)
	}
	h.holds(h.run(0, "pulse", "list", "--json"), "QUOTED", "stopped before it finished", "Posted.")
	h.lacks(h.log(), "QUOTED")
}

func TestAnIdleServeNeverWakes(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("reads /proc")
	}
	h := newHouse(t, hometest.Files{home.ConfigPath: trustList, "pulses/p/PULSE.md": pulseFile("schedule: every 1d", "Later.")})
	h.start()
	switches := func() (all string) {
		threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/status", h.serve.Process.Pid))
		for _, thread := range threads {
			status, _ := os.ReadFile(thread) // a thread that has ended shows as a change
			all += fmt.Sprintf("%s", regexp.MustCompile(`ctxt_switches:.*`).FindAll(status, -1))
		}
		if all == "" {
			t.Fatal("serve has no threads")
		}
		return all
	}
	// Whatever polls would never leave it asleep this long.
	h.until("five seconds in which no thread runs", func() bool {
		before := switches()
		for range 10 {
			if time.Sleep(time.Second / 2); switches() != before {
				return false
			}
		}
		return true
	})
}

func TestATypoInTheTrustListLosesNoMessage(t *testing.T) {
	h := newHouse(t, hometest.Files{home.ConfigPath: trustList})
	h.pi.Script(pitest.Reply{Hang: true})
	h.pi.Respond(func(pitest.Request) pitest.Reply { return pitest.Reply{Text: "[c] here"} })
	h.start()
	h.discord.Say(team, owner, "before the typo")
	h.until("a turn", func() bool { return len(h.pi.Requests()) > 0 })
	hometest.Write(t, h.home, home.ConfigPath, "{"+trustList)
	h.waitStatus("the cause", func(s serve.Status) bool { return strings.Contains(s.Problem, home.ConfigPath) })
	h.discord.Say(team, owner, "during the typo")
	hometest.Write(t, h.home, home.ConfigPath, trustList)
	h.posted(team, 2)
}

func TestTheLogSaysOnceWhatWaitsForReview(t *testing.T) {
	h := newHouse(t, hometest.Files{})
	h.start()
	hometest.Write(t, h.home, "pulses/p/PULSE.md", pulseFile("schedule: daily 9:00", "Later."))
	h.waitLog("pulses/p/PULSE.md is held")
	hometest.Write(t, h.home, home.ConfigPath, trustList)
	h.waitLog("is waiting for review")
	if n := strings.Count(h.log(), "is held"); n != 1 {
		t.Errorf("the held pulse is logged %d times", n)
	}
}

func TestServeStopsWhenItsStateIsDeleted(t *testing.T) {
	h := newHouse(t, hometest.Files{home.ConfigPath: trustList})
	h.start()
	if err := os.Remove(h.home.Store.Abs(home.StatePath)); err != nil {
		t.Fatal(err)
	}
	h.waitLog("was deleted or replaced")
	err := h.serve.Wait()
	if h.serve = nil; err == nil {
		t.Error("serve exited 0, so no supervisor would start it again")
	}
}
