package memory

import (
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
)

// Repair is what moving files would do to the pages that link to or from them.
type Repair struct {
	Texts     map[string]string // the new text of each page that changes, by its path before the move
	Links     int               // how many links were rewritten
	Ambiguous []Mention         // links that may have meant a moved file, left as they are
}

// Repair works out the edits after which every sound link leads where it did
// before files moved (old path to new). Only the address of a link changes, in
// the style it was written in, and only if it would otherwise lead elsewhere.
func (ix *Index) Repair(moves map[string]string) (Repair, error) {
	place := func(file string) string {
		if to, ok := moves[file]; ok {
			return to
		}
		return file
	}
	pages, others := ix.Pages(), ix.Attachments()
	moved := make([]*Page, len(pages))
	for i, page := range pages {
		if moved[i] = page; place(page.Path) != page.Path {
			moved[i] = Parse(place(page.Path), page.Text)
		}
	}
	for i := range others {
		others[i] = place(others[i])
	}
	left := func(file string) bool { return ix.Exists != nil && place(file) == file && ix.Exists(file) }
	m := mover{before: ix.named(), after: newNames(ix.vault, left, moved, others), place: place}

	// A link can only change its meaning if its page moves or it uses a name that does.
	affected := ix.namesFor(slices.AppendSeq(slices.Collect(maps.Keys(moves)), maps.Values(moves)))
	results := gather(pages, func(page *Page) []rewritten {
		if place(page.Path) == page.Path && !slices.ContainsFunc(page.linked().names, func(name string) bool { return affected[name] }) {
			return nil
		}
		return []rewritten{m.rewrite(page, place(page.Path))}
	})
	repair := Repair{Texts: map[string]string{}}
	for _, result := range results {
		if result.err != nil {
			return Repair{}, result.err
		}
		if result.links > 0 {
			repair.Texts[result.path] = result.text
		}
		repair.Links += result.links
		repair.Ambiguous = append(repair.Ambiguous, result.ambiguous...)
	}
	return repair, nil
}

// Rebase rewrites the links of text that is taken from the page at from, so
// that they lead to the same places from the page at to.
func (ix *Index) Rebase(text, from, to string) (string, error) {
	n := ix.named()
	result := mover{before: n, after: n, place: func(file string) string { return file }}.rewrite(Parse(from, text), to)
	return result.text, result.err
}

type mover struct {
	before, after *names
	place         func(file string) string
}

type rewritten struct {
	path, text string
	links      int
	ambiguous  []Mention
	err        error
}

// rewrite repairs the links of a page that will be at to.
func (m mover) rewrite(page *Page, to string) rewritten {
	result := rewritten{path: page.Path}
	var text strings.Builder
	done := 0
	for _, link := range page.Links() {
		found := m.before.resolve(page.Path, link)
		if len(found) > 1 && slices.ContainsFunc(found, func(file string) bool { return m.place(file) != file }) {
			result.ambiguous = append(result.ambiguous, Mention{page.Path, link})
		}
		if len(found) != 1 || link.Target == "" {
			continue
		}
		// Other programs mind letter case, so a rename that changes only that is followed too.
		want := m.place(found[0])
		if m.after.means(to, link, want) && (want == found[0] || pathKey(want) != pathKey(found[0])) {
			continue
		}
		address := m.after.address(page.Text, link, to, want)
		if address == "" {
			result.err = fmt.Errorf("%s:%d: a wiki link cannot name %q; choose a name without [ ] | # or \\", page.Path, link.Line, want)
			return result
		}
		if address != page.Text[link.from:link.to] {
			text.WriteString(page.Text[done:link.from])
			text.WriteString(address)
			done = link.to
			result.links++
		}
	}
	result.text = text.String() + page.Text[done:]
	// A backtick in a wiki link's new name could pair with another and turn links into code.
	if result.links > 0 && aroundLinks(Parse(to, result.text)) != aroundLinks(page) {
		result.err = fmt.Errorf("%s: the new name would change how its other links are read; choose a plainer name", page.Path)
	}
	return result
}

// aroundLinks is a page's text with a NUL in place of each link's address.
func aroundLinks(page *Page) string {
	var text strings.Builder
	done := 0
	for _, link := range page.Links() {
		text.WriteString(page.Text[done:link.from] + "\x00")
		done = link.to
	}
	return text.String() + page.Text[done:]
}

// address writes the way from a page to a file in the style of an existing link.
func (n *names) address(text string, link Link, from, file string) string {
	if link.Wiki && !isRelative(link.Target) {
		name := n.wikiName(from, file, !strings.Contains(link.Target, "/"))
		if spelt := name + path.Ext(file); name != "" && IsPage(link.Target) && n.means(from, Link{Target: spelt, Wiki: true}, file) {
			return spelt
		}
		return name
	}
	target := relative(from, file)
	if strings.HasPrefix(link.Target, "./") || link.Wiki {
		target = dotted(target)
	}
	forms := []string{target}
	if link.Target[0] == '/' {
		forms = []string{"/" + strings.TrimPrefix(file, n.vault+"/"), target}
	}
	for _, form := range forms {
		if bare := withoutExt(form); !IsPage(link.Target) && bare != "" && n.means(from, Link{Target: bare}, file) {
			form = bare
		} else if !n.means(from, Link{Target: form}, file) && form != target {
			continue
		}
		target = form
		break
	}
	if !link.Wiki {
		return escape(target, text[link.from-1] == '<')
	}
	if target != strings.TrimSpace(target) || strings.ContainsAny(target, "[]|#\\\r\n") {
		return ""
	}
	return target
}

// Address is what a Markdown link in the page at from puts in brackets to lead to file.
func Address(from, file string) string { return escape(relative(from, file), false) }

// relative is the way from the page at from to file.
func relative(from, file string) string {
	// Both get a common root deep enough for a file that lies above the home.
	root := strings.Repeat("/_", strings.Count(file, "../")+1)
	way, _ := filepath.Rel(path.Join(root, path.Dir(from)), path.Join(root, file)) // cannot fail: both are absolute
	return way
}

func dotted(target string) string {
	if isRelative(target) {
		return target
	}
	return "./" + target
}

// escape percent-encodes what would end or change an address, and no more.
func escape(target string, angled bool) string {
	var b strings.Builder
	for _, r := range target {
		if r < ' ' || r == ' ' && !angled || r <= unicode.MaxASCII && strings.ContainsRune("%#?:()<>[]\\\"`|", r) {
			fmt.Fprintf(&b, "%%%02X", r)
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}
