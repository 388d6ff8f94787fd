package prompt

import (
	"path"
	"slices"

	"clawa/home"
	"clawa/home/trust"
	"clawa/memory/plain"
)

// onDemand lists, for a preview at T1, what is sent only once a tool reaches it.
func (a *assembly) onDemand() []Part {
	if a.Turn != nil {
		return nil
	}
	files, _ := a.home.Files() // `clawa check` reports the folders that cannot be read.
	var nested []Part
	var pages, private, notes int
	for _, file := range files {
		switch kind := a.home.Kind(file.Path); {
		case kind == home.KindPage && trust.Private(file.Path):
			private++
		case kind == home.KindPage:
			pages++
		case kind == home.KindNote:
			notes++
		case kind == home.KindInstructions && instructs(a.home, file.Path) && path.Base(path.Dir(file.Path)) != ".pi" && a.nests(path.Dir(file.Path)):
			part := unsentPart(KindInstructions, file.Path, OnDemand, "when a tool touches its folder")
			if _, inside := a.home.Store.Real(file.Path); !inside {
				part.Status, part.Reason = Withheld, "a link to a file outside the home"
			}
			nested = append(nested, part)
		}
	}
	return slices.Concat(
		counted(a.home.Vault+"/", pages, "page"),
		counted(a.home.Vault+"/private/", private, "private page"),
		counted(home.NotesDir+"/", notes, "note"),
		nested,
	)
}

func counted(folder string, n int, noun string) []Part {
	if n == 0 {
		return nil
	}
	return []Part{unsentPart(KindMemory, folder, OnDemand, plain.Count(n, noun))}
}

// nests reports whether a folder's instructions wait for a tool to touch it.
// Those of the Clawa's own folder and above are in every call.
func (a *assembly) nests(dir string) bool {
	return !home.Within(a.home.Clawa.Dir, dir) && (!a.foreign || path.Base(dir) != "pulses")
}
