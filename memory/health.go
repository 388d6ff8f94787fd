package memory

import (
	"path"
	"strings"
)

// BrokenLink is a link that leads nowhere or, if it has candidates, to several files.
type BrokenLink struct {
	Mention
	Candidates []string
}

// Broken lists the broken and ambiguous links of the given pages, or of all
// pages if none is given. A page need not be in the index: it may be a draft.
func (ix *Index) Broken(pages ...*Page) []BrokenLink {
	if pages == nil {
		pages = ix.Pages()
	}
	n := ix.named()
	return gather(pages, func(page *Page) (broken []BrokenLink) {
		for _, link := range page.Links() {
			if found := n.resolve(page.Path, link); len(found) != 1 && !link.External {
				broken = append(broken, BrokenLink{Mention{page.Path, link}, found})
			}
		}
		return broken
	})
}

// Near lists the pages within some links of the given ones, nearest first,
// starting with those themselves.
func (ix *Index) Near(steps int, from ...string) []string {
	var near []string
	seen := map[string]bool{}
	for ; len(from) > 0 && steps >= 0; steps-- {
		var next []string
		for _, file := range from {
			if seen[file] || ix.Page(file) == nil {
				continue
			}
			if seen[file], near = true, append(near, file); steps > 0 {
				next = append(next, ix.Linked(file)...)
			}
		}
		from = next
	}
	return near
}

// Unreachable lists the vault's pages that are more than two links from its
// index.md. Instruction files are found by place, and private pages by recall
// (listing them in the index would give their names away), so neither counts.
func (ix *Index) Unreachable() []string {
	reached := map[string]bool{}
	for _, file := range ix.Near(2, ix.named().at(path.Join(ix.vault, "index.md"))...) {
		reached[file] = true
	}
	var far []string
	for _, page := range ix.Pages() {
		inside, ok := strings.CutPrefix(page.Path, ix.vault+"/")
		if ok && !reached[page.Path] && nameOf(inside) != "agents" && !strings.HasPrefix(pathKey(inside), "private/") {
			far = append(far, page.Path)
		}
	}
	return far
}

// Place is a line of a page.
type Place struct {
	Path string
	Line int
}

// Repeat is a line whose fact also stands in other pages.
type Repeat struct {
	Place
	Others []Place // the first in each other page
}

// Repeats lists the lines of the given pages that say what a line of another
// page says, whatever their case, accents, bullets and punctuation. A page need
// not be in the index: it may be just the lines that an edit adds.
func (ix *Index) Repeats(pages ...*Page) []Repeat {
	wanted := map[uint64]bool{}
	for _, page := range pages {
		for _, f := range page.stated() {
			wanted[f.hash] = true
		}
	}
	if len(wanted) == 0 {
		return nil
	}
	type statement struct {
		hash  uint64
		place Place
	}
	places := map[uint64][]Place{}
	for _, s := range gather(ix.Pages(), func(page *Page) (found []statement) {
		for _, f := range page.stated() {
			if wanted[f.hash] {
				found = append(found, statement{f.hash, Place{page.Path, f.line}})
			}
		}
		return found
	}) {
		if known := places[s.hash]; len(known) == 0 || known[len(known)-1].Path != s.place.Path {
			places[s.hash] = append(known, s.place)
		}
	}
	var repeats []Repeat
	for _, page := range pages {
		for _, f := range page.stated() {
			repeat := Repeat{Place: Place{page.Path, f.line}}
			for _, place := range places[f.hash] {
				if place.Path != page.Path && len(repeat.Others) < maxOthers {
					repeat.Others = append(repeat.Others, place)
				} else if len(repeat.Others) == maxOthers {
					break
				}
			}
			if repeat.Others != nil {
				repeats = append(repeats, repeat)
			}
		}
	}
	return repeats
}

const (
	maxOthers = 20
	// A fact has this many letters and digits (bytes, so fewer in Chinese).
	// "Allergic to nuts" would be missed by more, "See also" caught by fewer.
	minFact = 14
)

type fact struct {
	hash uint64
	line int
}

// stated lists the lines that state something: prose other than headings, tags and bare links.
func (p *Page) stated() []fact {
	return p.facts.get(func() (facts []fact) {
		var folded []byte
		for line := range Lines(p.Text) {
			s := line.Text[line.content:]
			if line.Kind != ProseLine || len(s) < minFact || s[0] == '<' || s[0] == '|' || atxLevel(s) > 0 || isBareLink(s) {
				continue
			}
			folded = appendFold(folded[:0], s)
			if hash, ok := hashWords(folded); ok {
				facts = append(facts, fact{hash, line.Number})
			}
		}
		return facts
	})
}

func isBareLink(s string) bool {
	s = strings.TrimRight(s, " .")
	return strings.HasPrefix(s, "[") && (strings.HasSuffix(s, "]]") || strings.HasSuffix(s, ")") && strings.Contains(s, "]("))
}

// hashWords is FNV-1a over the letters and digits, if there are enough of them to be a fact.
func hashWords(folded []byte) (hash uint64, ok bool) {
	hash = 14695981039346656037
	letters := 0
	for _, c := range folded {
		if c >= 0x80 || isAlnum(c) {
			hash = (hash ^ uint64(c)) * 1099511628211
			letters++
		}
	}
	return hash, letters >= minFact
}
