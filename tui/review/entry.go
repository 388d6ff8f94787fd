package review

import (
	"slices"
	"strings"
	"sync"

	"clawa/home"
	"clawa/home/check"
	"clawa/home/desk"
	"clawa/memory/diff"
	"clawa/memory/plain"
	"clawa/memory/scan"
	"clawa/tui/diffview"
	"clawa/tui/theme"
	"clawa/tui/ui"
)

// largeText is the size from which preparing a diff would delay a frame.
const largeText = 32 << 10

// An entry is an item with its diff, which is prepared when it is first needed.
type entry struct {
	desk.Item
	masked, revealed func() *diffview.Diff
}

// newEntry is for the background, since it prepares a large item at once.
func newEntry(it desk.Item, scanner *scan.Scanner) *entry {
	through := func(show func(string) string) func() *diffview.Diff {
		return sync.OnceValue(func() *diffview.Diff {
			return diffview.New(show(it.BeforeText), show(it.AfterText), it.Hunks, func(hunk int) []diffview.Note { return notes(it.FlagsOn(hunk)) })
		})
	}
	e := &entry{it, through(scanner.Screen), through(scanner.Reveal)}
	if len(it.BeforeText)+len(it.AfterText) > largeText {
		e.masked()
	}
	return e
}

// find returns the hunk that does what h did in an earlier state of the item, or -1.
func (e *entry) find(h diff.Hunk) int {
	found := -1
	for i, other := range e.Hunks {
		if slices.Equal(other.Old, h.Old) && slices.Equal(other.New, h.New) && (found < 0 || other.OldStart <= h.OldStart) {
			found = i
		}
	}
	return found
}

func (e *entry) addsSecret() bool {
	return slices.ContainsFunc(e.Flags, func(f check.Flag) bool { return f.Name == check.FlagSecret })
}

func notes(flags []check.Flag) (notes []diffview.Note) {
	for _, f := range flags {
		notes = append(notes, diffview.Note{Text: f.Message, Grave: desk.Severity(f.Risk()) == home.Error, Onward: f.Name == check.FlagWidening})
	}
	return notes
}

// warnings lists an item's flags for a dialog, whose body wraps itself.
func warnings(t *theme.Theme, it desk.Item) string {
	const most, unwrapped = 6, 1 << 10
	var lines []string
	flags := it.Warnings()
	for _, note := range notes(flags[:min(len(flags), most)]) {
		lines = append(lines, note.Render(t, unwrapped)...)
	}
	if len(flags) > most {
		lines = append(lines, t.Muted.Render("and "+plain.Count(len(flags)-most, "more flag")))
	}
	return strings.Join(lines, "\n")
}

func withoutHunks(it desk.Item) (headline, detail string) {
	sizes := plain.Size(int64(len(it.Before.Data))) + " before, " + plain.Size(int64(len(it.After.Data))) + " after."
	switch {
	case it.Binary:
		return "Not text", sizes
	case it.Before.Version == it.After.Version:
		return "No difference", ""
	case it.State() != "":
		return "An empty file, " + it.State(), ""
	}
	return "The text is the same", "Only its encoding differs: " + sizes
}

// counts says how many lines an item adds and removes.
func counts(t *theme.Theme, it desk.Item) string {
	tally := ui.Tally(t, it.Added, it.Removed)
	if state := it.State(); state != "" {
		return strings.TrimSpace(t.Info.Render(state) + " " + tally)
	}
	return tally
}
