package check

import (
	"slices"

	"clawa/home"
	"clawa/home/pulse/spec"
	"clawa/home/trust"
)

// standing flags changes to what the agent is told or allowed to do.
func (f flagger) standing(c change) []Flag {
	switch f.h.Kind(c.Path) {
	case home.KindInstructions:
		return c.each(FlagInstructions, "changes standing instructions")
	case home.KindConfig:
		return c.each(FlagConfig, "changes clawa's own settings")
	case home.KindPulse:
		// Any hunk may be the last that the pulse is held for, and its grants apply to them all.
		var flags []Flag
		for _, risk := range spec.Parse(c.AfterText).Risks(func(string) trust.Tier { return trust.T5 }) {
			flags = append(flags, c.each(risk.Rule, risk.Message)...)
		}
		return slices.Concat(flags, c.each(FlagPulse, "changes a pulse, which runs without you"))
	default:
		return nil
	}
}
