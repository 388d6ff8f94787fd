package prompt

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"clawa/home"
)

const overrideFix = "have that extension add a section instead, or move its text to .pi/APPEND_SYSTEM.md"

// Overridden checks the system prompt that Pi ended up with. If an extension has
// replaced it with one that hides the home, it returns what to tell the user.
func (c *Call) Overridden(final string) (notice string, hidden bool) {
	missing := func(s Section) bool { return !strings.Contains(final, s.Text) }
	if !strings.Contains(final, c.System) || slices.ContainsFunc(c.Sections, missing) {
		return "Another extension has replaced the whole prompt, so the home's documents are not sent and outside instructions may be: " + overrideFix + ".", true
	}
	return "", false
}

// heedOverride takes back the system prompt assembled so far if it was hidden in
// the session's last call. Pi does not record such a prompt, so the bridge notes it.
func (a *assembly) heedOverride() {
	if !gjson.Get(a.branch.Custom["clawa-override"], "hidden").Bool() {
		return
	}
	a.call.Findings = append(a.call.Findings, home.Finding{
		Rule: "prompt-overridden", Severity: home.Error, Path: a.relative(a.call.Session), Fix: overrideFix,
		Message: "shows that an extension replaced the whole prompt: the home was hidden, and outside instructions may have been sent",
	})
	a.call.Parts = slices.DeleteFunc(a.call.Parts, func(p Part) bool { return p.Kind == KindPi })
	for i, part := range a.call.Parts {
		if part.Status.InCall() {
			a.call.Parts[i] = Part{Kind: part.Kind, Path: part.Path, Title: part.Title, Status: Withheld, Reason: "hidden by an extension's prompt in the last call"}
		}
	}
}
