package main

import (
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"clawa/home"
	"clawa/home/setup"
	"clawa/memory/plain"
)

func newInit(a *app) *cobra.Command {
	var answers setup.Answers
	cmd := &cobra.Command{
		Use:   "init [DIR]",
		Short: "Create a home without questions",
		Long: `Create a home from the templates, in DIR or where --home says. Nothing is overwritten:
in a home that exists, only the missing files are added. The agent asks about whatever
is left open when you first talk.`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 && a.homeDir != "" {
				return usagef("give DIR or --home, not both")
			}
			if len(args) > 0 {
				a.homeDir = args[0]
			}
			dir, err := a.newHomeDir()
			if err != nil {
				return err
			}
			created, err := setup.Create(setup.Plan{Dir: dir, Answers: answers})
			if err != nil {
				return err
			}
			return a.report(created, func(w io.Writer) {
				for _, path := range created.Written {
					fmt.Fprintln(w, "created", path)
				}
				for _, path := range created.Kept {
					fmt.Fprintln(w, "kept   ", path)
				}
				printCreated(w, created)
			})
		},
	}
	cmd.Flags().StringVar(&answers.Name, "name", "", "the agent's `name`")
	cmd.Flags().StringVar(&answers.Human, "human", "", "the `name` that it calls you")
	cmd.Flags().BoolVar(&answers.Git, "git", false, "track the documents and the vault in git")
	return a.reports(cmd)
}

// newHomeDir is where a home is to be made. The current folder counts only
// when it is in a home already, and then means that home.
func (a *app) newHomeDir() (string, error) {
	if a.homeDir == "" && os.Getenv("CLAWA_HOME") == "" {
		if h, err := a.open(); err == nil {
			return h.Root, nil
		}
	}
	return home.Locate(a.homeDir)
}

func printCreated(w io.Writer, c *setup.Created) {
	for _, note := range c.Notes {
		fmt.Fprintln(w, "note:", note)
	}
	fmt.Fprintf(w, "\n%s written. ", plain.Count(len(c.Written), "file"))
	printHomePlace(w, c.Root)
}

func printHomePlace(w io.Writer, root string) {
	fmt.Fprintf(w, "The home is at %s.\nIn that folder, `clawa` opens it and `clawa chat` talks to it.\n", plain.Line(home.Tilde(root)))
}
