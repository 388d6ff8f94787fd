package memory

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
)

// Page is one version of a Markdown file. It never changes, each part of it is
// parsed when first asked for, and the slices that it returns are shared.
type Page struct {
	Path string
	Text string

	names    lazy[pageNames]
	headings lazy[[]Heading]
	anchors  lazy[map[string]int]
	links    lazy[pageLinks]
	tags     lazy[[]string]
	facts    lazy[[]fact]
	titles   lazy[titles]
	outline  lazy[string]
	folded   lazy[string]
	fileName lazy[string]
	slot     atomic.Pointer[slot]
}

type pageNames struct {
	title   string
	aliases []string
	tags    []string
}

type pageLinks struct {
	all   []Link
	names []string // nameOf each target, which lets Backlinks pass over most links
}

type lazy[T any] struct {
	once  sync.Once
	value T
}

func (l *lazy[T]) get(compute func() T) T {
	l.once.Do(func() { l.value = compute() })
	return l.value
}

// Parse makes the page at a path from its text.
func Parse(path, text string) *Page { return &Page{Path: path, Text: text} }

// IsPage reports whether a file of this name is Markdown.
func IsPage(name string) bool {
	return len(name) >= len(".md") && strings.EqualFold(name[len(name)-len(".md"):], ".md")
}

func withoutExt(name string) string {
	if IsPage(name) {
		return name[:len(name)-len(".md")]
	}
	return name
}

func (p *Page) front() pageNames {
	return p.names.get(func() (names pageNames) {
		for _, field := range FrontMatter(p.Text).Fields() {
			switch strings.ToLower(field.Key) {
			case "title":
				names.title = field.Value
			case "alias", "aliases":
				names.aliases = field.List()
			case "tag", "tags":
				names.tags = strings.Fields(strings.Join(field.List(), " "))
			}
		}
		if names.title == "" {
			names.title = cmp.Or(openingHeading(p.Text), withoutExt(path.Base(p.Path)))
		}
		return names
	})
}

func openingHeading(text string) (title string) {
	for h := range eachHeading(text) {
		if h.Level == 1 || h.Line == 1 {
			title = h.Text
		}
		break
	}
	return title
}

// Title is the front matter's title, else the opening heading, else the file's name.
func (p *Page) Title() string { return p.front().title }

// Line returns one line of the page, without its ending.
func (p *Page) Line(number int) (line string) {
	for at := 0; number > 0; number-- {
		line, at = cutLine(p.Text, at)
	}
	return line
}

// Headings is the page's outline.
func (p *Page) Headings() []Heading {
	return p.headings.get(func() []Heading { return Headings(p.Text) })
}

// Links lists the page's links, external ones included.
func (p *Page) Links() []Link { return p.linked().all }

func (p *Page) linked() pageLinks {
	return p.links.get(func() pageLinks {
		links := pageLinks{all: slices.Clone(Links(p.Text))}
		links.names = make([]string, len(links.all))
		for i, link := range links.all {
			if !link.External && link.Target != "" {
				links.names[i] = nameOf(link.Target)
			}
		}
		return links
	})
}

// Tags lists the tags of the front matter and the #tags of the prose, in lower case and in order.
func (p *Page) Tags() []string {
	return p.tags.get(func() (tags []string) {
		s := inline{text: p.Text, wantTags: true}
		s.scan()
		for _, tag := range slices.Concat(p.front().tags, s.tags) {
			if tag = pathKey(strings.TrimLeft(tag, "#")); tag != "" {
				tags = append(tags, tag)
			}
		}
		slices.Sort(tags)
		return slices.Compact(tags)
	})
}

// Locate returns the line of a link's anchor: a heading by its text or slug
// ("setup-1" is the second "Setup"), or a ^block. It is 0 if there is none.
func (p *Page) Locate(anchor string) int {
	anchor = anchor[strings.LastIndexByte(anchor, '#')+1:] // [[page#Outer#Inner]]
	if !strings.HasPrefix(anchor, "^") {
		anchor = Slug(Fold(anchor))
	}
	return p.anchors.get(p.findAnchors)[anchor]
}

func (p *Page) findAnchors() map[string]int {
	lines := map[string]int{}
	note := func(anchor string, line int) {
		if anchor != "" && lines[anchor] == 0 {
			lines[anchor] = line
		}
	}
	for i, slug := range slugs(p.Headings()) {
		note(slug, p.Headings()[i].Line)
	}
	for line := range Lines(p.Text) {
		if at := strings.LastIndexByte(line.Text, '^'); at >= 0 && line.Kind == ProseLine {
			note(trimBlanks(line.Text[at:]), line.Number)
		}
	}
	return lines
}
