package prompt

import (
	"fmt"
	"path/filepath"
	"slices"

	"clawa/home"
	"clawa/home/budget"
	"clawa/home/pi"
	"clawa/home/trust"
	"clawa/memory/scan"
)

// An assembly is a call being put together.
type assembly struct {
	Request
	home    *home.Home
	call    *Call
	scanner *scan.Scanner
	limits  budget.Limits
	masking bool
	foreign bool       // pi-clawa makes this call, and we only predict it
	branch  *pi.Branch // empty in a live turn
	omitted pi.Omitted // the start of a conversation too long for any model
}

// Assemble returns the next call of the acting Clawa in a room. What is wrong
// with the home becomes findings; the errors are a session that was asked for
// and cannot be read, and a live turn in a refused room.
func Assemble(h *home.Home, req Request) (*Call, error) {
	a := newAssembly(h, req)
	switch {
	case !req.Room.Tier.Heard() && req.Turn != nil:
		return nil, fmt.Errorf("%w: no call is made for a room at T5", home.ErrRefused)
	case !req.Room.Tier.Heard():
		a.refused()
		return a.call, nil
	case req.Turn == nil:
		if err := a.openSession(); err != nil {
			return nil, err
		}
	}
	if req.Room.Tier == trust.T1 {
		a.private()
	} else {
		a.shared()
	}
	for _, part := range a.call.Parts {
		a.call.Tokens += part.Tokens
	}
	if req.Turn == nil {
		a.admitUnknowns()
	}
	return a.call, nil
}

func newAssembly(h *home.Home, req Request) *assembly {
	settings := h.Settings()
	a := &assembly{
		Request: req, home: h, scanner: h.Scanner(), branch: &pi.Branch{},
		limits: settings.Budgets, masking: settings.Masking,
		call: &Call{Runtime: h.Runtime, Room: req.Room, Clawa: h.Clawa.ID, Parts: []Part{}, Findings: []home.Finding{}, Unknown: []string{}},
	}
	if h.Runtime == home.RuntimePiClawa && req.Room.Key == trust.TerminalKey && req.Turn == nil {
		a.foreign, a.limits, a.masking = true, budget.Default(), false
	}
	a.Reveal = a.Reveal || req.Turn != nil
	a.call.Findings = append(a.call.Findings, slices.Concat(h.Findings, settings.Findings)...)
	return a
}

// private assembles a call at T1, in the order in which Pi sends its parts.
func (a *assembly) private() {
	custom, appended := a.promptFiles()
	instructions := a.instructions()
	documents := a.privateDocuments()
	image := a.portrait()
	opening, closing := a.recordedPrompt()

	var identity []Part
	if a.foreign {
		a.compareWithLastCall(documents)
	} else {
		words := a.identity(image)
		identity = []Part{identityPart(words)}
		a.call.Sections = []Section{{identitySection, words}, {homeSection, a.render(documents)}}
	}
	a.call.Parts = slices.Concat(a.call.Parts, custom, opening, appended, instructions, closing, identity, a.describe(documents))
	a.heedOverride()
	a.call.Parts = slices.Concat(a.call.Parts, a.recordedTools(), a.conversation(), image, a.mail(), a.onDemand())
}

func (a *assembly) warn(rule, path string, line int, message, fix string) {
	a.call.Findings = append(a.call.Findings, home.Finding{Rule: rule, Severity: home.Warning, Path: path, Line: line, Message: message, Fix: fix})
}

// announce records a finding that the user must also hear of in the chat.
func (a *assembly) announce(f home.Finding) {
	a.call.Findings = append(a.call.Findings, f)
	a.call.Notices = append(a.call.Notices, f.Path+" "+f.Message)
}

// relative gives any absolute name from the home's root.
func (a *assembly) relative(name string) string {
	path, err := filepath.Rel(a.home.Root, name)
	if err != nil {
		return name
	}
	return filepath.ToSlash(path)
}
