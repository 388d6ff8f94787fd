package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"clawa/home"
	"clawa/home/audience"
	"clawa/memory"
	"clawa/memory/diff"
	"clawa/memory/parallel"
	"clawa/memory/review"
	"clawa/memory/scan"
)

// The names of flags. A pulse's grants are named by spec.Risk.
const (
	FlagSecret       = "secret"
	FlagHiddenText   = "hidden-text"
	FlagWidening     = "widening"
	FlagRemovesFile  = "removes-file"
	FlagRemovesMuch  = "removes-much"
	FlagPlaceholder  = "placeholder"
	FlagOverBudget   = "over-budget"
	FlagInstructions = "instructions"
	FlagPulse        = "pulse"
	FlagConfig       = "config"
	FlagBreaksLink   = "breaks-link"
	FlagChatDebris   = "chat-debris"
	FlagRepeatsFact  = "repeats-fact"
)

// Flag is something that a hunk would do, and that the owner should look at first.
type Flag struct {
	Hunk    int // its index in the change
	Name    string
	Message string // never quotes a secret
}

// Risk is higher for a flag that could do more harm, and at least 1.
func (f Flag) Risk() int {
	switch f.Name {
	case FlagSecret, FlagHiddenText, FlagWidening, "pulse-full-access", "pulse-overhears":
		return 4
	case FlagRemovesFile, FlagRemovesMuch, FlagPlaceholder, FlagOverBudget:
		return 3
	case FlagBreaksLink, FlagChatDebris, FlagRepeatsFact:
		return 1
	}
	return 2
}

// change is an item of the queue, being flagged.
type change struct {
	*review.Item
	*traits
}

func (c change) removed() bool { return !c.After.Exists() }

// A Flagger flags a review queue, and remembers what each item's own text told it,
// so that the next run studies only new items. The zero value is ready. It is not
// safe for concurrent use.
type Flagger struct {
	known  map[edition]*traits
	queued *memory.Index
	vault  string // that queued was made for
}

// flagger is one run of a Flagger.
type flagger struct {
	h        *home.Home
	scanner  *scan.Scanner
	settings home.Settings
	judge    *audience.Judge
	*neighbours
}

// Flags returns the flags of each item of the review queue, by hunk and then riskiest
// first. An item with no hunks is flagged at hunk 0. Pass the whole queue, since
// one item may create the page that another links to. The index is vault.Load's;
// given nil, Flags reads only as much of the vault as it needs.
func (r *Flagger) Flags(h *home.Home, items []review.Item, index *memory.Index) [][]Flag {
	changes := r.study(h, items)
	if len(items) == 0 {
		return nil
	}
	f := flagger{h, h.Scanner(), h.Settings(), audience.NewJudge(h), newNeighbours(h, r.queued, index)}
	all := f.repeats(changes)
	parallel.Each(len(changes), func(i int) {
		c := changes[i]
		flags := slices.Concat(f.scanned(c), c.own, f.overBudget(c), f.standing(c), f.widenings(c), f.brokenLinks(c), all[i])
		slices.SortStableFunc(flags, func(a, b Flag) int { return cmp.Or(a.Hunk-b.Hunk, b.Risk()-a.Risk()) })
		all[i] = slices.CompactFunc(flags, func(a, b Flag) bool { return a.Hunk == b.Hunk && a.Name == b.Name })
	})
	return all
}

// each flags every hunk of the change alike.
func (c change) each(name, message string) (flags []Flag) {
	for i := range max(1, len(c.Hunks)) {
		flags = append(flags, Flag{i, name, message})
	}
	return flags
}

// adding returns the hunk that adds a line of After (from 1), if one does.
func (c change) adding(line int) (hunk int, ok bool) {
	hunk, _ = slices.BinarySearchFunc(c.Hunks, line, func(h diff.Hunk, line int) int { return h.NewEnd() - line })
	return hunk, hunk < len(c.Hunks) && c.Hunks[hunk].NewStart < line
}

// scanned flags what the scanner finds in added lines. It scans the whole text,
// because the label of a secret may be on a line that did not change.
func (f flagger) scanned(c change) (flags []Flag) {
	for _, m := range c.matches {
		if f.scanner.Dismissed(m.Fingerprint(c.AfterText)) {
			continue
		}
		flag := Flag{Name: FlagSecret, Message: fmt.Sprintf("adds a secret (%s)", m.Rule)}
		if m.Kind == scan.Hidden {
			flag = Flag{Name: FlagHiddenText, Message: "adds " + describeHidden(c.AfterText, m)}
		}
		for line := range strings.Count(c.AfterText[m.Start:m.End], "\n") + 1 {
			var added bool
			if flag.Hunk, added = c.adding(m.Line + line); added {
				flags = append(flags, flag)
			}
		}
	}
	return flags
}
