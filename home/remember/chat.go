package remember

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"time"

	"clawa/home"
	"clawa/home/bridge"
	"clawa/memory/plain"
)

// listed is how many jobs /memory shows.
const listed = 10

// Command is /memory.
func Command(h *home.Home) bridge.Command {
	return bridge.Command{
		Name:        "memory",
		Description: "Show memory jobs; /memory remember proposes what to keep from this conversation",
		Run: func(_ context.Context, in bridge.Invocation) (bridge.Outcome, error) {
			h := h.Reload()
			switch words := strings.Fields(strings.ToLower(in.Arguments)); {
			case len(words) == 0 || slices.Equal(words, []string{"status"}):
				return status(h)
			case slices.Equal(words, []string{"remember"}):
				return freeze(h, in)
			case len(words) == 2 && words[0] == "retry":
				job, err := Retry(h, words[1])
				if err != nil {
					return bridge.Outcome{}, err
				}
				return bridge.Outcome{Text: fmt.Sprintf("Trying %s again (job %s).", job.Name(), job.ID)}, Start(h)
			}
			return bridge.Outcome{}, errors.New("use /memory, /memory remember or /memory retry ID")
		},
	}
}

func freeze(h *home.Home, in bridge.Invocation) (bridge.Outcome, error) {
	if in.SessionFile == "" {
		return bridge.Outcome{}, errors.New("this conversation is not being saved, so it cannot be remembered")
	}
	if in.Leaf == "" { // /tree can go back to before the first message
		return bridge.Outcome{}, ErrNothingSaid
	}
	job, err := Queue(h, Source{in.SessionFile, in.Leaf, in.Model, in.Thinking, in.Extensions})
	if errors.Is(err, fs.ErrNotExist) {
		err = ErrNothingSaid
	}
	if err != nil {
		return bridge.Outcome{}, err
	}
	if job.Status == Remembered {
		return bridge.Outcome{Text: fmt.Sprintf("%s was remembered already: %s. This is a new conversation.", job.Name(), job.Summary()), NewSession: true}, nil
	}
	text := fmt.Sprintf("Remembering %s in the background (job %s). This is a new conversation.", job.Name(), job.ID)
	return bridge.Outcome{Text: text, NewSession: true}, Start(h)
}

func status(h *home.Home) (bridge.Outcome, error) {
	jobs, err := Jobs(h)
	if len(jobs) == 0 {
		return bridge.Outcome{Text: "Nothing has been remembered yet. /memory remember proposes what to keep from this conversation."}, err
	}
	return bridge.Outcome{Text: strings.TrimSpace(Table(jobs[:min(len(jobs), listed)], "/memory retry"))}, err
}

// Table lists jobs as plain text, and says how to go on. retry is the command for that.
func Table(jobs []Job, retry string) string {
	var b strings.Builder
	width := 0
	for _, j := range jobs {
		width = max(width, len(j.ID))
	}
	for _, j := range jobs {
		fmt.Fprintf(&b, "%*s  %s, %s\n%*s  %s\n", width, plain.Line(j.ID), j.Name(), plain.When(j.Created, time.Now()), width, "", j.Summary())
	}
	if i := slices.IndexFunc(jobs, func(j Job) bool { return j.CanRetry() && j.Status != Queued }); i >= 0 {
		fmt.Fprintf(&b, "\nTo try again: %s %s\n", retry, jobs[i].ID)
	}
	return b.String()
}

const whereToReview = "review it in `clawa tui` or with `clawa review`"

// News returns what keeps a chat informed: it takes up jobs that a crash left,
// says whether a proposal is waiting, and then reports each job as it ends.
func News(h *home.Home) func(context.Context, func(text string, bad bool)) {
	return func(ctx context.Context, tell func(string, bool)) {
		var over map[string]int // each ended job's attempts
		err := Follow(ctx, h, func(jobs []Job) {
			greeting := over == nil
			if greeting {
				over = map[string]int{}
				greet(h, jobs, tell)
			}
			for _, j := range slices.Backward(jobs) {
				if was, ok := over[j.ID]; j.Status.Over() && (!ok || was != j.Attempts) {
					if over[j.ID] = j.Attempts; !greeting {
						tell(ending(j), j.Status == Failed)
					}
				}
			}
		})
		if err != nil {
			tell("cannot say when a proposal is ready ("+err.Error()+"); ask with /memory", true)
		}
	}
}

func greet(h *home.Home, jobs []Job, tell func(string, bool)) {
	waiting := 0
	for _, j := range jobs {
		waiting += min(1, len(j.Waiting))
	}
	switch {
	case waiting == 1:
		tell("a proposal is waiting; "+whereToReview, false)
	case waiting > 1:
		tell(fmt.Sprintf("%d proposals are waiting; %s", waiting, strings.Replace(whereToReview, " it ", " them ", 1)), false)
	}
	if len(jobs) > 0 && jobs[0].Status == Failed {
		tell(ending(jobs[0]), true)
	}
	// A second worker only waits for the first, and finds nothing to do.
	if slices.ContainsFunc(jobs, func(j Job) bool { return j.Status == Queued || j.Status == Interrupted }) {
		if err := Start(h); err != nil {
			tell(err.Error(), true)
		}
	}
}

func ending(j Job) string {
	switch {
	case j.Status == Failed:
		return fmt.Sprintf("remembering %s %s; /memory retry %s tries again", j.Name(), j.Summary(), j.ID)
	case len(j.Waiting) > 0 || j.Applied > 0:
		return fmt.Sprintf("remembered %s: %s; %s", j.Name(), j.Summary(), whereToReview)
	}
	return fmt.Sprintf("remembered %s: %s", j.Name(), j.Summary())
}
