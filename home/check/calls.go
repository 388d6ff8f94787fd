package check

import (
	"fmt"

	"clawa/home"
	"clawa/home/portrait"
	"clawa/memory/scan"
)

// calls reports what is wrong with each Clawa's next call.
func calls(h *home.Home) (findings []home.Finding) {
	for _, c := range h.Crew {
		as, err := h.As(c.ID)
		if err != nil || !c.Enabled && c.ID != h.Clawa.ID {
			continue
		}
		p, found := portrait.Load(as)
		findings = append(findings, found...)
		if p != nil {
			findings = append(findings, portraitMetadata(as, p)...)
		}
	}
	return findings
}

// portraitMetadata reports what a portrait's file gives away besides its pixels.
func portraitMetadata(h *home.Home, p *portrait.Portrait) (findings []home.Finding) {
	fate := "clawa does not send it, but it goes wherever the file goes"
	if h.Runtime == home.RuntimePiClawa && !p.Oversized() {
		fate = "pi-clawa sends the file as it is"
	}
	const fix = "save the image without its metadata"
	metadata := p.Metadata()
	if metadata.Location {
		findings = append(findings, home.Finding{
			Rule: RuleImageMetadata, Severity: home.Warning, Path: p.Path,
			Message: "says in its metadata where it was taken; " + fate, Fix: fix,
		})
	}
	for _, m := range h.Scanner().Secrets(metadata.Text) {
		findings = append(findings, home.Finding{
			Rule: string(scan.Secret), Severity: home.Error, Path: p.Path, Key: m.Fingerprint(metadata.Text),
			Message: fmt.Sprintf("holds a secret (%s) in its metadata; %s", m.Rule, fate), Fix: fix,
		})
	}
	return findings
}
