package main

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"clawa/home"
	"clawa/home/check"
	"clawa/home/vault"
	"clawa/memory/plain"
)

type checkOptions struct {
	fix, all, reset bool
	dismiss         []string
}

type checkReport struct {
	Findings []home.Finding `json:"findings"`
	Errors   int            `json:"errors"`
	Warnings int            `json:"warnings"`
	Fixed    []string       `json:"fixed,omitempty"`
}

func newCheck(a *app) *cobra.Command {
	var opts checkOptions
	cmd := &cobra.Command{
		Use:   "check [PATH...]",
		Short: "List what is wrong with the home, worst first",
		Long: "List what is wrong with the home, worst first: secrets, hidden text, cut documents,\n" +
			"private files in git, broken links and more. Exits 1 if any finding is an error.\n" +
			"With paths, only the findings in those files and folders count.",
		RunE: a.inHome(func(_ *cobra.Command, h *home.Home, args []string) error { return runCheck(a, h, args, opts) }),
	}
	cmd.Flags().BoolVar(&opts.fix, "fix", false, "add git ignore rules and tighten file modes")
	cmd.Flags().BoolVar(&opts.all, "all", false, "list every finding, however many there are of one rule")
	cmd.Flags().StringArrayVar(&opts.dismiss, "dismiss", nil, "stop reporting and masking the false alarm at `PATH:LINE`")
	cmd.Flags().BoolVar(&opts.reset, "reset-dismissed", false, "bring back everything that was dismissed")
	return a.reports(cmd)
}

func runCheck(a *app, h *home.Home, args []string, opts checkOptions) error {
	scope, err := checkScope(h, args)
	if err != nil {
		return err
	}
	if opts.reset {
		if err := h.ResetDismissed(); err != nil {
			return err
		}
	}
	var checker check.Checker
	index, loaded := vault.Load(h)
	find := func() []home.Finding {
		return slices.DeleteFunc(checker.Run(h, index, loaded...), func(f home.Finding) bool {
			return len(scope) > 0 && !slices.ContainsFunc(scope, func(path string) bool { return home.Within(f.Path, path) })
		})
	}
	findings := find()
	var report checkReport
	for _, place := range opts.dismiss {
		if err := dismissAt(h, findings, place); err != nil {
			return err
		}
		report.Fixed = append(report.Fixed, "dismissed "+place)
	}
	for _, f := range findings {
		if remedy, _ := check.RemedyFor(f); opts.fix && remedy.Safe {
			done, err := check.Fix(h, f)
			if err != nil {
				return err
			}
			if done != "" {
				report.Fixed = append(report.Fixed, done)
			}
		}
	}
	if len(report.Fixed) > 0 {
		findings = find()
	}

	report.Errors = check.Errors(findings)
	report.Warnings = len(findings) - report.Errors
	if report.Findings = check.Fold(findings); (opts.all || a.json) && len(findings) > 0 {
		report.Findings = findings
	}
	if err := a.report(report, report.print); err != nil || report.Errors == 0 {
		return err
	}
	return exitStatus(exitFailed)
}

func checkScope(h *home.Home, args []string) (paths []string, err error) {
	for _, arg := range args {
		path, err := homePath(h, arg)
		if err != nil {
			return nil, err
		}
		// A mistyped name must not pass for a file with nothing wrong.
		if !exists(h.Store.Abs(path)) {
			return nil, fmt.Errorf("%s is not in the home", path)
		}
		paths = append(paths, h.Canonical(path))
	}
	return paths, nil
}

func dismissAt(h *home.Home, findings []home.Finding, place string) error {
	arg, line := place, 0
	if i := strings.LastIndexByte(place, ':'); i >= 0 {
		if n, err := strconv.Atoi(place[i+1:]); err == nil {
			arg, line = place[:i], n
		}
	}
	path, err := homePath(h, arg)
	if err != nil {
		return err
	}
	missing := fmt.Errorf("no secret, hidden text or account id is reported at %s; give PATH:LINE as `clawa check` prints it", place)
	for _, f := range findings {
		if check.Dismissible(f) && f.Path == path && f.Line == line {
			if err := h.Dismiss(f.Key); err != nil {
				return err
			}
			missing = nil
		}
	}
	return missing
}

func (r checkReport) print(w io.Writer) {
	for _, done := range r.Fixed {
		fmt.Fprintln(w, "✓", plain.Line(done))
	}
	if len(r.Fixed) > 0 {
		fmt.Fprintln(w)
	}
	for i, f := range r.Findings {
		place := f.Path
		if f.Line > 0 {
			place += ":" + strconv.Itoa(f.Line)
		}
		fmt.Fprintln(w, plain.Line(fmt.Sprintf("%s: %s: %s [%s]", place, f.Severity, f.Message, f.Rule)))
		// Neighbours with the same fix share one line of it.
		if i+1 == len(r.Findings) || r.Findings[i+1].Fix != f.Fix {
			if remedy, ok := check.RemedyFor(f); ok && !remedy.Safe {
				f.Fix += "; one key does it on the Home screen of `clawa tui`"
			}
			fmt.Fprintf(w, "  → %s\n\n", plain.Line(f.Fix))
		}
	}
	switch total := r.Errors + r.Warnings; {
	case total == 0:
		fmt.Fprintln(w, "Nothing is wrong.")
	case total > len(r.Findings):
		fmt.Fprintf(w, "%s, %s (grouped: name a folder to narrow them, or add --all)\n", plain.Count(r.Errors, "error"), plain.Count(r.Warnings, "warning"))
	default:
		fmt.Fprintf(w, "%s, %s\n", plain.Count(r.Errors, "error"), plain.Count(r.Warnings, "warning"))
	}
}
