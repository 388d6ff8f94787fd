package remember

import (
	"fmt"
	"os"
	"slices"

	"github.com/gofrs/flock"

	"clawa/home"
	"clawa/memory/review"
)

// Jobs lists the home's jobs, newest first, and writes nothing. In a home run by
// pi-clawa they include its own; if those cannot be read, the error comes with ours.
func Jobs(h *home.Home) ([]Job, error) {
	jobs, err := ours(h)
	if err != nil || h.Runtime != home.RuntimePiClawa {
		return jobs, err
	}
	theirs, err := piClawas(h)
	jobs = append(jobs, theirs...)
	slices.SortStableFunc(jobs, func(a, b Job) int { return b.Created.Compare(a.Created) })
	return jobs, err
}

// Find returns one job.
func Find(h *home.Home, id string) (Job, error) {
	jobs, err := Jobs(h)
	if i := slices.IndexFunc(jobs, func(j Job) bool { return j.ID == id }); i >= 0 {
		return jobs[i], nil
	}
	if err == nil {
		err = fmt.Errorf("there is no job %q; `clawa remember status` lists them", id)
	}
	return Job{}, err
}

func ours(h *home.Home) ([]Job, error) {
	db, err := h.PeekState()
	if err != nil {
		return nil, err
	}
	// While this is held no job can start, so one that says it is running is not.
	lock := flock.New(h.Store.Abs(lockPath), flock.SetFlag(os.O_RDONLY))
	idle, missing := lock.TryRLock()
	jobs, err := load(db, "TRUE")
	lock.Close()
	if err != nil || len(jobs) == 0 {
		return nil, err
	}
	waiting, err := proposed(h)
	for i := range jobs {
		j := &jobs[i]
		if j.Status == Running && (idle || missing != nil) {
			j.Status = Interrupted
		}
		for _, item := range waiting {
			if item.Proposal.ID == j.Proposal {
				j.Waiting = append(j.Waiting, item.Path)
			}
		}
	}
	return jobs, err
}

func proposed(h *home.Home) ([]review.Item, error) {
	ledger, err := h.PeekLedger()
	if err != nil {
		return nil, err
	}
	return ledger.Proposed()
}
