package prompt

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"clawa/home"
	"clawa/home/budget"
	"clawa/home/prompt/touched"
	"clawa/home/trust"
)

// What one tool result may bring, in UTF-16 units. A file for which there is no
// room waits for the next result that touches its folder.
const (
	maxNestedFile  = 16_000
	maxNestedTotal = 48_000
)

// Nested returns what to append to a successful tool's result at T1: the AGENTS.md
// of each folder that it touched, outermost first, unless that version is in the
// context. held lists the files in text, to be saved with the result.
func Nested(h *home.Home, call touched.Call, context []Held) (text string, held []Held) {
	var a *assembly // Most results bring nothing, and need no settings or scanner.
	var blocks []string
	room := maxNestedTotal
	for _, file := range nestedFiles(h, call) {
		if current, err := h.Store.Read(file); err != nil || !current.Exists() || (Held{file, current.Version}).in(context) {
			continue
		}
		if a == nil {
			a = newAssembly(h, Request{Room: trust.Terminal(), Turn: &Turn{}})
		}
		s := a.read(file)
		if s == nil || s.refused {
			continue
		}
		share := budget.Cut(s.text, maxNestedFile)
		if room -= share.Sent; room < 0 {
			break
		}
		body := a.enclosed(share.Text)
		if share.Cut {
			body += budget.Marker + fmt.Sprintf("\n[Cut at line %d. Read the file for the rest.]", share.CutLine(s.text))
		}
		blocks, held = append(blocks, wrap("clawa_instructions", file, body)), append(held, Held{file, s.version})
	}
	if len(blocks) == 0 {
		return "", nil
	}
	return "The folders that this call touched have instructions of their own. Follow them there; " +
		"the deeper folder wins, and these replace any earlier copy.\n\n" + strings.Join(blocks, "\n\n"), held
}

// instructs reports whether a file holds instructions. In the vault's folders,
// where pages have lower-case names, agents.md is a page about agents.
func instructs(h *home.Home, file string) bool {
	subject := path.Base(file) == strings.ToLower(home.Instructions) && home.InVault(path.Dir(path.Dir(file)))
	return h.Kind(file) == home.KindInstructions && !subject
}

func nestedFiles(h *home.Home, call touched.Call) []string {
	call.Cwd, call.Vault = cmp.Or(call.Cwd, h.Dir()), h.Store.Abs(h.Vault)
	var files []string
	seen := map[string]bool{}
	for _, name := range call.Paths() {
		real, err := filepath.EvalSymlinks(name)
		dir, inside := h.Store.Rel(real)
		if err != nil || !inside {
			continue
		}
		if info, err := os.Stat(real); err != nil || !info.IsDir() {
			dir = path.Dir(dir)
		}
		for ; !home.Within(h.Clawa.Dir, dir) && !seen[dir]; dir = path.Dir(dir) {
			seen[dir] = true
			file := path.Join(dir, agentsName(h.Store.Abs(dir)))
			if _, inside := h.Store.Real(file); inside && instructs(h, file) {
				files = append(files, file)
			}
		}
	}
	slices.SortFunc(files, func(a, b string) int {
		return cmp.Or(strings.Count(a, "/")-strings.Count(b, "/"), strings.Compare(a, b))
	})
	return files
}
