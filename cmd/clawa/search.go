package main

import (
	"fmt"
	"io"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"clawa/home"
	"clawa/home/vault"
	"clawa/memory"
	"clawa/memory/plain"
)

type searchResult struct {
	Path    string `json:"path"`
	Line    int    `json:"line"`
	Snippet string `json:"snippet"`
	Title   string `json:"title"`
}

func newSearch(a *app) *cobra.Command {
	var limit int
	cmd := &cobra.Command{
		Use:   "search QUERY",
		Short: "Search documents, pages and notes, best match first",
		Long: `Search documents, pages and notes, best match first.

A page must hold every word, whatever its case or accents. "Double quotes" make
a phrase; tag:NAME and path:PART narrow the search. Secrets are masked.`,
		Example: `  clawa search lisbon train
  clawa search '"night train"' tag:travel path:memory/trips`,
		Args: cobra.MinimumNArgs(1),
		RunE: a.inHome(func(cmd *cobra.Command, h *home.Home, args []string) error {
			query := strings.Join(args, " ")
			if strings.TrimSpace(query) == "" || limit < 1 {
				return usagef("give something to search for, and a --limit of at least 1")
			}
			debug.SetGCPercent(400) // No page is kept, so the heap stays small all the same.
			scanner := h.Scanner()
			hits, findings, err := vault.Search(cmd.Context(), h, query, memory.SearchOptions{
				Limit: limit,
				Mask:  func(page *memory.Page) string { return scanner.Screen(page.Text) },
			})
			if err != nil {
				return err
			}
			results := make([]searchResult, len(hits))
			for i, hit := range hits {
				results[i] = searchResult{hit.Path, hit.Line, hit.Text, hit.Title}
			}
			warnUnread(a.stderr, findings)
			return a.report(map[string]any{"results": results}, func(w io.Writer) {
				for _, r := range results {
					fmt.Fprintf(w, "%s:%d: %s\n", plain.Line(r.Path), r.Line, plain.Line(r.Snippet))
				}
				if len(results) == 0 {
					fmt.Fprintln(a.stderr, "Nothing found.")
				}
			})
		}),
	}
	cmd.Flags().IntVarP(&limit, "limit", "n", 20, "show at most this many pages")
	return a.reports(cmd)
}

// warnUnread names the files that a command over the whole vault could not read.
func warnUnread(w io.Writer, findings []home.Finding) {
	for _, finding := range findings {
		fmt.Fprintln(w, plain.Line("warning: "+finding.Path+": "+finding.Message))
	}
}
