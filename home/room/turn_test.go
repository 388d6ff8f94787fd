package room_test

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"clawa/home"
	"clawa/home/hometest"
	"clawa/home/pi/pitest"
	"clawa/home/trust"
)

func TestGatewaysInSeveralProcessesShareOneDoor(t *testing.T) {
	t.Parallel()
	h := newHouse(t, sharedFiles())
	// No room is answered until both are being asked, so they must run side by side.
	var both sync.WaitGroup
	both.Add(2)
	h.Respond(func(r pitest.Request) pitest.Reply {
		turn := strings.Count(r.Text(), "Count!")
		if turn == 1 {
			both.Done()
			both.Wait()
		}
		return pitest.Reply{Text: fmt.Sprint("turn ", turn)}
	})
	var mu sync.Mutex
	replies := map[string]string{}
	var gateways sync.WaitGroup
	for _, key := range []string{bookClub, bookClub, bookClub, neighbours} {
		gateways.Go(func() {
			got := h.run("Count!", "ask", "--room", key, "--sender", stranger)
			mu.Lock()
			defer mu.Unlock()
			replies[key] += got.stdout + got.stderr
		})
	}
	gateways.Wait()
	holds(t, replies[bookClub], "turn 1\n", "turn 2\n", "turn 3\n")
	holds(t, replies[neighbours], "turn 1\n")
}

func TestAFailedTurnPrintsNoReplyAndTheRoomGoesOn(t *testing.T) {
	t.Parallel()
	h := newHouse(t, sharedFiles())
	h.Script(pitest.Reply{Status: 401, Text: "the key has expired"})
	if got := h.run("hello", "ask", "--room", bookClub, "--sender", stranger); got.code != 1 || got.stdout != "" || !strings.Contains(got.stderr, "the key has expired") {
		t.Errorf("got %+v", got)
	}
	h.Script(pitest.Reply{Text: "As far as it", CutOff: true})
	holds(t, h.run("hello", "ask", "--json", "--room", bookClub, "--sender", stranger).stdout, `"reply": "As far as it"`, `"tier": "T3"`)
}

func TestARoomFollowsTheOwnersChoiceOfModel(t *testing.T) {
	t.Parallel()
	h := newHouse(t, sharedFiles())
	h.ask(bookClub, stranger, "hello")
	h.Speak(t, pitest.Anthropic)
	if h.ask(bookClub, stranger, "hello"); h.Last().API != pitest.Anthropic {
		t.Errorf("the room stayed with %s", h.Last().API)
	}
	// Extensions are not loaded below T1, and no other provider may stand in for theirs.
	h.Speak(t, "from-an-extension")
	got := h.run("hello", "ask", "--room", neighbours, "--sender", stranger)
	if got.code != 1 || len(h.Requests()) != 2 || !strings.Contains(got.stderr, "load no extension") {
		t.Errorf("got %+v after %d requests", got, len(h.Requests()))
	}
}

func TestARunawayTurnIsStopped(t *testing.T) {
	t.Parallel()
	h := newHouse(t, sharedFiles())
	h.Respond(func(pitest.Request) pitest.Reply { return pitest.Calling("bash", object{"command": "true"}) })
	if got := h.run("hello", "ask", "--room", lobby, "--sender", stranger); got.code != 1 || len(h.Requests()) != trust.T4.Limits().Requests {
		t.Errorf("got %+v after %d requests", got, len(h.Requests()))
	}
}

func TestASpecialistsRoomIsFilteredThroughItsLinks(t *testing.T) {
	t.Parallel()
	files := lived()
	files[home.CrewPath] = `{"bootstrapped": true, "clawas": {"workers": [{"id": "scout", "title": "Scout", "cwd": "clawas/scout"}]}}`
	files["clawas/scout/CLAW.md"] = "PRIVATE_scout\n## Voice\n<!-- share: T3 -->\nSHARED3_scout\n"
	h := newHouse(t, files)
	if err := os.Symlink("../../HUMAN.md", h.home.Store.Abs("clawas/scout/HUMAN.md")); err != nil {
		t.Fatal(err)
	}
	hometest.AcceptAll(t, h.home)
	h.ask(bookClub, stranger, "Said to the main Clawa.")
	if got := h.run("hello", "ask", "--as", "scout", "--room", bookClub, "--sender", stranger); got.code != 0 {
		t.Fatal(got)
	}
	holds(t, h.Last().Text(), "SHARED3_scout", "SHARED3_reading", "SHARED4_rules")
	lacks(t, h.Last().Text(), "PRIVATE_", "SHARED2_", "SHARED4_voice", "Said to the main Clawa.")
}

// BenchmarkTurn times whole turns, from start to exit, through the door and in
// bare Pi. They take turns, so that a busy machine slows both alike.
func BenchmarkTurn(b *testing.B) {
	for _, room := range []struct{ name, key string }{{"T1", ownersRoom}, {"T3", bookClub}} {
		b.Run(room.name, func(b *testing.B) {
			h := benchHouse(b)
			bin, err := pitest.Install(pitest.Version)
			if err != nil {
				b.Fatal(err)
			}
			timed := func(cmd *exec.Cmd) time.Duration {
				start := time.Now()
				if out, err := cmd.CombinedOutput(); err != nil {
					b.Fatalf("%v: %s", err, out)
				}
				return time.Since(start)
			}
			turn := func() (door, bare time.Duration) {
				alone := exec.Command(bin+"/pi", "-p", "--continue", "hello")
				alone.Dir, alone.Env = h.UserHome, h.Env
				return timed(h.command("hello", "ask", "--room", room.key, "--sender", owner)), timed(alone)
			}
			turn()
			var door, bare time.Duration
			for b.Loop() {
				d, p := turn()
				door, bare = door+d, bare+p
			}
			b.ReportMetric(float64(door)/float64(b.N), "ns/op")
			b.ReportMetric(float64(bare)/float64(b.N), "bare-ns/op")
			b.ReportMetric(float64(door)/float64(bare), "x-bare")
		})
	}
}

// BenchmarkRefusal times what a stranger costs.
func BenchmarkRefusal(b *testing.B) {
	h := benchHouse(b)
	for b.Loop() {
		h.refused("chat:group:new", stranger, "hello", "not in the trust list")
	}
}

// benchHouse copies the vault of $CLAWA_BENCH_HOME, if that is set.
func benchHouse(b *testing.B) *house {
	h := &house{b, pitest.New(b), hometest.New(b, lived())}
	if dir := os.Getenv("CLAWA_BENCH_HOME"); dir != "" {
		if err := os.CopyFS(h.home.Store.Abs("memory/copy"), os.DirFS(dir+"/memory")); err != nil {
			b.Fatal(err)
		}
	}
	hometest.AcceptAll(b, h.home)
	return h
}
