package audience

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"clawa/home"
	"clawa/home/trust"
	"clawa/memory/plain"
)

// Edit is one file's part in an accept, edit, move or rename. A file that does
// not exist, before or after, has empty texts.
type Edit struct {
	Path string
	From string // The path before a move; otherwise empty.

	Reviewed, Current       string
	NewReviewed, NewCurrent string
}

// Widened says which lines would reach which rooms for the first time.
type Widened struct {
	Lines int
	Tier  trust.Tier // The lowest that would see one of them.
	Rooms []string   // The keys of the listed rooms and pulses that would.
	Text  []string   // The lines themselves, each once, with any secret still in them.

	admitted trust.List
}

// Any reports whether the edit is a widening. It can be one although no room is
// listed yet, for a room admitted later would see the lines.
func (w Widened) Any() bool { return w.Lines > 0 || len(w.admitted) > 0 }

// String words the widening, as in "these 4 lines would reach 2 groups".
func (w Widened) String() string {
	var said []string
	for _, e := range w.admitted {
		if e.Tier == trust.T1 {
			said = append(said, fmt.Sprintf("%s would be T1, with everything and every tool for the sender %s", e.Key, e.Owner))
		} else {
			said = append(said, fmt.Sprintf("%s would be admitted as %v, and see all that is shared with %[2]v", e.Key, e.Tier))
		}
	}
	if w.Lines > 0 {
		lines := "these " + plain.Count(w.Lines, "line")
		if w.Lines == 1 {
			lines = "this line"
		}
		said = append(said, lines+" would reach "+cmp.Or(Describe(w.Rooms), fmt.Sprintf("any room admitted as %v or higher", w.Tier)))
	}
	return strings.Join(said, "; ")
}

// Judge finds widenings. It reads the trust list and the pulses once, so keep
// one for a whole queue of hunks, and no longer.
type Judge struct {
	home    *home.Home
	private func(file string) bool
	pulses  func() []trust.Room
	list    func() trust.List
}

// NewJudge returns a judge of edits to the home.
func NewJudge(h *home.Home) *Judge {
	return &Judge{
		home:    h,
		private: privateIn(h),
		pulses:  sync.OnceValue(func() []trust.Room { return Pulses(h) }),
		list:    sync.OnceValue(func() trust.List { return h.Settings().Trust }),
	}
}

// Widening judges one act with a new Judge.
func Widening(h *home.Home, edits ...Edit) Widened { return NewJudge(h).Widening(edits...) }

// Widening judges the edits as one act, so a line that moves from one shared
// place to another reaches nobody new.
func (j *Judge) Widening(edits ...Edit) Widened {
	var w Widened
	for _, e := range edits {
		if e.Path == home.ConfigPath {
			w.admitted = admitted(e)
		}
	}
	gained := map[string]int{}
	reaches := func(room trust.Room) bool {
		lines, counts := j.gains(room, edits)
		for _, line := range lines {
			if gained[line] == 0 {
				w.Text = append(w.Text, line)
			}
			gained[line], w.Tier = max(gained[line], counts[line]), max(w.Tier, room.Tier)
		}
		return len(lines) > 0
	}
	var byTier [trust.T5 + 1]bool
	for tier := trust.T2; tier <= trust.T4; tier++ {
		byTier[tier] = reaches(trust.Room{Tier: tier})
	}
	if len(gained) > 0 {
		for _, e := range j.list() {
			if e.Check() == nil && byTier[e.Tier] {
				w.Rooms = append(w.Rooms, e.Key)
			}
		}
	}
	for _, pulse := range j.pulses() {
		granted := slices.ContainsFunc(edits, func(e Edit) bool { return pulse.Granted(e.Path) || pulse.Granted(e.From) })
		if granted && reaches(pulse) || !granted && byTier[trust.T2] {
			w.Rooms = append(w.Rooms, pulse.Key)
		}
	}
	for _, n := range gained {
		w.Lines += n
	}
	return w
}

// gains lists and counts the lines that the room would see and does not now. It looks at
// the reviewed versions alone as well: a line shared there is one unreviewed
// edit away from being seen.
func (j *Judge) gains(room trust.Room, edits []Edit) (lines []string, counts map[string]int) {
	seen, latent := map[string]int{}, map[string]int{}
	tally := func(file, reviewed, current string, sign int) {
		tier := room.Tier
		if room.Granted(file) {
			tier = trust.T1
		} else if !trust.MayShare(reviewed) {
			return
		}
		if !shareable(j.home, file) || j.private(file) || !reachable(file, room.Tier) {
			return
		}
		for _, line := range trust.Seen(reviewed, current, tier) {
			seen[strings.TrimSpace(line.Text)] += sign
		}
		for _, line := range trust.Seen(reviewed, reviewed, tier) {
			latent[strings.TrimSpace(line.Text)] += sign
			if sign > 0 {
				lines = append(lines, strings.TrimSpace(line.Text))
			}
		}
	}
	for _, e := range edits {
		tally(cmp.Or(e.From, e.Path), e.Reviewed, e.Current, -1)
		tally(e.Path, e.NewReviewed, e.NewCurrent, 1)
	}
	counts = map[string]int{}
	return slices.DeleteFunc(lines, func(line string) bool {
		counts[line] = max(seen[line], latent[line])
		return line == "" || counts[line] <= 0
	}), counts
}

// admitted lists the rooms that an edit of the config trusts further.
func admitted(e Edit) trust.List {
	list := func(text string) trust.List { return home.ParseSettings(text).Trust }
	before, after := list(e.Reviewed), list(e.NewReviewed)
	rooms := trust.Widened(before, after)
	for _, entry := range trust.Widened(trust.Stricter(before, list(e.Current)), trust.Stricter(after, list(e.NewCurrent))) {
		if _, listed, _ := rooms.Find(entry.Key); !listed {
			rooms = append(rooms, entry)
		}
	}
	return rooms
}
