package main

import (
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/spf13/cobra"

	"clawa/home"
	"clawa/home/vault"
	"clawa/memory/plain"
)

type mvReport struct {
	Path      string   `json:"path"`
	Links     int      `json:"links"`
	Repaired  []string `json:"repaired"`
	Ambiguous []string `json:"ambiguous"` // path:line
	Widening  string   `json:"widening,omitempty"`
}

func newMv(a *app) *cobra.Command {
	var yes bool
	cmd := &cobra.Command{
		Use:   "mv OLD NEW",
		Short: "Rename or move a page or folder, and repair its links",
		Long: `Rename or move a page, attachment or folder of the vault. Every link to it and
from it is repaired, nothing else is touched, and "clawa undo" takes it all back.`,
		Example: "  clawa mv memory/lisbon.md memory/trips/",
		Args:    cobra.ExactArgs(2),
		RunE: a.inHome(func(_ *cobra.Command, h *home.Home, args []string) error {
			from, to, err := mvPaths(h, args[0], args[1])
			if err != nil {
				return err
			}
			ix, findings := vault.Load(h)
			plan, err := vault.Move(h, ix, from, to)
			if err != nil {
				return err
			}
			if plan.Widened.Any() && !yes {
				return fmt.Errorf("%w: %s; add --yes to widen their audience", home.ErrRefused, plan.Widened)
			}
			if err := plan.Apply(); err != nil {
				return err
			}
			warnUnread(a.stderr, findings)
			report := mvReport{Path: plan.Path, Links: plan.Links, Repaired: append([]string{}, plan.Repaired...), Ambiguous: []string{}}
			for _, mention := range plan.Unsure {
				report.Ambiguous = append(report.Ambiguous, fmt.Sprintf("%s:%d", mention.Path, mention.Link.Line))
			}
			if plan.Widened.Any() {
				report.Widening = plan.Widened.String()
			}
			return a.report(report, report.write)
		}),
	}
	cmd.Flags().BoolVarP(&yes, "yes", "y", false, "move even if lines then reach new rooms")
	return a.reports(cmd)
}

// mvPaths reads both arguments from the same place: the current folder, the
// home's root or the vault, whichever holds the first.
func mvPaths(h *home.Home, oldArg, newArg string) (from, to string, err error) {
	if from, err = homePath(h, oldArg); err != nil {
		return "", "", err
	}
	inVault := path.Join(h.Vault, oldArg)
	if !home.InVault(from) && !exists(h.Store.Abs(from)) && (exists(h.Store.Abs(inVault)) || exists(h.Store.Abs(inVault+".md"))) {
		from = inVault
	}
	base, bare := strings.CutSuffix(from, "/"+path.Clean(oldArg))
	if to = path.Join(base, newArg); !bare || path.IsAbs(newArg) || home.InVault(newArg) {
		to, err = homePath(h, newArg)
	}
	if strings.HasSuffix(newArg, "/") {
		to += "/"
	}
	return from, to, err
}

func (r mvReport) write(w io.Writer) {
	if fmt.Fprint(w, "Moved to ", plain.Line(r.Path)); r.Links > 0 {
		fmt.Fprintf(w, " and repaired %s in %s", plain.Count(r.Links, "link"), plain.Count(len(r.Repaired), "page"))
	}
	fmt.Fprintln(w, ".")
	for _, place := range r.Ambiguous {
		fmt.Fprintf(w, "%s: this link could mean several pages, and was left as it is\n", plain.Line(place))
	}
}
