// Package check finds what is wrong with a home, mends what it safely can, and says
// what each hunk of a change would do. Finding writes nothing.
package check

import (
	"cmp"
	"slices"
	"sync"

	"clawa/home"
	"clawa/home/prompt"
	"clawa/memory"
	"clawa/memory/store"
)

// The rules of this package's own findings. Others pass through it from the
// packages that know their subject.
const (
	RuleSecret        = "secret"
	RuleHiddenText    = "hidden-text"
	RuleAccountID     = "account-id"
	RuleImageMetadata = "image-metadata"
	RuleLinkBroken    = "link-broken"
	RuleLinkAmbiguous = "link-ambiguous"
	RuleUnreachable   = "page-unreachable"
	RuleRepeated      = "fact-repeated"
	RulePrivateShared = "private-shared"
	RuleSharingMarker = "sharing-marker"
	RuleGitExposed    = "git-exposed"
	RuleGitFailed     = "git-failed"
	RulePulseInvalid  = "pulse-invalid"
	RuleStateInvalid  = "state-invalid"
	RuleFileMode      = "file-mode"
)

// Checker checks a home, and remembers what it learned of each page, so that the
// next run reads only what has changed. The zero value is ready, and it is safe
// for concurrent use.
type Checker struct {
	mu          sync.Mutex
	pages       map[*memory.Page]reading
	attachments map[store.Entry]attachment
	stateSound  bool // The whole database has been read once.
}

// Run returns every finding, worst first. The index is vault.Load's, and loaded is
// what Load and Refresh have reported.
func (c *Checker) Run(h *home.Home, ix *memory.Index, loaded ...home.Finding) []home.Finding {
	c.mu.Lock()
	defer c.mu.Unlock()
	jobs := []func() []home.Finding{
		func() []home.Finding { return c.texts(h, ix) },
		func() []home.Finding { return c.attached(h, ix) },
		func() []home.Finding { return links(h, ix) },
		func() []home.Finding { return repeatedFacts(h, ix) },
		func() []home.Finding { return pulses(h, ix) },
		func() []home.Finding { return gitExposure(h) },
		func() []home.Finding { return looseModes(h) },
		func() []home.Finding { return calls(h) },
		func() []home.Finding { return c.state(h) },
	}
	results := make([][]home.Finding, len(jobs))
	var running sync.WaitGroup
	for i, job := range jobs {
		running.Go(func() { results[i] = job() })
	}
	running.Wait()
	return ranked(slices.Concat(append(results, loaded)...))
}

func ranked(findings []home.Finding) []home.Finding {
	slices.SortStableFunc(findings, worstFirst)
	// Several parts of clawa read the same file, and each reports what is wrong with it.
	return slices.Compact(findings)
}

// urgency orders the rules within a severity: leaks, then loss, then tidiness.
func urgency(rule string) int {
	switch rule {
	case RuleSecret:
		return 0
	case RuleHiddenText, RulePrivateShared, RuleGitExposed, RuleFileMode:
		return 1
	case prompt.RuleDropped, prompt.RuleCut:
		return 2
	case RuleLinkBroken, RuleLinkAmbiguous:
		return 4
	case RuleRepeated, RuleUnreachable:
		return 5
	}
	return 3
}

func worstFirst(a, b home.Finding) int {
	if a.Severity != b.Severity {
		return cmp.Compare(a.Severity, b.Severity) // "error" sorts before "warning".
	}
	if a.Rule != b.Rule {
		return cmp.Or(cmp.Compare(urgency(a.Rule), urgency(b.Rule)), cmp.Compare(a.Rule, b.Rule))
	}
	if a.Path != b.Path {
		return cmp.Compare(a.Path, b.Path)
	}
	return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Message, b.Message))
}

// Errors counts the findings that make `clawa check` fail.
func Errors(findings []home.Finding) (n int) {
	for _, f := range findings {
		if f.Severity == home.Error {
			n++
		}
	}
	return n
}
