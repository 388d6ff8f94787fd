package importer

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"clawa/home"
	"clawa/memory"
	"clawa/memory/store"
)

const pulseHead = `---
title: Heartbeat
schedule: every 30m
enabled: false
---

`

// compose makes the new home's files out of the sources.
func (m *Mapping) compose(sources []source) error {
	repaired, err := repairLinks(sources)
	if err != nil {
		return err
	}
	texts := map[string]string{} // The files that are joined, split or added to.
	for _, s := range sources {
		move := Move{From: s.from, To: s.to, Lines: len(slices.Collect(strings.Lines(s.text)))}
		text, changed := repaired[s.from]
		if changed {
			move.Note = "links repaired"
			s.text, s.data = text, store.Encode(text, s.data)
		}
		if s.to == pulsePath {
			move.Note = "disabled"
			s.text = pulseHead + s.text
		}
		m.Moves = append(m.Moves, move)
		if owner(s.from) == "" {
			m.files[s.to] = s.data
		} else {
			texts[s.to] = joined(texts[s.to], s.text)
		}
	}
	m.answers.Name, m.answers.Human = nameIn(texts[clawPath], true), nameIn(texts[humanPath], false)
	templates, err := m.answers.Files()
	if err != nil {
		return err
	}
	if err := m.fit(texts, templates); err != nil {
		return err
	}
	if text, ok := texts[home.Instructions]; ok {
		texts[home.Instructions] = joined(text, m.signpost())
	}
	if _, ok := texts[indexPath]; !ok {
		texts[indexPath] = string(templates[indexPath])
	}
	for path, text := range texts {
		m.files[path] = []byte(text)
	}
	m.files[indexPath] = []byte(joined(texts[indexPath], m.contents()))
	return nil
}

// repairLinks returns the new text of each source whose links the import would break.
func repairLinks(sources []source) (map[string]string, error) {
	ix, moves := memory.NewIndex(".", nil), map[string]string{}
	for _, s := range sources {
		if s.isText {
			ix.Put(s.from, s.text)
		} else {
			ix.Attach(s.from)
		}
		if s.from != s.to {
			moves[s.from] = s.to
		}
	}
	repair, err := ix.Repair(moves)
	return repair.Texts, err
}

// joined puts a blank line between two texts.
func joined(first, second string) string {
	if first == "" {
		return second
	}
	if !strings.HasSuffix(first, "\n") {
		first += "\n"
	}
	if strings.HasSuffix(first, "\n\n") {
		return first + second
	}
	return first + "\n" + second
}

// nameIn finds a filled-in "Name:" line or, with titled, a title that is only a name.
func nameIn(text string, titled bool) string {
	const longest = 40
	for line := range strings.Lines(text) {
		name, ok := strings.CutPrefix(strings.Trim(strings.ReplaceAll(line, "*", ""), "- \t\r\n"), "Name:")
		if name = strings.Trim(name, " _"); ok && name != "" && name[0] != '(' && len(name) <= longest {
			return name
		}
	}
	if headings := memory.Headings(text); titled && len(headings) > 0 {
		if name := headings[0].Text; !strings.ContainsAny(name, " .") && !slices.Contains([]string{"soul", "identity", "persona", "personality"}, strings.ToLower(name)) {
			return name
		}
	}
	return ""
}

// signpost tells the agent where the files that its instructions name have gone.
func (m *Mapping) signpost() string {
	text := "## Since the move to clawa\n\nWhere the instructions above name an old file, use the new one.\n\n"
	for _, move := range m.Moves {
		if owner(move.From) == move.To && move.From != move.To {
			text += fmt.Sprintf("- %s is now %s\n", move.From, move.To)
		}
	}
	return text + "- Notes and other pages are under memory/, listed in " + indexPath + "\n"
}

// contents links every imported page from the index.
func (m *Mapping) contents() string {
	var text strings.Builder
	text.WriteString("## Imported\n\n")
	label := strings.NewReplacer("[", `\[`, "]", `\]`, "\n", " ")
	for _, path := range slices.Sorted(maps.Keys(m.files)) {
		if home.InVault(path) && memory.IsPage(path) && path != indexPath {
			name := strings.TrimSuffix(strings.TrimPrefix(path, home.MemoryDir+"/"), ".md")
			fmt.Fprintf(&text, "- [%s](%s)\n", label.Replace(name), memory.Address(indexPath, path))
		}
	}
	return text.String()
}
