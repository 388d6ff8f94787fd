package main

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/charmbracelet/x/term"
	"github.com/spf13/cobra"

	"clawa/home"
	"clawa/home/forget"
	"clawa/memory/plain"
	"clawa/memory/store"
)

type forgetReport struct {
	Removed bool          `json:"removed"`
	Copies  []forget.Copy `json:"copies"` // what is, or would be, removed
	Left    []forget.Copy `json:"left"`
}

func newForget(a *app) *cobra.Command {
	var yes bool
	cmd := &cobra.Command{
		Use:   "forget [TEXT]",
		Short: "Remove every copy of a text, for good",
		Long: "List every copy of a text, then remove it from the home's files and from clawa's own\n" +
			"history. This cannot be undone. Without TEXT it is read from standard input, which\n" +
			"keeps it out of your shell's history.",
		Args: cobra.MaximumNArgs(1),
		RunE: a.inHome(func(cmd *cobra.Command, h *home.Home, args []string) error {
			return runForget(cmd.Context(), a, h, args, yes)
		}),
	}
	cmd.Flags().BoolVarP(&yes, "yes", "y", false, "remove it without asking")
	return a.reports(cmd)
}

func runForget(ctx context.Context, a *app, h *home.Home, args []string, yes bool) error {
	text, err := textToForget(a, args)
	if err != nil {
		return err
	}
	plan, err := forget.Find(h, text)
	if err != nil {
		return err
	}
	report := forgetReport{Copies: plan.Removable, Left: plan.Left}
	if !yes && a.interactive() && len(plan.Removable) > 0 {
		if err := a.report(nil, report.print); err != nil {
			return err
		}
		if yes = a.confirm("Remove it? This cannot be undone."); !yes {
			fmt.Fprintln(a.stdout, "Nothing was removed.")
			return nil
		}
		fmt.Fprintln(a.stdout)
	}
	if report.Removed = yes; yes {
		if err := plan.Apply(ctx); err != nil {
			return err
		}
	}
	return a.report(report, func(w io.Writer) {
		if report.print(w); !yes && len(plan.Removable) > 0 {
			fmt.Fprintln(w, "Nothing was removed. Add --yes to remove it, which cannot be undone.")
		}
	})
}

func textToForget(a *app, args []string) (string, error) {
	var data []byte
	var err error
	switch {
	case len(args) > 0 && args[0] != "-":
		return args[0], nil
	case a.interactive():
		fmt.Fprint(a.stderr, "Text to forget (not shown): ")
		data, err = term.ReadPassword(os.Stdin.Fd())
		fmt.Fprintln(a.stderr)
	default:
		data, err = io.ReadAll(io.LimitReader(a.stdin, 1<<20)) // Far past what Find accepts.
	}
	if err != nil {
		return "", err
	}
	return store.Decode(data)
}

func (r forgetReport) print(w io.Writer) {
	if len(r.Copies)+len(r.Left) == 0 {
		fmt.Fprintln(w, "No copy of that text was found.")
	}
	if r.Removed {
		printCopies(w, "Removed from:", r.Copies)
	} else {
		printCopies(w, "Can be removed from:", r.Copies)
	}
	printCopies(w, "Out of clawa's reach:", r.Left)
}

func printCopies(w io.Writer, heading string, copies []forget.Copy) {
	if len(copies) == 0 {
		return
	}
	fmt.Fprintln(w, heading)
	for i, c := range copies {
		if c.Note == "" {
			fmt.Fprintf(w, "  %s\n", c.Place())
		} else {
			fmt.Fprintf(w, "  %s (%s)\n", c.Place(), plain.Line(c.Note))
		}
		if forget.EndsRun(copies, i) {
			fmt.Fprintf(w, "    → %s\n", c.How)
		}
	}
	fmt.Fprintln(w)
}
