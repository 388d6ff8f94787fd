package memory

import (
	"path"
	"strings"
)

// score is BM25, with a point added for a heading or a folder and two to four for
// the title. The body earns less than one, so that repetition never outweighs either.
func (s *search) score(c *candidate) (sum float64) {
	length := 0.3 + 0.9*float64(c.size)/s.average
	for i, w := range c.weights {
		often, title, heading := float64(w.tally)/wholeWord, float64(w.title)/wholeWord, float64(w.heading)/wholeWord
		// A title that is repeated as a heading says nothing more.
		sum += s.rarity[i] * (often/(often+length) + title*(2+2*c.cover) + heading*(1-title))
	}
	return sum
}

// weighTitle also assumes the best of the headings.
func (s *search) weighTitle(page *Page, c *candidate) {
	if len(s.terms) == 0 {
		return
	}
	titles, named := page.titled(), false
	for i, t := range s.terms {
		if w := &c.weights[i]; w.tally > 0 {
			w.title, w.heading = uint8(t.bestFit(titles.names)), wholeWord
			named = named || w.title > 0
		}
	}
	if named {
		c.cover = max(s.cover(titles.names[:titles.length]), 0.9*s.cover(page.name()))
	}
}

// weighHeadings settles the score.
func (s *search) weighHeadings(page *Page, c *candidate) {
	for i, t := range s.terms {
		if w := &c.weights[i]; w.tally > 0 && w.title < wholeWord {
			w.heading = uint8(t.bestFit(page.outlined()))
		}
	}
	c.score = s.score(c)
}

// cover is how much of a name the terms make up: of two pages, the one whose
// name says little besides the query is about it.
func (s *search) cover(name string) float64 {
	covered := 0
	for _, t := range s.terms {
		if start, end := t.find(name, 0); start >= 0 {
			covered += end - start + len(" ")
		}
	}
	return min(1, float64(covered)/float64(len(name)+len(" ")))
}

// titles is what a page is called, folded.
type titles struct {
	names  string // the title, the file's name and the aliases
	length int    // of the title alone
}

func (p *Page) titled() titles {
	return p.titles.get(func() titles {
		title := Fold(p.Title())
		return titles{title + "|" + p.name() + "|" + Fold(strings.Join(p.front().aliases, "|")), len(title)}
	})
}

// outlined is the page's headings, and the folders between the topmost and the page, folded.
func (p *Page) outlined() string {
	return p.outline.get(func() string {
		_, folders, _ := strings.Cut(path.Dir(p.foldedPath()), "/")
		outline := []byte(folders)
		for heading := range eachHeading(p.Text) {
			outline = appendFold(append(outline, '|'), heading.Text)
		}
		return view(outline)
	})
}

func (p *Page) foldedPath() string { return p.folded.get(func() string { return Fold(p.Path) }) }

// name is the file's name, folded and without its ".md".
func (p *Page) name() string {
	return p.fileName.get(func() string {
		_, name := path.Split(p.foldedPath())
		return withoutExt(name)
	})
}
