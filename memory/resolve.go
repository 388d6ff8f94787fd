package memory

import (
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// names finds files by the names that links give them. It never changes.
type names struct {
	vault   string
	exists  func(string) bool
	byPath  map[string][]string // pathKey of the path
	byName  map[string][]string // nameOf the path
	byAlias map[string][]string
}

func newNames(vault string, exists func(string) bool, pages []*Page, others []string) *names {
	n := &names{
		vault: vault, exists: exists,
		byPath: make(map[string][]string, len(pages)), byName: map[string][]string{}, byAlias: map[string][]string{},
	}
	add := func(file string) {
		key, name := pathKey(file), nameOf(file)
		n.byPath[key] = append(n.byPath[key], file)
		n.byName[name] = append(n.byName[name], file)
	}
	for _, page := range pages {
		add(page.Path)
		for _, alias := range page.front().aliases {
			if key := pathKey(alias); !slices.Contains(n.byAlias[key], page.Path) {
				n.byAlias[key] = append(n.byAlias[key], page.Path)
			}
		}
	}
	for _, file := range others {
		add(file)
	}
	return n
}

func (ix *Index) named() *names {
	ix.mu.Lock()
	defer ix.mu.Unlock()
	if ix.names == nil {
		ix.names = newNames(ix.vault, ix.Exists, ix.sort(), ix.attachments())
	}
	return ix.names
}

// pathKey is the same for names that differ only in letter case or Unicode form.
func pathKey(file string) string { return strings.ToLower(norm.NFC.String(file)) }

func nameOf(file string) string { return withoutExt(pathKey(path.Base(file))) }

// Resolve returns the files that a link in the page at from may mean: one when
// it is sound, several when it is ambiguous, none when it is broken or external.
func (ix *Index) Resolve(from string, link Link) []string {
	return slices.Clone(ix.named().resolve(from, link))
}

func (n *names) resolve(from string, link Link) []string {
	target := link.Target
	switch {
	case link.External:
		return nil
	case target == "":
		return []string{from}
	case target[0] == '/':
		for _, root := range n.roots(from) {
			if found := n.at(path.Join(".", root, target)); found != nil {
				return found
			}
		}
		return n.unindexed(path.Join(".", n.vault, target))
	case link.Wiki && !isRelative(target):
		return n.wiki(from, target)
	}
	file := path.Join(path.Dir(from), target)
	if found := n.at(file); found != nil {
		return found
	}
	return n.unindexed(file)
}

func isRelative(target string) bool {
	return strings.HasPrefix(target, "./") || strings.HasPrefix(target, "../")
}

// roots lists what a leading "/" may stand for: the vault, the home, or a
// folder above the page, as when a whole site was copied into the vault.
func (n *names) roots(from string) []string {
	roots := []string{n.vault, ""}
	for i := range len(from) {
		if from[i] == '/' && from[:i] != n.vault {
			roots = append(roots, from[:i])
		}
	}
	return roots
}

// at finds a file with or without its ".md", or the front page of a folder.
// Among names that differ only in case, the one spelt exactly wins.
func (n *names) at(file string) []string {
	key := pathKey(file)
	for _, suffix := range [...]string{"", ".md", "/index.md", "/readme.md"} {
		found := n.byPath[key+suffix]
		if len(found) > 1 && slices.Contains(found, file+suffix) {
			return []string{file + suffix}
		}
		if found != nil {
			return found
		}
	}
	return nil
}

func (n *names) unindexed(file string) []string {
	if n.exists != nil && n.exists(file) {
		return []string{file}
	}
	return nil
}

// wiki finds the files whose path ends in target, or else the pages with that alias.
func (n *names) wiki(from, target string) []string {
	key := withoutExt(pathKey(target))
	var found, whole []string
	sibling := false
	for _, file := range n.byName[nameOf(target)] {
		stem := withoutExt(pathKey(file))
		// Notes live in a hidden folder, and only their neighbours mean them by name.
		if stem != key && !strings.HasSuffix(stem, "/"+key) || file[0] == '.' && path.Dir(file) != path.Dir(from) {
			continue
		}
		found = append(found, file)
		switch stem {
		case key, pathKey(n.vault) + "/" + key:
			whole = append(whole, file)
		case pathKey(path.Dir(from)) + "/" + key:
			sibling = true
		}
	}
	switch {
	case found == nil:
		return n.byAlias[pathKey(target)]
	case len(whole) == 1 && !sibling:
		return whole // a complete path is not a guess
	}
	return found
}

// WikiName is the shortest target with which a wiki link in the page at from
// means this file and no other. It is empty if the name cannot stand in one.
func (ix *Index) WikiName(from, file string) string {
	return ix.named().wikiName(from, file, true)
}

func (n *names) wikiName(from, file string, short bool) string {
	stem := withoutExt(file)
	inVault := strings.TrimPrefix(stem, n.vault+"/")
	for i, name := range []string{path.Base(stem), inVault, stem, dotted(relative(from, stem)), dotted(relative(from, file))} {
		if i == 0 && !short || name != strings.TrimSpace(name) || name == "" || strings.ContainsAny(name, "[]|#\\\r\n") {
			continue
		}
		if n.means(from, Link{Target: name, Wiki: true}, file) {
			return name
		}
	}
	return ""
}

func (n *names) means(from string, link Link, file string) bool {
	found := n.resolve(from, link)
	return len(found) == 1 && found[0] == file
}

// Mention is a link and the page that holds it.
type Mention struct {
	Path string
	Link Link
}

// Backlinks lists the links in other pages that lead, or may lead, to any of the files.
func (ix *Index) Backlinks(files ...string) []Mention {
	n, called := ix.named(), ix.namesFor(files)
	wanted := map[string]bool{}
	for _, file := range files {
		wanted[file] = true
	}
	isWanted := func(file string) bool { return wanted[file] }
	return gather(ix.Pages(), func(page *Page) (mentions []Mention) {
		links := page.linked()
		for i, name := range links.names {
			if called[name] && !wanted[page.Path] && slices.ContainsFunc(n.resolve(page.Path, links.all[i]), isWanted) {
				mentions = append(mentions, Mention{page.Path, links.all[i]})
			}
		}
		return mentions
	})
}

// namesFor gives every name that a link to one of the files could end in.
func (ix *Index) namesFor(files []string) map[string]bool {
	called := map[string]bool{".": true, "..": true, "/": true}
	for _, file := range files {
		name := nameOf(file)
		if called[name] = true; name == "index" || name == "readme" {
			called[nameOf(path.Dir(file))] = true
		}
		if page := ix.Page(file); page != nil {
			for _, alias := range page.front().aliases {
				called[nameOf(alias)] = true
			}
		}
	}
	return called
}

// Linked lists the other pages that a page's links lead to, each once, in the page's order.
func (ix *Index) Linked(file string) []string {
	page, n := ix.Page(file), ix.named()
	if page == nil {
		return nil
	}
	var paths []string
	seen := map[string]bool{file: true}
	for _, link := range page.Links() {
		for _, target := range n.resolve(file, link) {
			if !seen[target] && ix.Page(target) != nil {
				seen[target], paths = true, append(paths, target)
			}
		}
	}
	return paths
}
