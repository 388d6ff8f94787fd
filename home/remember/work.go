package remember

import (
	"context"
	"fmt"
	"os/exec"
	"syscall"
	"time"

	"github.com/gofrs/flock"

	"clawa/home"
	"clawa/home/pi"
)

// lockPath is held for as long as a job runs. The kernel frees it on a crash.
const lockPath = home.StateDir + "/remember.lock"

// maxCrashes keeps a job that brings its process down from blocking the queue.
const maxCrashes = 3

// Start runs the unfinished jobs in a process of their own, which outlives this
// one and its terminal.
func Start(h *home.Home) error {
	self, err := pi.Self()
	if err != nil {
		return err
	}
	worker := exec.Command(self, "--home", h.Root, "remember", "work")
	worker.Dir, worker.SysProcAttr = h.Root, &syscall.SysProcAttr{Setsid: true}
	if err := worker.Start(); err != nil {
		return fmt.Errorf("the job is queued, but could not be started: %w", err)
	}
	go worker.Wait() //nolint:errcheck // It only reaps; each job records its own failure.
	return nil
}

// Work runs the unfinished jobs, oldest first, until none is left.
func Work(ctx context.Context, h *home.Home) error {
	for {
		if ran, err := next(ctx, h, ""); !ran || err != nil {
			return err
		}
	}
}

// Wait runs jobs in this process until the one with that id is over, and
// returns it. If ctx ends first, the job stays queued.
func Wait(ctx context.Context, h *home.Home, id string) (Job, error) {
	for {
		job, err := Find(h, id)
		if err != nil || job.Status.Over() {
			return job, err
		}
		if _, err := next(ctx, h, id); err != nil {
			return job, err
		}
	}
}

// next waits its turn, then runs the oldest unfinished job, if there is one no
// newer than last. Waiting, rather than leaving the work to whoever has the lock,
// means that no job is missed by a worker that was about to stop.
func next(ctx context.Context, h *home.Home, last string) (ran bool, err error) {
	db, err := h.State()
	if err != nil {
		return false, err
	}
	lock := flock.New(h.Store.Abs(lockPath))
	defer lock.Close()
	if _, err := lock.TryLockContext(ctx, 100*time.Millisecond); err != nil {
		return false, err
	}
	jobs, err := load(db, "status IN (?, ?) AND (?3 = '' OR id <= ?3)", Queued, Running, last)
	if err != nil || len(jobs) == 0 {
		return false, err
	}
	job := &jobs[len(jobs)-1]
	if job.Status == Running {
		job.crashes++
	}
	if job.crashes >= maxCrashes {
		job.Status, job.Error = Failed, fmt.Sprintf("its process died %d times", job.crashes)
		return true, save(db, job)
	}
	job.Status, job.Attempts, job.Part, job.Parts, job.Steps = Running, job.Attempts+1, 0, 0, nil
	if err := save(db, job); err != nil {
		return false, err
	}
	switch err := consolidate(ctx, h.Reload(), db, job); {
	case err == nil:
		job.Status = Remembered
	case ctx.Err() != nil:
		job.Status, job.Steps = Queued, nil
	default:
		job.Status, job.Error = Failed, h.Scanner().Mask(err.Error())
	}
	if err := save(db, job); err != nil {
		return true, err
	}
	return true, ctx.Err()
}
