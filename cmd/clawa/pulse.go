package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"clawa/home"
	"clawa/home/pulse"
	"clawa/home/pulse/spec"
	"clawa/home/serve"
	"clawa/home/trust"
	"clawa/memory/plain"
)

func newPulse(a *app) *cobra.Command {
	list := a.inHome(func(_ *cobra.Command, h *home.Home, _ []string) error { return listPulses(a, h) })
	run := &cobra.Command{
		Use:   "run ID",
		Short: "Run a pulse now, and print its result",
		Long: `Run a pulse now, whatever its schedule and quiet hours. ID is its id, <clawa>:<id> or title.
A pulse that is new or changed exits 3 until it has been accepted in Review.`,
		Args: cobra.ExactArgs(1),
		RunE: a.inHome(func(cmd *cobra.Command, h *home.Home, args []string) error {
			if _, err := h.Ledger(); err != nil {
				return err
			}
			p, err := pulse.Find(h, args[0])
			if err != nil {
				return err
			}
			ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
			defer stop()
			result, err := pulse.Run(ctx, h, p)
			if err != nil {
				return err
			}
			return a.report(map[string]string{"key": p.Key(), "result": result}, func(w io.Writer) { fmt.Fprintln(w, result) })
		}),
	}
	cmd := &cobra.Command{Use: "pulse", Short: "List and run scheduled work", Args: cobra.NoArgs, RunE: list}
	cmd.AddCommand(&cobra.Command{Use: "list", Short: "List the pulses, with their next and last runs", Args: cobra.NoArgs, RunE: list}, run)
	return a.reports(cmd)
}

type pulseJSON struct {
	Key      string       `json:"key"`
	ID       string       `json:"id"`
	Clawa    string       `json:"clawa"`
	Path     string       `json:"path"`
	Title    string       `json:"title"`
	Schedule string       `json:"schedule"`
	Status   pulse.Status `json:"status"`
	Enabled  bool         `json:"enabled"`
	Problem  string       `json:"problem,omitempty"`
	Grants   trust.Grants `json:"grants"`
	Next     time.Time    `json:"next,omitzero"`
	Last     time.Time    `json:"last,omitzero"`
	Failed   bool         `json:"failed"`
	Result   string       `json:"result"`
}

func listPulses(a *app, h *home.Home) error {
	if _, err := h.Ledger(); err != nil { // before the baseline, every pulse would be held
		return err
	}
	now := time.Now()
	pulses, incomplete := pulse.Overview(h, now)
	rows, status := []pulseJSON{}, serve.ReadStatus(h)
	for _, p := range pulses {
		fault, _ := p.Fault()
		rows = append(rows, pulseJSON{
			Key: p.Key(), ID: p.ID, Clawa: p.Clawa.ID, Path: p.Path, Title: p.Title, Schedule: p.Schedule.String(), Status: p.Status(),
			Enabled: p.Enabled, Problem: fault.Message, Grants: p.Grants, Next: p.Next, Last: p.Last, Failed: p.Failed, Result: p.Result,
		})
	}
	when := func(t time.Time) string {
		if t.IsZero() {
			return "-"
		}
		return plain.When(t, now)
	}
	return cmp.Or(a.report(map[string]any{"pulses": rows, "serve": status}, func(w io.Writer) {
		if len(rows) == 0 {
			fmt.Fprintln(w, "No pulses yet. Create one on the Crew screen, or write pulses/<id>/PULSE.md.")
			return
		}
		table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
		fmt.Fprintln(table, "PULSE\tSTATUS\tSCHEDULE\tNEXT\tLAST\tMAY")
		for _, p := range rows {
			last := when(p.Last)
			if p.Failed {
				last += " failed"
			}
			fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%s\n", plain.Line(p.Key), p.Status, cmp.Or(p.Schedule, "-"), when(p.Next), last,
				plain.Line(cmp.Or(spec.Describe(p.Grants), "read shared memory")))
		}
		table.Flush()
		for _, p := range pulses {
			if status := p.Status(); h.Runtime == home.RuntimeClawa && (status == pulse.Held || status == pulse.Invalid) {
				fmt.Fprintln(w, p.Runnable(h))
			}
			// A channel may have been lowered or removed since the pulse was accepted.
			for _, risk := range p.Risks {
				if risk.Rule == "pulse-overhears" && p.Status() == pulse.On {
					fmt.Fprintln(w, plain.Line(p.Path+": "+risk.Message))
				}
			}
			for _, problem := range p.Problems {
				if !problem.Fatal {
					fmt.Fprintln(w, plain.Line(fmt.Sprintf("%s:%d: %s; %s", p.Path, problem.Line, problem.Message, problem.Fix)))
				}
			}
		}
		if h.Runtime != home.RuntimeClawa {
			fmt.Fprintln(w, "pi-clawa runs these pulses, with every tool and without waiting for review.")
		} else if !status.Running {
			fmt.Fprintln(w, "Nothing runs on schedule until you start `clawa serve`.")
		}
	}), incomplete)
}
