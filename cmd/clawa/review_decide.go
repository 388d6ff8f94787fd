package main

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"clawa/home"
	"clawa/home/desk"
)

// choiceFlags say which items accept or reject is to act on.
type choiceFlags struct {
	all    bool
	expect string
}

func (c *choiceFlags) bind(cmd *cobra.Command, all string) *cobra.Command {
	cmd.Flags().BoolVar(&c.all, "all", false, all)
	cmd.Flags().StringVar(&c.expect, "expect", "", "act only if the item is still this `VERSION`, as review diff showed it")
	cmd.Args = func(_ *cobra.Command, args []string) error {
		if c.all == (len(args) > 0) {
			return usagef("name the paths, or give --all")
		}
		if c.expect != "" && len(args) != 1 {
			return usagef("--expect goes with one path")
		}
		return nil
	}
	return cmd
}

func (c *choiceFlags) choose(h *home.Home, args []string) (named, inFolders []desk.Item, err error) {
	if err := home.OwnerOnly("accept or reject a change"); err != nil {
		return nil, nil, err
	}
	named, inFolders, err = waitingAt(h, args)
	if err != nil || c.expect == "" {
		return named, inFolders, err
	}
	for _, it := range named {
		if strings.HasPrefix(string(cmp.Or(it.After.Version, "none")), c.expect) {
			return []desk.Item{it}, nil, nil
		}
	}
	return nil, nil, fmt.Errorf("%s: is no longer version %s; look at it again", args[0], c.expect)
}

func newReviewAccept(a *app) *cobra.Command {
	var choice choiceFlags
	return choice.bind(&cobra.Command{
		Use:   "accept PATH… | --all",
		Short: "Keep changes and write proposals",
		Long: `Accept what waits on the named files, flagged or not: all of it or nothing.
--all, or a folder, takes only the unflagged items and lists the rest.`,
		RunE: a.inHome(func(_ *cobra.Command, h *home.Home, args []string) error {
			named, inFolders, err := choice.choose(h, args)
			if err != nil {
				return err
			}
			unflagged, held := desk.Unflagged(inFolders)
			accepted := append(named, unflagged...)
			if err := desk.Accept(h, accepted...); err != nil {
				return err
			}
			scanner := h.Scanner()
			return a.report(map[string]any{"accepted": reviewRows(scanner, accepted), "items": reviewRows(scanner, held)}, func(w io.Writer) {
				if len(accepted) > 0 || len(held) == 0 {
					printDecided(w, "Accepted", accepted)
				}
				if len(held) > 0 {
					fmt.Fprintln(w, "These are flagged, so they still wait. Name a path to accept it.")
					printQueue(w, scanner, held)
				}
			})
		}),
	}, "accept every item that has no flag")
}

func newReviewReject(a *app) *cobra.Command {
	var choice choiceFlags
	return choice.bind(&cobra.Command{
		Use:   "reject PATH… | --all",
		Short: "Restore the reviewed version and drop proposals",
		Long: `Reject what waits on the named files or folders: a changed file gets its reviewed
bytes back, a new one is removed, a deleted one returns and a proposal is dropped.`,
		RunE: a.inHome(func(_ *cobra.Command, h *home.Home, args []string) error {
			named, inFolders, err := choice.choose(h, args)
			if err != nil {
				return err
			}
			rejected := append(named, inFolders...)
			if err := desk.Reject(h, rejected...); err != nil {
				return err
			}
			return a.report(map[string]any{"rejected": reviewRows(h.Scanner(), rejected)}, func(w io.Writer) {
				printDecided(w, "Rejected", rejected)
			})
		}),
	}, "reject everything that waits")
}

func printDecided(w io.Writer, verb string, items []desk.Item) {
	if len(items) == 0 {
		fmt.Fprintln(w, "Nothing waits for review.")
		return
	}
	fmt.Fprintf(w, "%s %s. `clawa undo` takes that back.\n", verb, desk.Name(items))
}
