package remember_test

import (
	"context"
	"database/sql"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"

	"clawa/home"
	"clawa/home/hometest"
	"clawa/home/pi/pitest"
	"clawa/home/remember"
)

func TestAJobFailsWithItsReasonAndProposesNothing(t *testing.T) {
	h := newHouse(t, nil)
	id := h.queue(h.conversation("Hello.", "Hi.")).ID
	for _, c := range []struct {
		reply         pitest.Reply
		timeout, says string
	}{
		{pitest.Reply{Status: 401, Text: "bad key"}, "", "bad key"},
		{pitest.Reply{Text: "half", CutOff: true}, "", "cut off"},
		{use(add("HUMAN.md", "Again.\n")), "", "stuck in a loop"},
		{pitest.Reply{Hang: true}, "3s", "took too long"},
	} {
		t.Setenv("CLAWA_REMEMBER_TIMEOUT", c.timeout)
		if c.timeout == "" {
			h.Script(use(add("HUMAN.md", "Half done.\n")))
		}
		h.Respond(func(pitest.Request) pitest.Reply { return c.reply })
		if job := h.wait(id); job.Status != remember.Failed || !strings.Contains(job.Error, c.says) || len(h.waiting()) != 0 {
			t.Errorf("want %q: %s, with %d files waiting", c.says, job.Summary(), len(h.waiting()))
		}
		_, err := remember.Retry(h.home, id)
		h.must(err)
	}
	t.Setenv("CLAWA_REMEMBER_TIMEOUT", "")
	h.Respond(nil)
	if job := h.wait(id); job.Status != remember.Remembered || job.Error != "" || job.Attempts != 5 {
		t.Errorf("%+v", job)
	}
	if _, err := remember.Retry(h.home, id); err == nil || remember.Drop(h.home, id) == nil {
		t.Error("a job that is done was retried or dropped")
	}
}

// hang makes the next request go unanswered, and returns a channel that says when it came.
func (h *house) hang() <-chan struct{} {
	asked := make(chan struct{})
	h.Respond(func(pitest.Request) pitest.Reply {
		h.Respond(nil)
		close(asked)
		return pitest.Reply{Hang: true}
	})
	return asked
}

func TestAJobResumesAfterACrashOrAStop(t *testing.T) {
	h := newHouse(t, nil)
	status := func(want remember.Status) {
		t.Helper()
		if job, err := remember.Find(h.home, "1"); err != nil || job.Status != want {
			t.Fatalf("it is %s, want %s: %v", job.Status, want, err)
		}
	}
	asked := h.hang()
	cmd := exec.Command(h.Clawa, "remember", "--home", h.home.Root, "--session", h.conversation("Hello.", "Hi."))
	cmd.Env, cmd.SysProcAttr = append(h.Env, "TMPDIR="+h.UserHome), &syscall.SysProcAttr{Setpgid: true}
	h.must(cmd.Start())
	<-asked
	status(remember.Running)
	h.must(syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL))
	_ = cmd.Wait()
	status(remember.Interrupted)

	ctx, stop := context.WithCancel(t.Context())
	asked = h.hang()
	go func() { <-asked; stop() }()
	if _, err := remember.Wait(ctx, h.home, "1"); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	status(remember.Queued)

	h.Script(use(add("HUMAN.md", "Once.\n")))
	h.must(remember.Work(t.Context(), h.home))
	status(remember.Remembered)

	// This is what a crash just after proposing leaves.
	db, _ := h.home.State()
	_, err := db.Exec(`UPDATE remember_jobs SET status = 'running', proposal = 0`)
	h.must(err)
	requests := len(h.Requests())
	if job := h.wait("1"); len(job.Waiting) != 1 || len(h.Requests()) != requests || h.waiting()["HUMAN.md"].AfterText != "Once.\n" {
		t.Errorf("%s, after %d more requests", job.Summary(), len(h.Requests())-requests)
	}
}

func TestJobsRunOneAtATimeInOrder(t *testing.T) {
	h := newHouse(t, nil)
	h.Script(use(add("HUMAN.md", "One.\n")), pitest.Reply{Text: "ok"}, use(add("HUMAN.md", "Two.\n")))
	ids := []string{h.queue(h.conversation("FIRST", "ok")).ID, h.queue(h.conversation("SECOND", "ok")).ID}
	var workers sync.WaitGroup
	for _, id := range slices.Backward(ids) {
		workers.Go(func() {
			if job, err := remember.Wait(t.Context(), h.home, id); err != nil || job.Attempts != 1 {
				t.Errorf("%+v: %v", job, err)
			}
		})
	}
	workers.Wait()
	var order []bool
	for _, r := range h.Requests() {
		order = append(order, strings.Contains(r.Text(), "FIRST"))
	}
	if got := h.waiting()["HUMAN.md"].AfterText; !slices.Equal(order, []bool{true, true, false, false}) || got != "One.\nTwo.\n" {
		t.Errorf("requests of the first job: %v; proposed %q", order, got)
	}
}

func TestPiClawasQueueIsOnlyRead(t *testing.T) {
	h := &house{t, &pitest.Pi{}, hometest.New(t, hometest.Files{home.PiSettingsPath: `{"packages": ["npm:@howaboua/pi-clawa"]}`, ".pi/context/.keep": ""})}
	session := h.conversation("Lisbon trip", "ok")
	file := filepath.Join(h.home.Root, ".pi/context/consolidation.sqlite")
	db, err := sql.Open("sqlite", file)
	h.must(err)
	_, err = db.Exec(`PRAGMA journal_mode = WAL;
		CREATE TABLE consolidation_jobs (id, source, session_file, leaf_id, status, attempts, created_at, updated_at, error);
		INSERT INTO consolidation_jobs VALUES ('a-1', '{"model":{"provider":"p","id":"m"}}', ?1, 'x', 'failed', 1, 1, 1, 'too long'),
			('b-2', '{}', '/gone', 'y', 'running', 1, 2, 2, NULL)`, session)
	h.must(err)
	list := func() {
		t.Helper()
		jobs, err := remember.Jobs(h.home)
		h.must(err)
		table := remember.Table(jobs, "retry")
		wantText(t, table, true, "b-2  a conversation", "running in pi-clawa", "a-1  “Lisbon trip”", "failed: too long")
		wantText(t, table, false, "retry")
	}
	list() // while pi-clawa has it open
	h.must(db.Close())
	check := h.unchanged()
	list()
	if _, err := remember.Retry(h.home, "a-1"); err == nil || !strings.Contains(err.Error(), "only reads") {
		t.Error(err)
	}
	check()

	h.must(os.WriteFile(file, []byte("not a database, though long enough to have a header"), 0o600))
	if _, err := remember.Jobs(h.home); err == nil || !strings.Contains(err.Error(), "consolidation.sqlite") {
		t.Error(err)
	}
}
