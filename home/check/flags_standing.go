package check

import (
	"slices"

	"clawa/home"
	"clawa/home/audience"
	"clawa/home/pulse/spec"
	"clawa/home/trust"
	"clawa/memory/diff"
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
		for _, risk := range spec.Parse(c.AfterText).Risks(f.tierOf) {
			flags = append(flags, c.each(risk.Rule, risk.Message)...)
		}
		return slices.Concat(flags, c.each(FlagPulse, "changes a pulse, which runs without you"))
	default:
		return nil
	}
}

func (f flagger) tierOf(room string) trust.Tier {
	if entry, listed, err := f.settings.Trust.Find(room); listed && err == nil {
		return entry.Tier
	}
	return trust.T5
}

// widenings flags the hunks after which a line would reach a new room.
func (f flagger) widenings(c change) (flags []Flag) {
	reviewed := c.BeforeText
	if c.Proposal != nil {
		reviewed, _ = f.h.ReviewedText(c.Path) // With nothing reviewed, every shared line counts as new.
	}
	judge := func(accepted string) audience.Widened {
		if c.Proposal == nil {
			return f.judge.Widening(audience.Edit{Path: c.Path, Reviewed: reviewed, Current: c.AfterText, NewReviewed: accepted, NewCurrent: c.AfterText})
		}
		return f.judge.Widening(audience.Edit{
			Path: c.Path, Reviewed: reviewed, Current: c.BeforeText,
			NewReviewed: diff.Carry(c.BeforeText, accepted, reviewed), NewCurrent: accepted,
		})
	}
	// Each judgement reads the whole file, so a change with very many hunks gets one.
	const mostHunks = 50
	whole := judge(c.AfterText)
	if len(c.Hunks) > 1 && len(c.Hunks) <= mostHunks && (whole.Any() || trust.MayShare(c.BeforeText) || trust.MayShare(c.AfterText)) {
		for i := range c.Hunks {
			if w := judge(diff.Apply(c.BeforeText, c.Hunks[i:i+1])); w.Any() {
				flags = append(flags, Flag{i, FlagWidening, w.String()})
			}
		}
	}
	// Hunks that are harmless alone can widen together.
	if len(flags) == 0 && whole.Any() {
		return c.each(FlagWidening, whole.String())
	}
	return flags
}
