package check

import (
	"clawa/home"
	"clawa/memory"
)

// Health returns the findings about how the vault hangs together, in Run's
// order: links that lead nowhere, pages out of reach and facts with two owners.
func Health(h *home.Home, ix *memory.Index) []home.Finding {
	return ranked(append(links(h, ix), repeatedFacts(h, ix)...))
}
