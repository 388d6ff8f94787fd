package check

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"

	"clawa/home"
	"clawa/memory/plain"
)

const (
	// Up to these many findings of one rule are listed singly.
	mostWarnings, mostErrors = 25, 200
	mostFolders              = 5
)

// Fold keeps a long list readable. Where one rule has very many findings, the first
// in each of the worst folders stands for the rest there, and one more for all
// other folders. The findings must be in Run's order.
func Fold(findings []home.Finding) []home.Finding {
	folded := []home.Finding{}
	for len(findings) > 0 {
		first, n := findings[0], 1
		for n < len(findings) && findings[n].Rule == first.Rule && findings[n].Severity == first.Severity {
			n++
		}
		if n <= mostWarnings || first.Severity == home.Error && n <= mostErrors {
			folded = append(folded, findings[:n]...)
		} else {
			folded = append(folded, byFolder(findings[:n])...)
		}
		findings = findings[n:]
	}
	return folded
}

func byFolder(findings []home.Finding) (folded []home.Finding) {
	first, counts := map[string]home.Finding{}, map[string]int{}
	for _, f := range findings {
		dir := path.Dir(f.Path)
		if counts[dir]++; counts[dir] == 1 {
			first[dir] = f
		}
	}
	// The root's files are sent with every call, so they come first however few.
	weight := func(dir string) int {
		if dir == "." {
			return len(findings)
		}
		return counts[dir]
	}
	dirs := slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(cmp.Compare(weight(b), weight(a)), cmp.Compare(a, b))
	})
	left := len(findings)
	for i, dir := range dirs {
		f, count, where := first[dir], counts[dir], dir+"/"
		if i == mostFolders {
			count, where = left, plain.Count(len(dirs)-i, "other folder")
		}
		if count > 1 {
			f.Message += fmt.Sprintf(" (and %s more in %s)", plain.Number(count-1), where)
		}
		folded = append(folded, f)
		if left -= count; left == 0 {
			break
		}
	}
	return folded
}
