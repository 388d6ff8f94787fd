package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"sync"
	"syscall"

	"github.com/spf13/cobra"

	"clawa/home"
	"clawa/home/pi"
	"clawa/home/remember"
	"clawa/memory/plain"
)

func newRemember(a *app) *cobra.Command {
	var session, model string
	cmd := &cobra.Command{
		Use:   "remember",
		Short: "Propose what to keep from a conversation",
		Long: `Have a conversation read by a private session of its own model, which proposes
edits to the living documents and the vault, and wait for the result.

Nothing in the home changes until you accept the proposal in "clawa review".`,
		Example: `  clawa remember
  clawa remember --session ~/.pi/agent/sessions/FOLDER/FILE.jsonl
  clawa remember retry 3`,
		Args: cobra.NoArgs,
		RunE: a.inHome(func(cmd *cobra.Command, h *home.Home, _ []string) (err error) {
			if session == "" {
				if session, err = remember.Latest(h); err != nil {
					return err
				}
			}
			job, err := remember.Queue(h, remember.Source{Session: session, Model: pi.Model{ID: model}})
			if err != nil {
				return err
			}
			return a.awaitJob(cmd.Context(), h, job)
		}),
	}
	cmd.Flags().StringVar(&session, "session", "", "the conversation's `file` (default: the latest)")
	cmd.Flags().StringVar(&model, "model", "", "the `model` to use, as Pi names it (default: the conversation's)")
	cmd.AddCommand(&cobra.Command{
		Use: "status", Short: "List the jobs", Args: cobra.NoArgs,
		RunE: a.inHome(func(_ *cobra.Command, h *home.Home, _ []string) error { return a.listJobs(h) }),
	}, &cobra.Command{
		Use: "retry ID", Short: "Run a failed job again, and wait for it", Args: cobra.ExactArgs(1),
		RunE: a.inHome(func(cmd *cobra.Command, h *home.Home, args []string) error {
			job, err := remember.Retry(h, args[0])
			if err != nil {
				return err
			}
			return a.awaitJob(cmd.Context(), h, job)
		}),
	}, &cobra.Command{
		Use: "drop ID", Short: "Give up on a failed job", Args: cobra.ExactArgs(1),
		RunE: a.inHome(func(_ *cobra.Command, h *home.Home, args []string) error {
			if err := remember.Drop(h, args[0]); err != nil {
				return err
			}
			return a.report(map[string]string{"dropped": args[0]}, func(w io.Writer) { fmt.Fprintf(w, "Dropped job %s.\n", args[0]) })
		}),
	}, &cobra.Command{
		Use: "work", Short: "Run the queued jobs", Hidden: true, Args: cobra.NoArgs,
		RunE: a.inHome(func(cmd *cobra.Command, h *home.Home, _ []string) error {
			ctx, stop := untilStopped(cmd.Context())
			defer stop()
			return remember.Work(ctx, h)
		}),
	})
	return a.reports(cmd)
}

func untilStopped(ctx context.Context) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
}

func (a *app) listJobs(h *home.Home) error {
	jobs, unread := remember.Jobs(h)
	if len(jobs) == 0 && unread != nil {
		return unread
	}
	return errors.Join(unread, a.report(map[string]any{"jobs": append([]remember.Job{}, jobs...)}, func(w io.Writer) {
		if len(jobs) == 0 {
			fmt.Fprintln(w, "No jobs yet. `clawa remember` proposes what to keep from the latest conversation.")
		}
		fmt.Fprint(w, remember.Table(jobs, "clawa remember retry"))
	}))
}

// awaitJob runs a job to its end, with its progress on stderr, and reports how it went.
func (a *app) awaitJob(ctx context.Context, h *home.Home, queued remember.Job) error {
	ctx, stop := untilStopped(ctx)
	defer stop()
	var following sync.WaitGroup
	if !a.json && !queued.Status.Over() {
		fmt.Fprintf(a.stderr, "Remembering %s (job %s)\n", queued.Name(), queued.ID)
		following.Go(func() { a.showProgress(ctx, h, queued.ID) })
	}
	job, err := remember.Wait(ctx, h, queued.ID)
	stop()
	following.Wait()
	if errors.Is(err, context.Canceled) {
		return fmt.Errorf("stopped; job %s stays queued, for the next `clawa remember` or `clawa chat`", queued.ID)
	} else if err != nil {
		return err
	}
	if job.Status == remember.Failed {
		err = fmt.Errorf("job %s %s\ntry again with `clawa remember retry %[1]s`", job.ID, job.Summary())
	}
	return errors.Join(err, a.report(job, func(w io.Writer) {
		if job.Status == remember.Remembered {
			writeOutcome(w, job, queued.Status == remember.Remembered)
		}
	}))
}

func (a *app) showProgress(ctx context.Context, h *home.Home, id string) {
	var shown string
	_ = remember.Follow(ctx, h, func(jobs []remember.Job) { // without progress, the outcome still comes
		for _, job := range jobs {
			line := job.Summary()
			if job.ID != id {
				line = "waiting for job " + job.ID
			}
			if job.Status == remember.Running && line != shown {
				fmt.Fprintln(a.stderr, " ", line)
				shown = line
			}
		}
	})
}

func writeOutcome(w io.Writer, job remember.Job, already bool) {
	if already {
		fmt.Fprintf(w, "%s was remembered already (job %s): %s.\n", job.Name(), job.ID, job.Summary())
	} else {
		fmt.Fprintf(w, "Remembered %s: %s.\n", job.Name(), job.Summary())
	}
	for _, path := range job.Waiting {
		fmt.Fprintln(w, " ", plain.Line(path))
	}
	if job.Result != "" {
		fmt.Fprintf(w, "\n%s\n", job.Result)
	}
	if len(job.Waiting) > 0 || job.Applied > 0 {
		fmt.Fprintln(w, "\nReview it in `clawa tui`, or with `clawa review`.")
	}
}
