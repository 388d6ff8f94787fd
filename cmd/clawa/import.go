package main

import (
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"clawa/home/importer"
	"clawa/home/setup"
	"clawa/memory/plain"
)

func newImport(a *app) *cobra.Command {
	var dryRun bool
	cmd := &cobra.Command{
		Use:   "import DIR",
		Short: "Create a home from an OpenClaw workspace or a Hermes home",
		Long: `Create a home, where --home says, from the OpenClaw workspace or Hermes home in DIR.
The mapping is shown first. DIR is never changed, nothing is overwritten, and no line of
its Markdown is lost. Credentials and settings are not copied.`,
		Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error { return runImport(a, args[0], dryRun) },
	}
	cmd.Flags().BoolVarP(&dryRun, "dry-run", "n", false, "show the mapping and write nothing")
	return a.reports(cmd)
}

func runImport(a *app, source string, dryRun bool) error {
	mapping, err := importer.Read(source)
	if err != nil {
		return err
	}
	dir, err := a.newHomeDir()
	if err != nil {
		return err
	}
	plan, err := mapping.Plan(dir)
	if err != nil {
		return err
	}
	if dryRun || !a.json {
		if err := a.report(mapping, func(w io.Writer) { printMapping(w, mapping) }); err != nil || dryRun {
			return err
		}
	}
	created, err := setup.Create(plan)
	if err != nil {
		return err
	}
	return a.report(struct {
		*importer.Mapping
		*setup.Created
	}{mapping, created}, func(w io.Writer) { printCreated(w, created) })
}

func printMapping(w io.Writer, m *importer.Mapping) {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	defer table.Flush()
	fmt.Fprintln(table, "From", m.Source)
	for _, move := range m.Moves {
		fmt.Fprintf(table, "  %s\t→ %s\t%s\n", plain.Line(move.From), plain.Line(move.To), move.Detail())
	}
	if len(m.Left) > 0 {
		fmt.Fprintln(table, "\nLeft behind")
	}
	for _, left := range m.Left {
		fmt.Fprintf(table, "  %s\t%s\n", plain.Line(left.Path), left.Reason)
	}
}
