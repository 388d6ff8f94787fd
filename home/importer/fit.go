package importer

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"clawa/home"
	"clawa/home/budget"
	"clawa/memory"
)

// pointerRoom is kept free in a document for the lines that link to the rest of it.
const pointerRoom = 500

// fit moves the end of each document that is over its budget to a linked page.
func (m *Mapping) fit(texts map[string]string, templates map[string][]byte) error {
	limits := budget.Default()
	left := limits.Total
	for _, name := range home.DocumentNames() {
		if _, imported := texts[name]; !imported {
			left -= budget.Units(string(templates[name]))
		}
	}
	taken := map[string]bool{}
	ix := memory.NewIndex(home.MemoryDir, nil)
	for _, file := range slices.Concat(slices.Collect(maps.Keys(texts)), slices.Collect(maps.Keys(m.files))) {
		taken[strings.ToLower(file)] = true
		if memory.IsPage(file) {
			ix.Put(file, "") // Only its name matters to a link.
		} else {
			ix.Attach(file)
		}
	}
	for _, name := range home.DocumentNames() {
		text := texts[name]
		if allowance := min(limits.Document, left); budget.Units(text) > allowance {
			dir := home.MemoryDir
			if name == humanPath {
				dir = privateDir
			}
			page := unused(path.Join(dir, strings.ToLower(strings.TrimSuffix(name, ".md"))+"-continued.md"), taken)
			at := cutPoint(text, len(budget.Cut(text, allowance-pointerRoom).Text))
			rest, err := ix.Rebase(text[at:], name, page)
			if err != nil {
				return err
			}
			texts[page] = fmt.Sprintf("# %s, continued\n\n%s", name, rest)
			texts[name] = joined(text[:at], pointer(name, page, rest))
			m.Moves = append(m.Moves, Move{
				From: name, To: page, Lines: strings.Count(rest, "\n"),
				Note: "past the budget, linked",
			})
		}
		left -= budget.Units(texts[name])
	}
	return nil
}

// cutPoint returns where to cut text, at or before limit: at a main section if
// that keeps half, else at any heading, else between lines.
func cutPoint(text string, limit int) int {
	var main, other int
	for _, h := range memory.Headings(text) {
		if h.Start > limit {
			break
		}
		if other = h.Start; h.Level <= 2 {
			main = h.Start
		}
	}
	switch {
	case main >= limit/2:
		return main
	case other > 0:
		return other
	}
	return strings.LastIndexByte(text[:limit], '\n') + 1
}

// pointer links a document to the rest of it, naming what is there.
func pointer(document, page, rest string) string {
	var topics []string
	for _, h := range memory.Headings(rest) {
		topics = append(topics, h.Text)
	}
	text := fmt.Sprintf("## Continued\n\nThe rest is in [%s](%s). Read it when it bears on the work", page, memory.Address(document, page))
	if len(topics) > 0 {
		text += ": " + budget.Cut(strings.Join(topics, "; "), pointerRoom-len(text)-8).Text
	}
	return text + ".\n"
}
