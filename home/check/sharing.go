package check

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"clawa/home"
	"clawa/home/trust"
	"clawa/memory"
)

// sharingFindings reports markers that do not work, and private lines that were
// copied into shared text. It is given the pages that may hold a marker.
func sharingFindings(h *home.Home, ix *memory.Index, marked map[*memory.Page]*trust.Sharing) (findings []home.Finding) {
	var shared []*memory.Page
	privateParts := map[string]string{}
	audiences := map[string][]trust.Tier{}
	for page, sharing := range marked {
		for _, p := range sharing.Problems {
			findings = append(findings, home.Finding{
				Rule: RuleSharingMarker, Severity: home.Warning, Path: page.Path, Line: p.Line,
				Message: p.Message, Fix: "write <!-- share: T3 --> on the line under a heading, or share: T3 in the front matter",
			})
		}
		first := slices.IndexFunc(sharing.Lines, func(t trust.Tier) bool { return t > trust.T1 })
		switch {
		case first < 0:
		case trust.Private(page.Path):
			findings = append(findings, home.Finding{
				Rule: RulePrivateShared, Severity: home.Warning, Path: page.Path, Line: first + 1,
				Message: "is marked as shared, but no private page ever is",
				Fix:     "remove the marker, or move the page out of " + h.Vault + "/private/",
			})
		default:
			open, closed := splitLines(page.Text, func(line int) bool { return sharing.Lines[line-1] > trust.T1 })
			// Repeats never compares a page with itself, so the open half takes another name.
			shared = append(shared, memory.Parse(page.Path+"/", open))
			privateParts[page.Path], audiences[page.Path] = closed, sharing.Lines
		}
	}
	if len(shared) == 0 {
		return findings
	}

	sources := map[memory.Place]memory.Place{}
	for _, r := range memory.NewIndex(h.Vault, privateParts).Repeats(shared...) {
		sources[r.Place] = r.Others[0]
	}
	for _, r := range ix.Repeats(shared...) {
		for _, other := range r.Others {
			if _, known := sources[r.Place]; audiences[other.Path] == nil && (!known || personal(other.Path)) {
				sources[r.Place] = other
			}
		}
	}
	for copied, source := range sources {
		file := strings.TrimSuffix(copied.Path, "/")
		f := home.Finding{
			Rule: RulePrivateShared, Severity: home.Warning, Path: file, Line: copied.Line,
			Message: fmt.Sprintf("shares with %s a line that is private at %s:%d", audiences[file][copied.Line-1], source.Path, source.Line),
			Fix:     "remove the line here, or narrow who this section is shared with",
		}
		if personal(source.Path) {
			f.Severity = home.Error
		}
		findings = append(findings, f)
	}
	return findings
}

// personal reports whether a file is private by its purpose, not just unmarked.
func personal(file string) bool {
	return trust.Private(file) || strings.EqualFold(path.Base(file), "HUMAN.md")
}

// splitLines returns text twice: with only the chosen lines (from 1), and with only
// the others. Blank lines keep the numbering.
func splitLines(text string, chosen func(line int) bool) (picked, rest string) {
	var in, out strings.Builder
	number := 0
	for line := range strings.Lines(text) {
		keep, blank := &out, &in
		if number++; chosen(number) {
			keep, blank = &in, &out
		}
		keep.WriteString(line)
		blank.WriteByte('\n')
	}
	return in.String(), out.String()
}
