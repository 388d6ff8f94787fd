package review

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"clawa/memory/store"
)

// child starts this test binary again, to play a part in the folder.
func (f *folder) child(part string, n int) *exec.Cmd {
	cmd := exec.Command(os.Args[0], "-test.run=^TestChild$")
	cmd.Env = append(os.Environ(), "REVIEW_PART="+part, "REVIEW_DIR="+f.dir, "REVIEW_N="+strconv.Itoa(n), "GORACE=atexit_sleep_ms=0")
	cmd.Stdout, cmd.Stderr = os.Stderr, os.Stderr
	return cmd
}

func TestChild(t *testing.T) {
	part := os.Getenv("REVIEW_PART")
	if part == "" {
		t.Skip("run only by the other tests")
	}
	n, _ := strconv.Atoi(os.Getenv("REVIEW_N"))
	f := (&folder{TB: t, dir: os.Getenv("REVIEW_DIR")}).open()
	switch part {
	case "append":
		f.appendLines(fmt.Sprint("clawa", n))
	case "churn":
		for ; ; n++ {
			f.ok(f.Edit("save", f.change("a.md", fmt.Sprintln(n)), f.change("b.md", fmt.Sprintln(n))))
		}
	default:
		f.write = f.stopAfter(n, func() error { return syscall.Kill(os.Getpid(), syscall.SIGKILL) })
		acts()[part].do(f)
	}
	os.Exit(0) // without the test runner's "PASS"
}

// stopAfter returns a write that makes n changes and then meets its fate, once.
func (f *folder) stopAfter(n int, fate func() error) func(...store.Change) error {
	return func(changes ...store.Change) error {
		f.write = f.files.Write
		f.ok(f.files.Write(changes[:n]...))
		if n < len(changes) {
			f.put(store.TempPrefix+"staged", string(changes[n].Data))
		}
		return fate()
	}
}

// An act changes three files, once prepared.
type act struct{ prepare, do func(*folder) }

func acts() map[string]act {
	save := func(f *folder) {
		f.ok(f.Edit("save", f.change("a.md", "2\n"), f.change("b.md", none), f.change("c.md", "2\n")))
	}
	decideAll := func(decide func(Item) Decision) func(*folder) {
		return func(f *folder) {
			q := f.queue("a.md", "b.md", "c.md")
			f.decide(decide(q[0]), decide(q[1]), decide(q[2]))
		}
	}
	return map[string]act{
		"save": {func(*folder) {}, save},
		"undo": {save, (*folder).undo},
		"accept": {
			func(f *folder) { f.propose(files{"a.md": "2\n", "b.md": "2\n", "c.md": "2\n"}) },
			decideAll(Item.Accept),
		},
		"reject": {
			func(f *folder) {
				f.ok(f.Write("agent", f.change("a.md", "2\n"), f.change("b.md", none), f.change("c.md", "2\n")))
			},
			decideAll(Item.Reject),
		},
	}
}

// everything describes the files, their reviewed versions, the queue and what can be undone.
func (f *folder) everything() string {
	var b strings.Builder
	for _, path := range []string{"a.md", "b.md", "c.md"} {
		approved, err := f.Reviewed(path)
		f.ok(err)
		fmt.Fprintf(&b, "%s %q %q; ", path, show(f.read(path)), show(approved))
	}
	q, err := f.Queue()
	f.ok(err)
	last, _ := f.Last()
	return fmt.Sprintf("%s%d waiting; undo %q", &b, len(q), last.Label)
}

func TestAKillAtEveryStepIsAllOrNothing(t *testing.T) {
	for name, act := range acts() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			prepared := func() *folder {
				f := start(t, files{"a.md": "1\n", "b.md": "1\n"})
				act.prepare(f)
				return f
			}
			whole := prepared()
			want := whole.everything()
			act.do(whole)
			for written := range 4 {
				f := prepared()
				f.fails(f.child(name, written).Run(), "killed")
				if written > 0 {
					want = whole.everything()
				}
				if got := f.open().everything(); got != want {
					t.Errorf("killed after %d files:\n got %s\nwant %s", written, got, want)
				}
				if len(f.read(store.TempPrefix+"staged").Data) > 0 {
					t.Errorf("killed after %d files: a temporary copy is left", written)
				}
			}
		})
	}
}

