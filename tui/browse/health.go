package browse

import (
	"fmt"
	"path"
	"strings"

	"clawa/home"
	"clawa/home/check"
	"clawa/memory/plain"
	"clawa/tui/screen"
)

// screenful is how many findings are listed before they are grouped by folder.
const screenful = 16

// ailments are the groups of the Health shelf, in order.
var ailments = []struct{ rule, title, about string }{
	{check.RuleLinkBroken, "Broken links", "They lead to no file. Correct each one, or follow it to create its page."},
	{check.RuleLinkAmbiguous, "Ambiguous links", "Each could mean several files. Add the folder to say which."},
	{check.RuleRepeated, "Facts told twice", "Keep each fact in the one file that owns it, so that the copies cannot drift apart."},
	{check.RuleUnreachable, "Out of reach", "These pages are more than two links from index.md, so the agent finds them only by searching."},
}

func healthShelf() *shelf {
	return &shelf{
		name: "Health", list: listHealth, needsIndex: true,
		empty:    []string{"All is well", "Every link leads somewhere, every page is within two links of index.md, and no fact has two owners."},
		outdated: func(_ *shelf, _ *screen.Env, c screen.Changed) bool { return len(c.Paths) > 0 },
	}
}

func listHealth(from holdings) (listing, error) {
	findings := check.Health(from.home, from.index)
	byRule := map[string][]home.Finding{}
	for _, f := range findings {
		byRule[f.Rule] = append(byRule[f.Rule], f)
	}
	var roots []*node
	for _, a := range ailments {
		if found := byRule[a.rule]; len(found) > 0 {
			roots = append(roots, &node{
				key: a.rule, label: a.title, note: plain.Number(len(found)), subject: group(a.title, a.about),
				unfolded: len(findings) <= screenful, children: byFolder(found, from.home.Vault+"/", a.about),
			})
		}
	}
	return newListing(roots, plain.Count(len(findings), "finding")), nil
}

// byFolder lists findings of one rule, sorted by path. When they are many, those
// in a folder below dir go into a branch, as deep as they need to.
func byFolder(findings []home.Finding, dir, about string) (nodes []*node) {
	var loose []*node
	seen := map[string]int{}
	for i := 0; i < len(findings); {
		f := findings[i]
		rest, inside := strings.CutPrefix(f.Path, dir)
		name, _, deeper := strings.Cut(rest, "/")
		if !inside || !deeper || len(findings) <= screenful {
			n := fileNode(f.Path, pageName(f.Path))
			seen[f.Path]++
			n.key, n.subject.line, n.subject.finding = fmt.Sprint(f.Rule, ":", f.Path, ":", seen[f.Path]), f.Line, f
			if f.Line > 0 {
				n.note = fmt.Sprint(":", f.Line)
			}
			loose, i = append(loose, n), i+1
			continue
		}
		first, folder := i, dir+name+"/"
		for i < len(findings) && strings.HasPrefix(findings[i].Path, folder) {
			i++
		}
		nodes = append(nodes, &node{
			key: f.Rule + ":" + folder, label: path.Base(folder), note: plain.Number(i - first),
			subject: group(folder, about), children: byFolder(findings[first:i], folder, about),
		})
	}
	return append(nodes, loose...)
}
