package check

import (
	"fmt"
	"slices"
	"strings"

	"clawa/home"
	"clawa/memory"
	"clawa/memory/diff"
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

// Change is what waits in review for one file.
type Change struct {
	Path          string
	Before, After string
	Hunks         []diff.Hunk // from Before to After
	Removed       bool        // the file itself goes
	Proposal      bool        // After is not on disk yet
}

// Flagger flags the changes of one queue. It is safe for concurrent use.
type Flagger struct {
	h       *home.Home
	scanner *scan.Scanner
	index   func() *memory.Index
}

// NewFlagger returns a flagger for the home as it is now. It calls index, which
// should remember its result, only for a change that concerns other pages.
func NewFlagger(h *home.Home, index func() *memory.Index) *Flagger {
	return &Flagger{h: h, scanner: h.Scanner(), index: index}
}

// Flags returns the flags of a change, by hunk and then riskiest first. A change
// with no hunks, such as the removal of an empty file, is flagged at hunk 0.
func (f *Flagger) Flags(c Change) []Flag {
	flags := slices.Concat(f.scanned(c), removals(c), placeholders(c), f.overBudget(c), f.standing(c),
		f.widenings(c), f.brokenLinks(c), debris(c), f.repeats(c))
	slices.SortStableFunc(flags, func(a, b Flag) int {
		if a.Hunk != b.Hunk {
			return a.Hunk - b.Hunk
		}
		return b.Risk() - a.Risk()
	})
	return slices.CompactFunc(flags, func(a, b Flag) bool { return a.Hunk == b.Hunk && a.Name == b.Name })
}

// each flags every hunk of the change alike.
func (c Change) each(name, message string) (flags []Flag) {
	for i := range max(1, len(c.Hunks)) {
		flags = append(flags, Flag{i, name, message})
	}
	return flags
}

// adding returns the hunk that adds a line of After (from 1), if one does.
func (c Change) adding(line int) (hunk int, ok bool) {
	hunk, _ = slices.BinarySearchFunc(c.Hunks, line, func(h diff.Hunk, line int) int { return h.NewEnd() - line })
	return hunk, hunk < len(c.Hunks) && c.Hunks[hunk].NewStart < line
}

// scanned flags what the scanner finds in added lines. It scans the whole text,
// because the label of a secret may be on a line that did not change.
func (f *Flagger) scanned(c Change) (flags []Flag) {
	for _, m := range f.scanner.Find(c.After) {
		flag := Flag{Name: FlagSecret, Message: fmt.Sprintf("adds a secret (%s)", m.Rule)}
		if m.Kind == scan.Hidden {
			flag = Flag{Name: FlagHiddenText, Message: "adds " + describeHidden(c.After, m)}
		}
		for line := range strings.Count(c.After[m.Start:m.End], "\n") + 1 {
			var added bool
			if flag.Hunk, added = c.adding(m.Line + line); added {
				flags = append(flags, flag)
			}
		}
	}
	return flags
}
