package audience

import (
	"cmp"
	"os"
	"path"
	"slices"
	"strings"
	"sync"

	"clawa/home"
	"clawa/home/trust"
)

// Shared is one row of the table of who sees what.
type Shared struct {
	Path     string
	Sections []trust.Section
	Waiting  int // Lines that will reach a tier once they are reviewed.
	Problems []trust.Problem

	text    string
	seen    [trust.T5][]trust.Line
	waiting [trust.T5]int
}

// Seen returns the lines that a tier sees. For T1 that is all of them.
func (s Shared) Seen(tier trust.Tier) []trust.Line {
	if !tier.Heard() {
		return nil
	}
	return s.seen[tier]
}

// Count is how many lines that say something a tier sees.
func (s Shared) Count(tier trust.Tier) int { return count(s.Seen(tier)) }

// Shows reports whether a tier sees the line with this number.
func (s Shared) Shows(tier trust.Tier, line int) bool { return holds(s.Seen(tier), line) }

// Body returns the lines under the heading of the i-th section, up to the next heading.
func (s Shared) Body(i int) []trust.Line {
	return slices.DeleteFunc(slices.Clone(s.seen[trust.T1]), func(l trust.Line) bool {
		return l.Number <= s.Sections[i].Line || i+1 < len(s.Sections) && l.Number >= s.Sections[i+1].Line
	})
}

// Awaits reports whether a tier will see a section once the file is reviewed.
func (s Shared) Awaits(tier trust.Tier, section trust.Section) bool {
	return tier.Sees(section.Tier) && reachable(s.Path, tier) && !s.Shows(tier, section.Line)
}

// reachable is false for a page and T4, since pages are read with a tool.
func reachable(file string, tier trust.Tier) bool { return tier != trust.T4 || !home.InVault(file) }

func holds(lines []trust.Line, number int) bool {
	_, found := slices.BinarySearchFunc(lines, number, func(l trust.Line, n int) int { return l.Number - n })
	return found
}

// Survey lists the acting Clawa's AGENTS.md files and living documents, and after them
// every other file that shares a line or is waiting to.
func Survey(h *home.Home) []Shared {
	own := append(houseRules(h), h.Documents()...)
	for i, file := range own {
		own[i] = h.Canonical(file)
	}
	private := privateIn(h)
	var mu sync.Mutex
	var rows []Shared
	eachText(h, func(file string) bool { return home.InVault(file) || slices.Contains(own, file) }, func(file, text string) {
		listed := slices.Contains(own, file)
		if !listed && !trust.MayShare(text) {
			return
		}
		text = strings.Clone(text)
		sharing := trust.ReadSharing(text)
		row := Shared{Path: file, Sections: sharing.Sections, Problems: sharing.Problems, text: text}
		row.seen[trust.T1] = trust.Seen(text, text, trust.T1)
		if !private(file) {
			reviewed, _ := h.ReviewedText(file) // Unreadable is unreviewed.
			for tier := trust.T2; tier <= trust.T4 && reachable(file, tier); tier++ {
				row.seen[tier] = trust.Seen(reviewed, text, tier)
				row.waiting[tier] = count(trust.Seen(text, text, tier)) - row.Count(tier)
				row.Waiting = max(row.Waiting, row.waiting[tier])
			}
		}
		if listed || row.Count(trust.T2)+row.Waiting > 0 {
			mu.Lock()
			defer mu.Unlock()
			rows = append(rows, row)
		}
	})
	slices.SortFunc(rows, func(a, b Shared) int {
		// As an unsigned number, the -1 of every other file comes last.
		return cmp.Or(cmp.Compare(uint(slices.Index(own, a.Path)), uint(slices.Index(own, b.Path))), cmp.Compare(a.Path, b.Path))
	})
	return rows
}

// houseRules lists the AGENTS.md, in any letter case, of the root and of each
// folder down to the acting Clawa's.
func houseRules(h *home.Home) (files []string) {
	for dir := h.Clawa.Dir; ; dir = path.Dir(dir) {
		entries, _ := os.ReadDir(h.Store.Abs(dir)) // What cannot be listed is not sent.
		if i := slices.IndexFunc(entries, func(e os.DirEntry) bool { return strings.EqualFold(e.Name(), home.Instructions) }); i >= 0 {
			files = slices.Insert(files, 0, path.Join(dir, entries[i].Name()))
		}
		if dir == "." {
			return files
		}
	}
}

// Total counts the lines that a tier sees, and the files that they are in.
func Total(rows []Shared, tier trust.Tier) (lines, files int) {
	for _, row := range rows {
		if n := row.Count(tier); n > 0 {
			lines, files = lines+n, files+1
		}
	}
	return lines, files
}

// VoiceAdvice says why the owner is asked about the Voice rows.
const VoiceAdvice = "This room sees only what you share. To stay itself there, the agent needs its voice and its house rules."

// Voice returns the rows for CLAW.md and AGENTS.md that have sections: what the
// owner is asked to share when the first room is admitted, so that the agent
// stays itself there.
func Voice(h *home.Home, survey []Shared) (rows []Shared) {
	for _, file := range append(h.Documents()[:1], houseRules(h)...) {
		file = h.Canonical(file)
		if i := slices.IndexFunc(survey, func(s Shared) bool { return s.Path == file }); i >= 0 && len(survey[i].Sections) > 0 {
			rows = append(rows, survey[i])
		}
	}
	return rows
}

// FirstRoom reports whether admitting a room at tier makes it the first that
// sees only shared text.
func FirstRoom(list trust.List, tier trust.Tier) bool {
	below := func(t trust.Tier) bool { return t != trust.T1 && t.Heard() }
	return below(tier) && !slices.ContainsFunc(list, func(e trust.Entry) bool { return below(e.Tier) })
}
