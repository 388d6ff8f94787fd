package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"clawa/home"
	"clawa/home/desk"
	"clawa/memory/plain"
)

func newReviewCommit(a *app) *cobra.Command {
	var message string
	var private bool
	cmd := &cobra.Command{
		Use:   "commit",
		Short: "Commit the accepted hunks and your own edits to git",
		Long: `Commit exactly what you have accepted or edited in clawa since the last commit.
Lines that still wait for review, and work that you have staged, stay as they are.
Git's filters and hooks apply. A secret or a conflict stops the commit.`,
		Args: cobra.NoArgs,
		RunE: a.inHome(func(_ *cobra.Command, h *home.Home, _ []string) error {
			c, err := desk.Prepare(h)
			switch {
			case err != nil:
			case private:
				c, err = c.Answer(true)
			case c.Unanswered() && a.interactive():
				c, err = c.Answer(a.confirm("This commit holds private files, and git pushes to " + plain.Line(c.Addresses()) + ".\nIs that private, so that only you can read it?"))
			}
			if err != nil {
				return err
			}
			id, err := c.Make(message)
			if err != nil {
				return err
			}
			if err := reportCommit(a, c, id); err != nil || len(c.Private) == 0 {
				return err
			}
			return fmt.Errorf("%s left out, as %s is not known to be private; if it is, run again with --remote-is-private",
				plain.Count(len(c.Private), "private file"), c.Addresses())
		}),
	}
	cmd.Flags().StringVarP(&message, "message", "m", "", "the commit message; by default it names the files")
	cmd.Flags().BoolVar(&private, "remote-is-private", false, "say, once for all, that only you can read this repository's remotes")
	return cmd
}

func reportCommit(a *app, c *desk.Commit, id string) error {
	committed := []string{}
	for _, file := range c.Files {
		committed = append(committed, file.Path)
	}
	result := map[string]any{"commit": id, "committed": committed, "ignored": append([]string{}, c.Ignored...), "private": append([]string{}, c.Private...)}
	return a.report(result, func(w io.Writer) {
		list := func(heading string, paths []string) {
			if len(paths) > 0 {
				fmt.Fprintln(w, heading)
			}
			for _, path := range paths {
				fmt.Fprintln(w, " ", plain.Line(path))
			}
		}
		if id == "" && len(c.Private) == 0 {
			fmt.Fprintln(w, "Nothing to commit.")
		}
		list(fmt.Sprintf("Committed %.7s:", id), committed)
		list("Skipped, as ignored by git or behind a link:", c.Ignored)
		list("Left out, as private:", c.Private)
	})
}
