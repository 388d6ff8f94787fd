package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"clawa/home"
	"clawa/home/audience"
	"clawa/memory"
	"clawa/memory/plain"
	"clawa/memory/scan"
)

// links reports links that lead nowhere, and pages that no link leads to.
func links(h *home.Home, ix *memory.Index) (findings []home.Finding) {
	broken, far := ix.Broken(), ix.Unreachable()
	findings = slices.Grow(findings, len(broken)+len(far))
	for _, b := range broken {
		f := home.Finding{
			Rule: RuleLinkBroken, Severity: home.Warning, Path: b.Path, Line: b.Link.Line,
			Message: "links to " + target(b.Link) + ", which does not exist", Fix: "correct the link, or create the page",
		}
		if len(b.Candidates) > 0 {
			f.Rule, f.Fix = RuleLinkAmbiguous, "add the folder to the link"
			f.Message = fmt.Sprintf("links to %s, which could be any of %s", target(b.Link), plain.Count(len(b.Candidates), "file"))
		}
		findings = append(findings, f)
	}
	index := h.Vault + "/index.md"
	if len(far) > 0 && !slices.ContainsFunc(ix.Paths(), func(file string) bool { return strings.EqualFold(file, index) }) {
		return append(findings, home.Finding{
			Rule: RuleUnreachable, Severity: home.Warning, Path: index,
			Message: "is missing, so nothing leads the agent to " + plain.Count(len(far), "page"), Fix: "create it, with a link to each main page",
		})
	}
	for _, file := range far {
		findings = append(findings, home.Finding{
			Rule: RuleUnreachable, Severity: home.Warning, Path: file,
			Message: "is not within two links of index.md", Fix: "link to it from index.md, or from a page that index.md links to",
		})
	}
	return findings
}

// target words where a link leads. An address can hold a token.
func target(link memory.Link) string {
	return "“" + new(scan.Scanner).Screen(link.Target) + "”"
}

// repeatedFacts reports lines of the living documents that another file also
// states. Pages may overlap freely: they cost nothing until they are read.
func repeatedFacts(h *home.Home, ix *memory.Index) (findings []home.Finding) {
	var documents []*memory.Page
	for _, file := range h.Documents() {
		if page := ix.Page(h.Canonical(file)); page != nil {
			documents = append(documents, page)
		}
	}
	reported := map[memory.Place]bool{}
	for _, r := range ix.Repeats(documents...) {
		i := slices.IndexFunc(r.Others, func(other memory.Place) bool { return rivals(h, r.Path, other.Path) })
		if i < 0 || reported[r.Others[i]] {
			continue
		}
		reported[r.Place] = true
		findings = append(findings, home.Finding{
			Rule: RuleRepeated, Severity: home.Warning, Path: r.Path, Line: r.Line,
			Message: fmt.Sprintf("says what %s:%d also says", r.Others[i].Path, r.Others[i].Line),
			Fix:     "keep the fact in the one file that owns it, so that the copies cannot drift apart",
		})
	}
	return findings
}

// rivals reports whether a fact in file should not also stand in other. Notes are
// scratch paper, and each Clawa needs its own copy of what is in its documents.
func rivals(h *home.Home, file, other string) bool {
	kind := h.Kind(other)
	return kind == home.KindPage || kind == home.KindDocument && (h.Kind(file) == home.KindPage || h.Owner(file).ID == h.Owner(other).ID)
}

// pulses reports the lines of a PULSE.md that cannot be used as written.
func pulses(h *home.Home, ix *memory.Index) (findings []home.Finding) {
	for _, page := range ix.Pages() {
		if home.InVault(page.Path) || h.Kind(page.Path) != home.KindPulse {
			continue
		}
		pulse := audience.ParsePulse(h, page.Text)
		for _, p := range pulse.Problems {
			f := home.Finding{Rule: RulePulseInvalid, Severity: home.Warning, Path: page.Path, Line: p.Line, Fix: p.Fix}
			f.Message = new(scan.Scanner).Screen(p.Message) // It may quote the line.
			if p.Fatal && pulse.Enabled {
				f.Severity = home.Error
			}
			findings = append(findings, f)
		}
	}
	return findings
}

// state reports a database that cannot be used.
func (c *Checker) state(h *home.Home) []home.Finding {
	db, err := h.PeekState()
	if err == nil && !c.stateSound {
		err = db.Verify()
	}
	if c.stateSound = err == nil; c.stateSound {
		return nil
	}
	cause, fix, _ := strings.Cut(strings.TrimPrefix(err.Error(), h.Store.Abs(home.StatePath)+": "), "; ")
	return []home.Finding{{
		Rule: RuleStateInvalid, Severity: home.Error, Path: home.StatePath,
		Message: cause + ", so nothing can be reviewed and only the terminal is heard", Fix: cmp.Or(fix, "make it a readable file"),
	}}
}
