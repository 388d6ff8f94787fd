// Package desk is the review queue as the owner meets it: flagged, riskiest
// first, and with the rules on what may be accepted in bulk or committed. The
// command line and the Review screen both go through it.
package desk

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"clawa/home"
	"clawa/home/check"
	"clawa/home/trust"
	"clawa/memory"
	"clawa/memory/diff"
	"clawa/memory/review"
)

// The flags that come from an item's circumstances. Those that come from its
// text are package check's.
const (
	FlagConflict  = "conflict"
	FlagLowerRoom = "lower-room"
	FlagNotText   = "not-text"
	FlagFollows   = "follows-proposal"
)

// An Item is something that waits, with what the owner should know about it.
type Item struct {
	review.Item
	Added, Removed int
	Flags          []check.Flag // by hunk, then riskiest first
	Risk           int          // of its riskiest flag; 0 if it has none
}

// A Key names an item for as long as any of it waits.
type Key struct {
	Path     string
	Proposal int64
}

// Key returns the item's name.
func (it Item) Key() Key { return Key{it.Path, it.ProposalID()} }

// Source is "change" or "proposal".
func (it Item) Source() string {
	if it.Proposal != nil {
		return "proposal"
	}
	return "change"
}

// State is "new" or "deleted" for an item that makes or removes its file, and otherwise "".
func (it Item) State() string {
	switch {
	case !it.Before.Exists():
		return "new"
	case !it.After.Exists():
		return "deleted"
	}
	return ""
}

// FlagsOn returns the flags of one hunk.
func (it Item) FlagsOn(hunk int) []check.Flag {
	find := func(hunk int) int {
		i, _ := slices.BinarySearchFunc(it.Flags, hunk, func(f check.Flag, hunk int) int { return f.Hunk - hunk })
		return i
	}
	return it.Flags[find(hunk):find(hunk+1)]
}

// Warnings returns the item's flags riskiest first, with each message once.
func (it Item) Warnings() []check.Flag {
	said := map[string]bool{}
	flags := slices.DeleteFunc(slices.Clone(it.Flags), func(f check.Flag) bool {
		repeated := said[f.Message]
		said[f.Message] = true
		return repeated
	})
	slices.SortStableFunc(flags, func(a, b check.Flag) int { return b.Risk() - a.Risk() })
	return flags
}

// Open returns all that waits in a home, riskiest first. It takes the baseline
// if there is none. With a nil index it reads as much of the vault as it needs.
func Open(h *home.Home, index *memory.Index) ([]Item, error) { return new(Desk).Open(h, index) }

// A Desk is for a caller that loads the queue again and again. It remembers the
// last one, so that a decision costs little however much else waits. The zero
// value is ready, and it is safe for concurrent use.
type Desk struct {
	mu      sync.Mutex
	queue   []review.Item
	flagger check.Flagger
}

// Open looks at every file.
func (d *Desk) Open(h *home.Home, index *memory.Index) ([]Item, error) {
	return d.load(h, index, (*review.Ledger).Queue)
}

// Refresh reads only the files that have changed since the desk last looked.
func (d *Desk) Refresh(h *home.Home, index *memory.Index, changed []string) ([]Item, error) {
	return d.load(h, index, func(l *review.Ledger) ([]review.Item, error) { return l.QueueAfter(d.queue, changed) })
}

func (d *Desk) load(h *home.Home, index *memory.Index, look func(*review.Ledger) ([]review.Item, error)) ([]Item, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	ledger, err := h.Ledger()
	if err != nil {
		return nil, err
	}
	if d.queue, err = look(ledger); err != nil {
		return nil, err
	}
	items := make([]Item, len(d.queue))
	for i, flags := range d.flagger.Flags(h, d.queue, index) {
		items[i] = newItem(d.queue[i], flags)
	}
	holdFollowers(items)
	slices.SortStableFunc(items, func(a, b Item) int { return b.Risk - a.Risk })
	return items, nil
}

func newItem(it review.Item, flags []check.Flag) Item {
	item := Item{Item: it, Flags: flags}
	item.Added, item.Removed = diff.Count(it.Hunks)
	for n := range max(len(it.Hunks), 1) {
		add := func(name, message string) {
			item.Flags = append(item.Flags, check.Flag{Hunk: n, Name: name, Message: message})
		}
		if it.Conflict && (len(it.Hunks) == 0 || it.Clashes(it.Hunks[n])) {
			add(FlagConflict, "conflict: the file has changed here since this was proposed")
		}
		if p := it.Proposal; p != nil && p.Tier != "" && p.Tier != trust.T1.String() {
			add(FlagLowerRoom, fmt.Sprintf("comes from %s, a %s room", p.Room, p.Tier))
		}
		if it.Binary {
			add(FlagNotText, "is not text, so it cannot be shown")
		}
	}
	item.rank()
	return item
}

func (it *Item) rank() {
	slices.SortStableFunc(it.Flags, func(a, b check.Flag) int { return cmp.Or(a.Hunk-b.Hunk, b.Risk()-a.Risk()) })
	for _, f := range it.Flags {
		it.Risk = max(it.Risk, f.Risk())
	}
}

// holdFollowers flags each proposal that builds on a flagged one, since neither
// can then be accepted in bulk. The items are in the order of proposing.
func holdFollowers(items []Item) {
	held := map[string]bool{}
	for i := range items {
		it := &items[i]
		if it.Follows && held[it.Path] {
			it.Flags = append(it.Flags, check.Flag{Name: FlagFollows, Message: "builds on an earlier proposal that is flagged"})
			it.rank()
		}
		if it.Proposal != nil && it.Risk > 0 {
			held[it.Path] = true
		}
	}
}

// Unflagged splits items into those that may be accepted in bulk, and the rest.
func Unflagged(items []Item) (unflagged, flagged []Item) {
	for _, it := range items {
		if it.Risk == 0 {
			unflagged = append(unflagged, it)
		} else {
			flagged = append(flagged, it)
		}
	}
	return unflagged, flagged
}

// Origin says where an item came from, as a heading for it and those like it.
func (it Item) Origin() string {
	p := it.Proposal
	if p == nil {
		return "Changed on disk"
	}
	if title := strings.TrimSpace(p.Title); title != "" {
		return "Remembered from “" + title + "”"
	}
	return "Remembered from a conversation"
}

// Groups sorts items by origin, keeping their order: each group stands where
// its first item did.
func Groups(items []Item) [][]Item {
	var groups [][]Item
	at := map[int64]int{}
	for _, it := range items {
		id := it.ProposalID()
		if _, ok := at[id]; !ok {
			at[id], groups = len(groups), append(groups, nil)
		}
		groups[at[id]] = append(groups[at[id]], it)
	}
	return groups
}
