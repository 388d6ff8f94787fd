package pulse

import (
	"clawa/home"
	"clawa/home/pulse/spec"
)

// parseMasked reads a PULSE.md with the secrets masked in all that is shown or
// sent. The grants come from the text itself, where an id may look like a secret.
func parseMasked(h *home.Home, text string) spec.Pulse {
	scanner := h.Scanner()
	p, masked := spec.Parse(text), spec.Parse(scanner.Mask(text))
	p.Title = masked.Title
	if h.Settings().Masking {
		p.Body = masked.Body
	}
	for i, problem := range p.Problems {
		p.Problems[i].Message = scanner.Mask(problem.Message)
	}
	return p
}
