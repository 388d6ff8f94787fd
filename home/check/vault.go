package check

import (
	"slices"

	"clawa/home"
	"clawa/memory"
)

// Health returns the findings about how the vault hangs together, in Run's
// order: links that lead nowhere, pages out of reach and facts with two owners.
func Health(h *home.Home, ix *memory.Index) []home.Finding {
	findings := append(links(ix), repeatedFacts(h, ix)...)
	slices.SortStableFunc(findings, worstFirst)
	return slices.Compact(findings)
}
