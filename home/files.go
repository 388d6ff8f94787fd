package home

import (
	"os"
	"path"
	"slices"
	"strings"

	"clawa/memory/store"
)

// Kind is what a file is to its home.
type Kind int

// The kinds of file.
const (
	KindOther        Kind = iota
	KindDocument          // A living document of any Clawa.
	KindInstructions      // An AGENTS.md at any depth, or one of Pi's prompt files.
	KindPage              // A page of the vault.
	KindPulse             // A PULSE.md.
	KindNote              // A chat-local note.
	KindConfig            // Our own config.
)

// Reviewed reports whether changes to files of this kind wait for review.
func (k Kind) Reviewed() bool { return k != KindOther && k != KindNote }

// DocumentNames returns the living documents, in the order in which they are sent.
func DocumentNames() []string {
	return []string{"CLAW.md", "HUMAN.md", "CLAWAS.md", "CURIOUS.md", "TOOLS.md"}
}

// Pi reads these from the folder that it runs in.
var promptFiles = [...]string{".pi/SYSTEM.md", ".pi/APPEND_SYSTEM.md"}

// Documents returns the paths of the acting Clawa's living documents, in the
// order of DocumentNames, whether or not they exist.
func (h *Home) Documents() []string {
	present, _ := os.ReadDir(h.Dir()) // An unreadable folder shows when its documents are read.
	paths := DocumentNames()
	for i, name := range paths {
		exact := slices.ContainsFunc(present, func(e os.DirEntry) bool { return e.Name() == name })
		folded := slices.IndexFunc(present, func(e os.DirEntry) bool { return strings.EqualFold(e.Name(), name) })
		if !exact && folded >= 0 && h.Runtime == RuntimeClawa { // pi-clawa asks for the exact name.
			name = present[folded].Name()
		}
		paths[i] = h.Clawa.Path(name)
	}
	return paths
}

// Kind says what file is, from its path alone.
func (h *Home) Kind(file string) Kind {
	dir, name := path.Dir(file), path.Base(file)
	switch {
	case file == ConfigPath:
		return KindConfig
	case !strings.EqualFold(path.Ext(name), ".md") || strings.HasPrefix(name, "."):
		return KindOther
	case Within(file, NotesDir):
		return KindNote
	case Skipped(dir):
		if slices.Contains(promptFiles[:], strings.TrimPrefix(file, h.Owner(file).Dir+"/")) {
			return KindInstructions
		}
		return KindOther
	case strings.EqualFold(name, Instructions):
		return KindInstructions
	case InVault(file):
		return KindPage
	}
	owner := h.Owner(file)
	switch {
	case dir == owner.Dir && slices.ContainsFunc(DocumentNames(), func(d string) bool { return strings.EqualFold(d, name) }):
		return KindDocument
	case strings.EqualFold(name, "PULSE.md") && path.Dir(dir) == owner.Path("pulses"):
		return KindPulse
	}
	return KindOther
}

// Files lists every file of the home that has a Kind, sorted by path, and the
// folders that could not be read. A link to another listed file, such as a
// specialist's HUMAN.md, is left out. Store.Stat fills in sizes and times.
func (h *Home) Files() ([]store.Entry, []Finding) {
	keep := func(file string, folder bool) bool {
		if folder {
			return !Skipped(path.Base(file)) && file != MemoryDir && file != OldVaultDir
		}
		return h.Kind(file) != KindOther
	}
	var entries []store.Entry
	var findings []Finding
	// The vault is walked apart because it may be a link to a folder elsewhere.
	for _, dir := range []string{".", MemoryDir, OldVaultDir, NotesDir} {
		if !isFolder(h.Store.Abs(dir)) {
			continue
		}
		found, failures := h.Store.Walk(dir, keep)
		entries = append(entries, found...)
		for _, err := range failures {
			findings = append(findings, FileFinding(dir, err))
		}
	}
	singles := []string{ConfigPath}
	for _, c := range h.Crew {
		for _, name := range promptFiles {
			singles = append(singles, c.Path(name))
		}
	}
	for _, file := range singles {
		if info, err := os.Lstat(h.Store.Abs(file)); err == nil {
			entries = append(entries, store.Entry{Path: file, Link: info.Mode()&os.ModeSymlink != 0})
		}
	}
	entries = slices.DeleteFunc(entries, func(e store.Entry) bool { return e.Link && h.Canonical(e.Path) != e.Path })
	store.SortEntries(entries)
	return entries, findings
}

// Canonical returns the path under which Files lists file: that of its target,
// if it leads through a link to another file of the home.
func (h *Home) Canonical(file string) string {
	if real, inside := h.Store.Real(file); inside && h.Kind(real) != KindOther {
		return real
	}
	return file
}

// InVault reports whether file is in memory/ or in an older vault/.
func InVault(file string) bool { return Within(file, MemoryDir) || Within(file, OldVaultDir) }

// Within reports whether file is dir or lies below it.
func Within(file, dir string) bool {
	rest, ok := strings.CutPrefix(file, dir)
	return dir == "." || ok && (rest == "" || rest[0] == '/')
}

// Skipped reports whether dir passes through a folder that belongs to some tool, not to the home.
func Skipped(dir string) bool {
	for part := range strings.SplitSeq(dir, "/") {
		if part != "." && strings.HasPrefix(part, ".") || part == "node_modules" {
			return true
		}
	}
	return false
}
