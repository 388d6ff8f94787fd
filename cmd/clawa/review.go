package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"clawa/home"
	"clawa/home/desk"
	"clawa/memory/diff"
	"clawa/memory/plain"
	"clawa/memory/review"
	"clawa/memory/scan"
	"clawa/memory/store"
)

func newReview(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "review",
		Short: "List the changes and proposals that wait for you",
		Long: `List what waits for review, riskiest first: files that differ from their reviewed
version, and the consolidator's proposals. To decide by hunk or by line, use the
Review screen of the home manager.`,
		Args: cobra.NoArgs,
		RunE: a.inHome(func(_ *cobra.Command, h *home.Home, _ []string) error {
			items, err := desk.Open(h, nil)
			if err != nil {
				return err
			}
			scanner := h.Scanner()
			return a.report(map[string]any{"items": reviewRows(scanner, items)}, func(w io.Writer) {
				if len(items) == 0 {
					fmt.Fprintln(w, "Nothing waits for review.")
					return
				}
				printQueue(w, scanner, items)
				fmt.Fprintln(w, "\nRead them with `clawa review diff`; decide with `clawa review accept` or `reject`.")
			})
		}),
	}
	cmd.AddCommand(newReviewDiff(a), newReviewAccept(a), newReviewReject(a), newReviewCommit(a))
	return a.reports(cmd)
}

// reviewRow is one item in JSON.
type reviewRow struct {
	Path     string           `json:"path"`
	Source   string           `json:"source"`
	State    string           `json:"state"`
	Version  store.Version    `json:"version"`
	Added    int              `json:"added"`
	Removed  int              `json:"removed"`
	Flags    []string         `json:"flags"`
	Warnings []string         `json:"warnings"`
	Proposal *review.Proposal `json:"proposal,omitempty"`
	Diff     string           `json:"diff,omitempty"`
}

func reviewRows(scanner *scan.Scanner, items []desk.Item) []reviewRow {
	rows := make([]reviewRow, len(items))
	for i, it := range items {
		row := reviewRow{
			Path: it.Path, Source: it.Source(), State: cmp.Or(it.State(), "modified"), Version: it.After.Version,
			Added: it.Added, Removed: it.Removed, Flags: []string{}, Warnings: []string{},
		}
		for _, f := range it.Warnings() {
			if row.Warnings = append(row.Warnings, f.Message); !slices.Contains(row.Flags, f.Name) {
				row.Flags = append(row.Flags, f.Name)
			}
		}
		if it.Proposal != nil {
			row.Proposal = new(*it.Proposal)
			row.Proposal.Title = scanner.Screen(row.Proposal.Title)
		}
		rows[i] = row
	}
	return rows
}

// printQueue lists items under a heading for each origin.
func printQueue(w io.Writer, scanner *scan.Scanner, items []desk.Item) {
	width := 0
	for _, it := range items {
		width = min(max(width, len([]rune(it.Path))), 56)
	}
	for _, group := range desk.Groups(items) {
		heading := plain.Line(scanner.Screen(group[0].Origin()))
		if p := group[0].Proposal; p != nil {
			heading += ", " + plain.When(p.Time, time.Now())
		}
		fmt.Fprintln(w, heading)
		for _, it := range group {
			line := fmt.Sprintf("  %-*s  +%d -%d  %s", width, plain.Line(it.Path), it.Added, it.Removed, it.State())
			fmt.Fprintln(w, strings.TrimRight(line, " "))
			for _, f := range it.Warnings() {
				fmt.Fprintln(w, "    !", plain.Line(f.Message))
			}
		}
	}
}

func newReviewDiff(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "diff [PATH…]",
		Short: "Show what waits, line by line, with secrets masked",
		RunE: a.inHome(func(_ *cobra.Command, h *home.Home, args []string) error {
			named, inFolders, err := waitingAt(h, args)
			if err != nil {
				return err
			}
			items, scanner := append(named, inFolders...), h.Scanner()
			rows := reviewRows(scanner, items)
			for i, it := range items {
				rows[i].Diff = maskedDiff(scanner, it)
			}
			return a.report(map[string]any{"items": rows}, func(w io.Writer) {
				for _, row := range rows {
					fmt.Fprintf(w, "=== %s (%s, %s, version %.12s)\n%s", plain.Line(row.Path), row.Source, row.State, cmp.Or(row.Version, "none"), row.Diff)
				}
			})
		}),
	}
}

// maskedDiff prints each hunk under its flags. Whole texts are masked, as a
// secret may span lines that did not change.
func maskedDiff(scanner *scan.Scanner, it desk.Item) string {
	var b strings.Builder
	before, after := diff.Split(scanner.Screen(it.BeforeText)), diff.Split(scanner.Screen(it.AfterText))
	for n, h := range it.Hunks {
		fmt.Fprintf(&b, "@@ line %d\n", h.NewStart+1)
		for _, f := range it.FlagsOn(n) {
			fmt.Fprintln(&b, "!", plain.Line(f.Message))
		}
		for _, line := range before[h.OldStart:h.OldEnd()] {
			fmt.Fprintln(&b, "-"+strings.TrimRight(line, "\r\n"))
		}
		for _, line := range after[h.NewStart:h.NewEnd()] {
			fmt.Fprintln(&b, "+"+strings.TrimRight(line, "\r\n"))
		}
	}
	return b.String()
}

// waitingAt returns the items that arguments name, and apart from them those
// that merely lie in a named folder. No argument is the whole home.
func waitingAt(h *home.Home, args []string) (named, inFolders []desk.Item, err error) {
	items, err := desk.Open(h, nil)
	if err != nil || len(args) == 0 {
		return nil, items, err
	}
	paths := make([]string, len(args))
	for i, arg := range args {
		if paths[i], err = homePath(h, arg); err != nil {
			return nil, nil, err
		}
		paths[i] = h.Canonical(paths[i])
		if !slices.ContainsFunc(items, func(it desk.Item) bool { return home.Within(it.Path, paths[i]) }) {
			return nil, nil, fmt.Errorf("%s: nothing waits for review there; `clawa review` lists what does", paths[i])
		}
	}
	for _, it := range items {
		if slices.Contains(paths, it.Path) {
			named = append(named, it)
		} else if slices.ContainsFunc(paths, func(folder string) bool { return home.Within(it.Path, folder) }) {
			inFolders = append(inFolders, it)
		}
	}
	return named, inFolders, nil
}
