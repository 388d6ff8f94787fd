package check

import (
	"fmt"
	"slices"

	"clawa/home"
	"clawa/home/portrait"
	"clawa/home/prompt"
	"clawa/home/trust"
	"clawa/memory/scan"
)

// Quick returns, in Run's order, those of its findings that need neither the vault,
// a conversation nor git: something to show while the rest loads.
func Quick(h *home.Home) []home.Finding {
	findings := slices.Concat(h.Findings, h.Settings().Findings)
	for _, clawa := range awake(h) {
		_, cut := prompt.Documents(clawa, nil)
		_, image := portrait.Load(clawa)
		findings = slices.Concat(findings, cut, image)
	}
	return ranked(canonical(h, findings))
}

// awake returns the home as each Clawa that makes calls has it.
func awake(h *home.Home) (crew []*home.Home) {
	for _, c := range h.Crew {
		if as, err := h.As(c.ID); err == nil && (c.Enabled || c.ID == h.Clawa.ID) {
			crew = append(crew, as)
		}
	}
	return crew
}

// calls reports what is wrong with each Clawa's next call, and with the settings.
func calls(h *home.Home) (findings []home.Finding) {
	for _, clawa := range awake(h) {
		// A preview of the latest conversation has findings in place of errors.
		if call, err := prompt.Assemble(clawa, prompt.Request{Room: trust.Terminal(), Thorough: true}); err == nil {
			// The state, and the secrets in the home's own files, have fuller findings.
			findings = append(findings, slices.DeleteFunc(call.Findings, func(f home.Finding) bool {
				return f.Path == home.StatePath || f.Rule == RuleSecret && h.Kind(f.Path) != home.KindOther
			})...)
		}
		if p, _ := portrait.Load(clawa); p != nil {
			findings = append(findings, portraitMetadata(clawa, p)...)
		}
	}
	return canonical(h, findings)
}

// canonical names each file as the home lists it, so that a document that several
// Clawas link to has each finding once.
func canonical(h *home.Home, findings []home.Finding) []home.Finding {
	for i, f := range findings {
		findings[i].Path = h.Canonical(f.Path)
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
