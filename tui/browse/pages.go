package browse

import (
	"path"

	"clawa/home"
	"clawa/home/trust"
	"clawa/memory/plain"
	"clawa/tui/screen"
)

func pageShelf() *shelf {
	return &shelf{
		name: "Pages", list: listPages,
		empty:    []string{"Nothing is remembered yet", "Pages hold what is too much for every call; the agent reads them when it needs them.", "Press n to write the first."},
		outdated: func(sh *shelf, env *screen.Env, _ screen.Changed) bool { return sh.relisted(env) },
	}
}

// listPages needs only the names of the files, so the tree is there before the index.
func listPages(from holdings) (listing, error) {
	root := &node{}
	folders := map[string]*node{".": root, from.home.Vault: root}
	var folder func(dir string) *node
	folder = func(dir string) *node {
		if folders[dir] == nil {
			n := &node{key: dir, label: path.Base(dir), subject: subject{kind: groupSubject, path: dir, title: dir + "/"}}
			if trust.Private(dir+"/page.md") && !trust.Private(path.Dir(dir)+"/page.md") {
				n.subject.about = "Private: no room below T1 sees these pages or their names, whatever they say."
			}
			parent := folder(path.Dir(dir))
			folders[dir], parent.children = n, append(parent.children, n)
		}
		return folders[dir]
	}
	for _, f := range from.files {
		if home.InVault(f.Path) {
			parent := folder(path.Dir(f.Path))
			parent.children = append(parent.children, fileNode(f.Path, pageName(f.Path)))
		}
	}
	count := arrange(root)
	return newListing(root.children, plain.Count(count, "page")), nil
}

// arrange sorts a folder and those in it, and notes how many pages each holds.
func arrange(folder *node) (count int) {
	sortByName(folder.children)
	for _, n := range folder.children {
		if n.branch() {
			count += arrange(n)
		} else {
			count++
		}
	}
	folder.note = plain.Number(count)
	return count
}
