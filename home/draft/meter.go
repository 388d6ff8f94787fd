package draft

import (
	"slices"
	"strings"

	"clawa/home"
	"clawa/home/budget"
	"clawa/home/prompt"
	"clawa/memory/scan"
)

// maskedBytesPerUnit is twice what the widest unit takes, which leaves room for masks to shrink the text.
const maskedBytesPerUnit = 6

// Meter measures drafts of one living document as the next call would.
type Meter struct {
	Allowance int
	Findings  []home.Finding // About the text that the meter was made for.

	masker *scan.Scanner // Nil where secrets are sent as they are.
}

// NewMeter returns the meter of a file that holds text, or nil if it has no budget.
func NewMeter(h *home.Home, file, text string) *Meter {
	if h.Kind(file) != home.KindDocument {
		return nil
	}
	h, err := h.As(h.Owner(file).ID)
	if err != nil {
		return nil
	}
	parts, findings := prompt.Documents(h, map[string]string{h.Canonical(file): text})
	i := slices.IndexFunc(parts, func(p prompt.Part) bool { return p.Path == file })
	if i < 0 {
		return nil
	}
	m := &Meter{Allowance: parts[i].Allowance}
	m.Findings = slices.DeleteFunc(findings, func(f home.Finding) bool { return f.Path != file })
	if h.Runtime == home.RuntimeClawa && h.Settings().Masking {
		m.masker = h.Scanner()
	}
	return m
}

// Measure returns the size of text in units, and how many bytes at its end are not sent.
func (m *Meter) Measure(text string) (units, lost int) {
	sent := text
	if m.masker != nil {
		// Masks far past the cut cannot move it, and a key press has no time for them.
		head := text[:min(len(text), maskedBytesPerUnit*max(m.Allowance, budget.Default().Document))]
		if masked := m.masker.Mask(head); masked != head {
			sent = masked + text[len(head):]
		}
	}
	share := budget.Cut(sent, m.Allowance)
	if !share.Cut && !share.Dropped {
		return share.Total, 0
	}
	// Masking keeps the number of each line, though not its length.
	rest := text
	for range strings.Count(share.Text, "\n") {
		_, rest, _ = strings.Cut(rest, "\n")
	}
	line, _, _ := strings.Cut(rest, "\n")
	kept := budget.Units(share.Text[strings.LastIndexByte(share.Text, '\n')+1:])
	return share.Total, len(rest) - len(budget.Cut(line, kept).Text)
}
