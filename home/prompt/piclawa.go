package prompt

import (
	"fmt"
	"path"
	"strings"

	"clawa/home/budget"
	"clawa/memory/plain"
)

// compareWithLastCall checks our arithmetic, which is confirmed only for
// pi-clawa 0.1, against the documents that its last call recorded. Each
// allowance is worked out from that call, so a later edit raises no alarm.
func (a *assembly) compareWithLastCall(documents []document) {
	var prompt string
	for _, s := range a.branch.Prompt {
		if s.Name == homeSection {
			prompt = s.Text
		}
	}
	left := a.limits.Total
	for _, d := range documents {
		name := path.Base(d.path)
		_, rest, found := strings.Cut(prompt, "--- BEGIN "+name+" ---\n")
		fenced, _, closed := strings.Cut(rest, "\n--- END "+name+" ---")
		if !found || !closed {
			continue
		}
		predicted := budget.Cut(d.text, min(a.limits.Document, left))
		left -= budget.Units(fenced)
		recorded, cut := strings.CutSuffix(strings.TrimSpace(fenced), strings.TrimSpace(budget.Marker))
		recorded, now := strings.TrimSpace(recorded), strings.TrimSpace(d.text)
		unchanged := recorded == now || cut && strings.HasPrefix(now, recorded)
		if unchanged && recorded != strings.TrimSpace(predicted.Text) {
			a.warn("budget-mismatch", d.path, 0,
				fmt.Sprintf("was cut differently in pi-clawa's last call: it sent %s units where we predict %s", plain.Number(budget.Units(recorded)), plain.Number(predicted.Sent)),
				"trust that figure over this preview, or switch runtimes with `clawa adopt`")
		}
	}
}
