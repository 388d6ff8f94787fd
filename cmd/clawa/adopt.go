package main

import (
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"clawa/home"
	"clawa/home/adopt"
)

func newAdopt(a *app) *cobra.Command {
	var undo, dryRun, yes bool
	cmd := &cobra.Command{
		Use:   "adopt",
		Short: "Take this home over from pi-clawa",
		Long: `Switch a home that the pi-clawa extension runs to clawa's own runtime.

It shows what will change and, in a terminal, asks first. Nothing is overwritten,
and --undo switches back.`,
		Args: cobra.NoArgs,
		RunE: a.inHome(func(_ *cobra.Command, h *home.Home, _ []string) error {
			makePlan, done := adopt.Forward, "Adopted. `clawa adopt --undo` switches back."
			if undo {
				makePlan, done = adopt.Back, "Switched back."
			}
			plan, err := makePlan(h)
			if err != nil {
				return err
			}
			if len(plan.Steps) == 0 && !undo {
				return a.report(plan, func(w io.Writer) { fmt.Fprintln(w, "clawa already runs this home; there is nothing to change.") })
			}
			if err := a.report(plan, func(w io.Writer) { printAdoption(w, plan) }); err != nil || dryRun {
				return err
			}
			if !yes && a.interactive() && !a.confirm("\nGo ahead?") {
				fmt.Fprintln(a.stderr, "Nothing was changed.")
				return exitStatus(exitFailed)
			}
			if err := plan.Apply(); err != nil || a.json {
				return err
			}
			fmt.Fprintln(a.stdout, "\n"+done)
			return nil
		}),
	}
	cmd.Flags().BoolVar(&undo, "undo", false, "give the home back to pi-clawa")
	cmd.Flags().BoolVarP(&dryRun, "dry-run", "n", false, "only show what would change")
	cmd.Flags().BoolVarP(&yes, "yes", "y", false, "do not ask")
	return a.reports(cmd)
}

func printAdoption(w io.Writer, plan *adopt.Plan) {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, step := range plan.Steps {
		fmt.Fprintf(table, "%s\t%s\n", step.Path, step.Action)
	}
	_ = table.Flush() // w is a buffer
	for _, note := range plan.Notes {
		fmt.Fprintf(w, "\n%s\n", note)
	}
}
