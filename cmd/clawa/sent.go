package main

import (
	"fmt"
	"io"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"clawa/home"
	"clawa/home/sent"
	"clawa/memory/plain"
)

type sentReport struct {
	Path       string           `json:"path"`
	Recipients []sent.Recipient `json:"recipients,omitzero"` // only for the whole home
	Files      []sent.Sighting  `json:"files"`
}

func newSent(a *app) *cobra.Command {
	return a.reports(&cobra.Command{
		Use:   "sent [PATH]",
		Short: "Show which providers have been sent a file, and when",
		Args:  cobra.MaximumNArgs(1),
		RunE: a.inHome(func(_ *cobra.Command, h *home.Home, args []string) (err error) {
			report := sentReport{Path: "."}
			if len(args) > 0 {
				report.Path, err = homePath(h, args[0])
			} else {
				report.Recipients, err = sent.Recipients(h)
			}
			if err != nil {
				return err
			}
			if report.Files, err = sent.Seen(h, report.Path); err != nil {
				return err
			}
			// A mistyped name must not pass for a file that nobody has seen.
			if len(report.Files) == 0 && !exists(h.Store.Abs(report.Path)) {
				return fmt.Errorf("%s is not in the home, and nothing was ever sent under that name", report.Path)
			}
			return a.report(report, func(w io.Writer) {
				report.print(w)
				fmt.Fprintln(w, sent.Caveat(h))
			})
		}),
	})
}

func (r sentReport) print(w io.Writer) {
	if len(r.Recipients)+len(r.Files) == 0 {
		if r.Path == "." {
			fmt.Fprintln(w, "No request has been recorded yet.")
		} else {
			fmt.Fprintf(w, "No recorded request held %s.\n", plain.Line(r.Path))
		}
		return
	}
	now := time.Now()
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	defer table.Flush()
	if len(r.Recipients) > 0 {
		fmt.Fprintln(table, "PROVIDER\tMODEL\tROOM\tCALLS\tWHEN")
		for _, to := range r.Recipients {
			fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\n", plain.Line(to.Provider), plain.Line(to.Model), plain.Line(to.Room), plain.Number(to.Calls), to.Period(now))
		}
		fmt.Fprintln(table)
	}
	if len(r.Files) == 0 {
		return
	}
	if r.Recipients != nil {
		fmt.Fprintln(table, "FILE\tSEEN BY\tLAST")
		for _, f := range sent.ByFile(r.Files) {
			fmt.Fprintf(table, "%s\t%s\t%s\n", plain.Line(f.Path), plain.Line(f.Providers), plain.When(f.Last, now))
		}
	} else {
		fmt.Fprintln(table, "FILE\tVERSION\tPROVIDER\tMODEL\tROOM\tCALLS\tWHEN")
		for _, s := range r.Files {
			fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%s\t%s\n", plain.Line(s.Path), s.Edition(),
				plain.Line(s.Provider), plain.Line(s.Model), plain.Line(s.Room), plain.Number(s.Calls), s.Period(now))
		}
	}
	fmt.Fprintln(table)
}
