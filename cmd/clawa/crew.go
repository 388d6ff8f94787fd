package main

import (
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"clawa/home"
	"clawa/home/crew"
	"clawa/memory/plain"
)

func newCrew(a *app) *cobra.Command {
	list := a.inHome(func(_ *cobra.Command, h *home.Home, _ []string) error {
		return a.report(map[string]any{"crew": h.Crew}, func(w io.Writer) {
			table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
			fmt.Fprintln(table, "ID\tNAME\tFOLDER")
			for _, c := range h.Crew {
				fmt.Fprintf(table, "%s\t%s\t%s", plain.Line(c.ID), plain.Line(c.Name), plain.Line(c.Dir))
				if !c.Enabled {
					fmt.Fprint(table, "  (off)")
				}
				fmt.Fprintln(table)
			}
			table.Flush()
			for _, f := range h.Findings {
				if f.Path == home.CrewPath {
					fmt.Fprintf(w, "%s: %s\n", f.Path, f.Message)
				}
			}
		})
	})
	var purpose string
	add := &cobra.Command{
		Use:     "add NAME",
		Short:   "Create a specialist",
		Example: `  clawa crew add Scout --purpose "Finds and checks sources"`,
		Args:    cobra.ExactArgs(1),
		RunE: a.inHome(func(_ *cobra.Command, h *home.Home, args []string) error {
			c, err := crew.Add(h, args[0], purpose)
			if err != nil {
				return err
			}
			return a.report(c, func(w io.Writer) {
				fmt.Fprintf(w, "Added %s in %s/. Talk to it with `clawa chat --as %s`.\n", c.Name, c.Dir, c.ID)
			})
		}),
	}
	add.Flags().StringVar(&purpose, "purpose", "", "what it is for, in a `sentence`")
	cmd := &cobra.Command{Use: "crew", Short: "List and add specialists", Args: cobra.NoArgs, RunE: list}
	cmd.AddCommand(&cobra.Command{Use: "list", Short: "List the main Clawa and its specialists", Args: cobra.NoArgs, RunE: list}, add)
	return a.reports(cmd)
}
