package prompt

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"clawa/home"
	"clawa/home/budget"
	"clawa/home/trust"
	"clawa/memory"
	"clawa/memory/plain"
	"clawa/memory/scan"
)

// The rules of the findings about budgets.
const (
	RuleCut     = "document-cut"
	RuleDropped = "document-dropped"
)

// A document is a living document with its share of the budget.
type document struct {
	*source
	share budget.Share
	spent string // for one that the total left short: which documents used it up
}

// Documents returns the living documents that exist, exactly as Assemble has
// them at the terminal, with the findings about those that are cut, dropped or
// unreadable. It reads nothing else. Texts in overlay stand in for their files.
func Documents(h *home.Home, overlay map[string]string) ([]Part, []home.Finding) {
	a := newAssembly(h, Request{Room: trust.Terminal(), Overlay: overlay})
	a.call.Findings = nil
	parts := a.describe(a.privateDocuments())
	return parts, slices.DeleteFunc(a.call.Findings, func(f home.Finding) bool { return f.Rule == string(scan.Secret) })
}

func (a *assembly) privateDocuments() []document { return a.fit(a.read) }

// fit reads the living documents and shares the budget among them.
func (a *assembly) fit(read func(path string) *source) []document {
	var documents []document
	var texts, spent []string
	for _, file := range a.home.Documents() {
		s := read(file)
		if s == nil {
			continue
		}
		documents = append(documents, document{source: s})
		texts = append(texts, s.text)
	}
	for i, share := range a.limits.Fit(texts) {
		d := &documents[i]
		if d.share = share; share.Allowance < a.limits.Document {
			d.spent = strings.Join(spent, ", ")
		}
		if share.Charge() > 0 {
			spent = append(spent, fmt.Sprintf("%s (%s)", path.Base(d.path), plain.Number(share.Charge())))
		}
		if d.loses() {
			a.announce(a.loss(d))
		}
	}
	return documents
}

func (d *document) loses() bool { return d.share.Total > 0 && (d.share.Cut || d.share.Dropped) }

func (d *document) cutLine() int { return d.line(d.share.CutLine(d.text)) }

func (a *assembly) loss(d *document) home.Finding {
	f := home.Finding{Rule: RuleCut, Severity: home.Warning, Path: d.path, Line: d.cutLine(), Fix: "shorten it, or move a section to memory"}
	if d.spent != "" {
		f.Fix = "shorten it or an earlier document, or move a section to memory"
	}
	if d.share.Dropped {
		f.Rule, f.Severity, f.Message = RuleDropped, home.Error, "is not sent at all: "+a.shortfall(d)
		return f
	}
	f.Message = fmt.Sprintf("is cut at line %d: %s of %s units are sent", f.Line, plain.Number(d.share.Sent), plain.Number(d.share.Total))
	if lost := d.lostHeadings(); lost != "" {
		f.Message += ", losing " + lost
	}
	return f
}

// shortfall says why a document did not fit.
func (a *assembly) shortfall(d *document) string {
	if d.spent == "" {
		return "a document may have " + plain.Number(d.share.Allowance) + " units"
	}
	left := "none"
	if d.share.Allowance > 0 {
		left = plain.Number(d.share.Allowance)
	}
	return fmt.Sprintf("%s of the %s units are left after %s", left, plain.Number(a.limits.Total), d.spent)
}

func (d *document) lostHeadings() string {
	var lost []string
	for _, heading := range memory.Headings(d.text) {
		secret := slices.ContainsFunc(d.secrets, func(m scan.Match) bool { return m.Start < heading.Body && m.End > heading.Start })
		if heading.Body > len(d.share.Text) && !secret {
			lost = append(lost, `"`+budget.Cut(heading.Text, 60).Text+`"`)
		}
	}
	return plain.Some(lost)
}

func (a *assembly) describe(documents []document) []Part {
	parts := make([]Part, len(documents))
	for i, d := range documents {
		part := unsentPart(KindDocument, d.path, Withheld, d.reason)
		if kept := len(d.share.Text); !d.refused {
			part.Status, part.Version, part.Lines = Sent, d.version, d.lines
			part.SentUnits, part.TotalUnits, part.Allowance = d.share.Sent, d.share.Total, d.share.Allowance
			part.Text, part.Lost = a.enclosed(a.shown(d.text, d.secrets, 0, kept)), a.shown(d.text, d.secrets, kept, len(d.text))
			part.Tokens = budget.Tokens(d.share.Text)
		}
		if d.loses() {
			if part.Status, part.CutLine = Cut, d.cutLine(); d.share.Dropped {
				part.Status = Dropped
			}
			part.because(a.shortfall(&d))
		}
		parts[i] = part
	}
	return parts
}

// render writes the documents for the model, telling it of each that it lacks.
// Below T1 it says nothing of the files, which that room cannot read.
func (a *assembly) render(documents []document) string {
	private := a.Room.Tier == trust.T1
	var blocks []string
	for _, d := range documents {
		text := a.enclosed(d.share.Text)
		switch {
		case d.refused && !private:
			continue
		case d.refused:
			text = "[Not included: " + d.reason + ". Tell your human.]"
		case d.loses() && !private:
			text += budget.Marker
		case d.loses() && d.share.Dropped:
			text = "[Not included: the documents above used up the budget. Read the file when you need it.]"
		case d.loses():
			text += budget.Marker + fmt.Sprintf("\n[This document is over its budget and was cut at line %d. Read the file when you need the rest.]", d.cutLine())
		}
		blocks = append(blocks, wrap("clawa_document", path.Base(d.path), text))
	}
	if len(blocks) == 0 && private {
		return "There are no living documents yet."
	}
	return strings.Join(blocks, "\n\n")
}
