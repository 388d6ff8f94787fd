package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"clawa/home"
	"clawa/home/desk"
	"clawa/memory/plain"
	"clawa/memory/review"
)

func newUndo(a *app) *cobra.Command {
	var skip bool
	cmd := &cobra.Command{
		Use:   "undo",
		Short: "Take back your last accept, reject or edit",
		Long: `Take back the last thing that you did through clawa: an accept, a reject, an edit,
a rename or a delete. Run it again to go further back. It never overwrites later
work, and it does not undo a git commit.`,
		Args: cobra.NoArgs,
		RunE: a.inHome(func(_ *cobra.Command, h *home.Home, _ []string) error {
			step, err := desk.Undo(h)
			overtaken, did := errors.Is(err, review.ErrOvertaken), "Undid"
			if overtaken && skip {
				err, did = desk.Skip(h, step), "Skipped"
			} else if overtaken {
				err = fmt.Errorf("%w; History on the Review screen has the old version, and --skip passes over this step", err)
			}
			if err != nil {
				return err
			}
			return a.report(map[string]any{"step": step, "undone": !overtaken}, func(w io.Writer) {
				fmt.Fprintf(w, "%s: %s\n", did, plain.Line(step.Label))
			})
		}),
	}
	cmd.Flags().BoolVar(&skip, "skip", false, "if later work is in the way, give up on this step so that the one before is next")
	return a.reports(cmd)
}
