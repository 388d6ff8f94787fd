package vault

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"clawa/home"
	"clawa/home/budget"
	"clawa/home/trust"
	"clawa/memory"
)

// SectionAt returns the innermost section of text that holds a line. The title
// of a whole document is no section.
func SectionAt(text string, line int) (memory.Heading, bool) {
	headings := memory.Headings(text)
	for i, heading := range slices.Backward(headings) {
		if heading.Line <= line {
			return heading, i > 0 || heading.Level > 1 || heading.End < len(text)
		}
	}
	return memory.Heading{}, false
}

// SectionPage suggests the page for a section.
func SectionPage(h *home.Home, section memory.Heading) string {
	words := strings.FieldsFunc(memory.Slug(section.Text), func(r rune) bool { return r == '-' })
	name := cmp.Or(strings.Join(words[:min(len(words), 8)], "-"), "section")
	if name == "agents" || name == "index" { // these two names have a job
		name += "-notes"
	}
	return path.Join(h.Vault, name+".md")
}

// SectionFrees returns how many units shorter a document is once a section has moved to SectionPage.
func SectionFrees(h *home.Home, document, text string, section memory.Heading) int {
	eol := lineEnd(text)
	left := eol + pointer(document, SectionPage(h, section), section) + eol
	if section.End < len(text) {
		left += eol
	}
	return max(budget.Units(text[section.Body:section.End])-budget.Units(left), 0)
}

func pointer(from, page string, section memory.Heading) string {
	return "See " + linkTo(from, page, section.Text) + "."
}

// MoveSection plans to take the section around a line of a document to the end
// of a page, which need not exist and by default is SectionPage. The heading
// stays behind with a link under it, and a new page is listed in index.md.
func MoveSection(h *home.Home, ix *memory.Index, document string, line int, to string) (*Plan, error) {
	p := &Plan{h: h, ix: ix}
	from, err := p.read(h.Canonical(document))
	if err != nil {
		return nil, err
	}
	section, ok := SectionAt(from.text, line)
	if !ok {
		return nil, fmt.Errorf("%s: line %d is in no section; choose a line under a ## heading", document, line)
	}
	if to = h.Canonical(asPage(cmp.Or(to, SectionPage(h, section)))); to == from.path {
		return nil, fmt.Errorf("the section is in %s already; choose another page", to)
	}
	if err := checkPlace(h, to); err != nil {
		return nil, err
	}
	page, err := p.read(to)
	if err != nil {
		return nil, err
	}
	moved, err := ix.Rebase(from.text[section.Start:section.End], from.path, to)
	if err != nil {
		return nil, err
	}
	left, err := stub(from.text, section, pointer(from.path, to, section))
	if err != nil {
		return nil, err
	}
	p.Label, p.Path = "move a section of "+from.path+" to "+to, to
	p.rewrite(from, left)
	p.rewrite(page, appended(page.text, moved, true))
	if !page.Exists() && !trust.Private(to) {
		p.list(to, section.Text, from.path)
	}
	return p.weigh()
}

// stub replaces all of a section but its heading with one line, for the same audience.
func stub(text string, section memory.Heading, line string) (string, error) {
	eol := lineEnd(text)
	left := appended(text[:section.Body], eol+line, false)
	if section.End < len(text) {
		left += eol + text[section.End:]
	}
	if tier := trust.Audiences(text)[section.Line-1]; trust.Audiences(left)[section.Line-1] != tier {
		return trust.SetSharing(left, section.Line, tier)
	}
	return left, nil
}

// list adds a new page to index.md, unless that would tell its name to a room.
func (p *Plan) list(page, title, from string) {
	index, err := p.read(path.Join(p.h.Vault, "index.md"))
	if err != nil || !index.Exists() || index.path == from {
		return
	}
	last := strings.TrimSpace(index.text)
	last = last[strings.LastIndexByte(last, '\n')+1:]
	text := appended(index.text, "- "+linkTo(index.path, page, title), !strings.HasPrefix(last, "- "))
	if tiers := trust.Audiences(text); tiers[len(tiers)-1] == trust.T1 {
		p.rewrite(index, text)
	}
}

func linkTo(from, page, title string) string {
	title = strings.NewReplacer("[", `\[`, "]", `\]`).Replace(cmp.Or(title, path.Base(page)))
	return "[" + title + "](" + memory.Address(from, page) + ")"
}

// appended puts whole lines at the end of text, if asked as a paragraph of their own.
func appended(text, lines string, apart bool) string {
	eol := lineEnd(text + lines)
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += eol
	}
	if apart && text != "" && !strings.HasSuffix(text, "\n"+eol) {
		text += eol
	}
	return text + strings.TrimRight(lines, "\r\n") + eol
}

func lineEnd(text string) string {
	if line, _, _ := strings.Cut(text, "\n"); strings.HasSuffix(line, "\r") {
		return "\r\n"
	}
	return "\n"
}
