package vault

import (
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"clawa/home"
	"clawa/home/hometest"
)

func planRename(t *testing.T, h *home.Home) *Plan {
	ix, _ := Load(h)
	p, err := Move(h, ix, "memory/trips", "memory/old/travel")
	must(t, err)
	return p
}

func TestChildRenames(t *testing.T) {
	dir := os.Getenv("VAULT_CHILD_HOME")
	if dir == "" {
		t.Skip("run only by the other tests")
	}
	must(t, planRename(t, hometest.Open(t, dir)).Apply())
}

// killBeforeItsFirstFile starts the rename in another process, holds it at the
// vault's lock until it has journalled the step, and kills it.
func killBeforeItsFirstFile(t *testing.T, h *home.Home) {
	lock, err := os.Open(h.Store.Abs(h.Vault))
	must(t, err)
	defer lock.Close()
	must(t, syscall.Flock(int(lock.Fd()), syscall.LOCK_EX))
	db, err := h.State()
	must(t, err)

	child := exec.Command(os.Args[0], "-test.run=^TestChildRenames$")
	child.Env = append(os.Environ(), "VAULT_CHILD_HOME="+h.Root)
	must(t, child.Start())
	open := 0
	for end := time.Now().Add(time.Minute); open == 0 && err == nil && time.Now().Before(end); time.Sleep(2 * time.Millisecond) {
		err = db.QueryRow(`SELECT count(*) FROM review_steps WHERE NOT done`).Scan(&open)
	}
	must(t, child.Process.Kill())
	if ended := child.Wait(); open != 1 || ended == nil {
		t.Fatalf("%d steps are open (%v), and the child ended with %v", open, err, ended)
	}
}

// No signal can be aimed between two renames, so the test makes the dead
// process's first n changes itself, for every n.
func TestAKillAtEveryStepOfARenameLosesNothing(t *testing.T) {
	before := hometest.Files{
		"HUMAN.md":               "[Trip](memory/trips/lisbon.md)\r\n",
		"memory/index.md":        "[[trips/lisbon]] [[trips/porto]]\n",
		"memory/trips/lisbon.md": "mark-1 [up](../index.md) ![](map.png)\n",
		"memory/trips/porto.md":  "mark-2\n",
		"memory/trips/map.png":   "mark-3\x00\xff",
	}
	whole := hometest.Reviewed(t, before)
	plan := planRename(t, whole)
	must(t, plan.Apply())
	after := onDisk(t, whole)

	for n := range len(plan.changes) + 1 {
		h := hometest.Reviewed(t, before)
		killBeforeItsFirstFile(t, h)
		must(t, h.Store.Write(plan.changes[:n]...))
		if left := strings.Join(slices.Collect(maps.Values(onDisk(t, h))), ""); !strings.Contains(left, "mark-1") || !strings.Contains(left, "mark-2") || !strings.Contains(left, "mark-3") {
			t.Errorf("after %d changes, and before clawa runs again, the files hold only %q", n, left)
		}

		ledger, err := hometest.Open(t, h.Root).Ledger()
		must(t, err)
		queue, err := ledger.Queue()
		must(t, err)
		want := after
		if n == 0 {
			want = before
		}
		if got := onDisk(t, h); !maps.Equal(got, want) || len(queue) > 0 {
			t.Fatalf("after %d changes, %d wait for review:\n got %q\nwant %q", n, len(queue), got, want)
		}
		if n > 0 {
			last, err := ledger.Last()
			must(t, err)
			must(t, ledger.Undo(last))
			if got := onDisk(t, h); !maps.Equal(got, before) {
				t.Errorf("after %d changes, undo gave %q", n, got)
			}
		}
	}
}
