package main

import (
	"fmt"
	"io"
	"maps"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"clawa/home"
	"clawa/home/check"
	"clawa/home/pi"
	"clawa/home/vault"
	"clawa/memory/git"
	"clawa/memory/plain"
	"clawa/memory/state"
)

// bugReport holds only numbers, and words that come from this program. Nothing is
// copied from the home and then redacted, so nothing can slip through.
type bugReport struct {
	Versions map[string]string `json:"versions"`
	Home     map[string]any    `json:"home"`
	Config   map[string]any    `json:"config"`
	Findings map[string]int    `json:"findings"`
}

func newReport(a *app) *cobra.Command {
	return a.reports(&cobra.Command{
		Use:   "report",
		Short: "Print a bug report that is safe to post in public",
		Long:  "Print versions, the shape of the config and counts of findings, with no names, ids,\npaths or content.",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			r := bugReport{Versions: versions(), Home: map[string]any{}, Config: map[string]any{}, Findings: map[string]int{}}
			// The error would name a folder, and a report is most needed when nothing works.
			h, err := a.open()
			if r.Home["opens"] = err == nil; err == nil {
				r.describe(h)
			}
			return a.report(r, func(w io.Writer) {
				printSection(w, "versions", r.Versions)
				printSection(w, "home", r.Home)
				printSection(w, "config", r.Config)
				printSection(w, "findings", r.Findings)
			})
		},
	})
}

func versions() map[string]string {
	v := map[string]string{
		"clawa": buildVersion(), "go": runtime.Version(), "system": runtime.GOOS + "/" + runtime.GOARCH,
		"state": fmt.Sprint(state.Version), "pi": "missing or too old",
	}
	if program, err := pi.Find(); err == nil {
		if v["pi"] = program.Version; v["pi"] == "" || strings.Trim(v["pi"], "0123456789.") != "" {
			v["pi"] = "found"
		}
	}
	return v
}

func (r bugReport) describe(h *home.Home) {
	index, loaded := vault.Load(h)
	for _, f := range new(check.Checker).Run(h, index, loaded...) {
		r.Findings[f.Rule+" ("+string(f.Severity)+")"]++
	}
	kinds := map[home.Kind]int{}
	var size int64
	for _, page := range index.Pages() {
		kinds[h.Kind(page.Path)]++
		size += int64(len(page.Text))
	}
	_, noRepository := git.Open(h.Root)
	_, badState := h.PeekState()
	maps.Copy(r.Home, map[string]any{
		"runtime": h.Runtime, "specialists": len(h.Crew) - 1, "older_vault": h.Vault != home.MemoryDir,
		"documents": kinds[home.KindDocument], "instructions": kinds[home.KindInstructions], "pages": kinds[home.KindPage],
		"pulses": kinds[home.KindPulse], "notes": kinds[home.KindNote], "text": plain.Size(size),
		"git": noRepository == nil, "state_opens": badState == nil,
	})

	s := h.Settings()
	rooms := map[string]int{}
	for _, entry := range s.Trust {
		rooms["rooms_"+entry.Tier.String()]++
	}
	for tier, count := range rooms {
		r.Config[tier] = count
	}
	maps.Copy(r.Config, map[string]any{
		"budget_document": s.Budgets.Document, "budget_total": s.Budgets.Total, "masking": s.Masking,
		"apply_unflagged": s.ApplyUnflagged, "parallel_rooms": s.ParallelRooms, "rooms_waiting": len(s.Waiting),
	})
}

func printSection[V any](w io.Writer, title string, values map[string]V) {
	fmt.Fprintln(w, title)
	if len(values) == 0 {
		fmt.Fprintln(w, "  none")
	}
	for _, key := range slices.Sorted(maps.Keys(values)) {
		fmt.Fprintf(w, "  %-28s %v\n", key, values[key])
	}
}