// Kills at odd moments reach the steps inside SQLite and the store.
func TestAKillAtAnyMomentIsAllOrNothing(t *testing.T) {
	t.Parallel()
	f := start(t, files{"a.md": "0\n", "b.md": "0\n"})
	for round := range 12 {
		before := f.read("a.md").Version
		cmd := f.child("churn", 1+round*1e6)
		f.ok(cmd.Start())
		for deadline := time.Now().Add(time.Minute); f.read("a.md").Version == before && time.Now().Before(deadline); {
			time.Sleep(time.Millisecond)
		}
		time.Sleep(time.Duration(round) * 700 * time.Microsecond)
		f.ok(cmd.Process.Kill())
		f.fails(cmd.Wait(), "killed")
		f.open().queue()
		text := show(f.read("a.md"))
		f.want("b.md", text, text)
	}
}

func TestAnEditAfterACrashIsNotOverwritten(t *testing.T) {
	f := start(t, files{"a.md": "1\n", "b.md": "1\n"})
	acts()["accept"].prepare(f)
	f.fails(f.child("accept", 1).Run(), "killed")
	f.put("b.md", "written since\n")
	f = f.open()
	f.want("b.md", "written since\n", "1\n")
	f.want("c.md", "2\n", "2\n")
	if !f.queue("b.md", "b.md")[1].Conflict {
		t.Error("the part that could not be written must still wait")
	}
}

func TestAFullDiskChangesNothing(t *testing.T) {
	f := start(t, files{"a.md": "1\n", "b.md": "1\n"})
	want := f.everything()
	save := func(text string) error {
		return f.Edit("save", f.change("a.md", text), f.change("b.md", none), f.change("c.md", text))
	}
	for written := range 4 {
		f.write = f.stopAfter(written, func() error { return syscall.ENOSPC })
		f.fails(save("2\n"), "no space left")
		if got := f.everything(); got != want {
			t.Errorf("full after %d files: %s", written, got)
		}
	}
	f.db.SetMaxOpenConns(1) // the limit belongs to a connection
	_, err := f.db.Exec(`PRAGMA max_page_count = 1`)
	f.ok(err)
	f.fails(save(strings.Repeat("long\n", 1e5)), "disk is full")
	if got := f.open().everything(); got != want {
		t.Errorf("with the database full: %s", got)
	}
}

const appends = 15

func (f *folder) appendLines(who string) {
	for n := 0; n < appends; {
		file := f.read("memory/log.md")
		err := f.Edit("append", store.Change{Path: "memory/log.md", Expect: file.Version, Data: fmt.Appendln(file.Data, who, n)})
		if _, stale := errors.AsType[*store.StaleError](err); !stale {
			f.ok(err)
			n++
		}
	}
}

func TestManyWritersLoseNoUpdate(t *testing.T) {
	t.Parallel()
	f := start(t, files{"memory/log.md": ""})
	others := []*exec.Cmd{f.child("append", 1), f.child("append", 2)}
	for _, cmd := range others {
		f.ok(cmd.Start())
	}
	// This process is pi-clawa, which locks the folder and knows no ledger, and
	// a consolidator too.
	for n := range appends {
		dir, err := os.Open(filepath.Join(f.dir, "memory"))
		f.ok(err)
		f.ok(syscall.Flock(int(dir.Fd()), syscall.LOCK_EX))
		f.put("memory/next", string(fmt.Appendln(f.read("memory/log.md").Data, "pi-clawa", n)))
		f.ok(os.Rename(f.dir+"/memory/next", f.dir+"/memory/log.md"))
		f.ok(dir.Close())
		f.propose(files{fmt.Sprintf("memory/%d.md", n): "page\n"})
	}
	for _, cmd := range others {
		f.ok(cmd.Wait())
	}
	approved, err := f.Reviewed("memory/log.md")
	f.ok(err)
	for _, who := range []string{"clawa1", "clawa2", "pi-clawa"} {
		for n := range appends {
			line := fmt.Sprintln(who, n)
			if strings.Count(show(f.read("memory/log.md")), line) != 1 || strings.Contains(show(approved), line) == (who == "pi-clawa") {
				t.Fatalf("%q is lost or wrongly reviewed in %q, reviewed as %q", line, f.read("memory/log.md").Data, approved.Data)
			}
		}
	}
	if q, _ := f.Queue(); len(q) != appends+1 {
		t.Errorf("%d items wait, want %d", len(q), appends+1)
	}
}
