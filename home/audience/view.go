// Package audience applies a home's sharing to its rooms: what each one sees,
// and which edits would let a line reach a new one.
package audience

import (
	"io/fs"
	"path"
	"runtime"
	"strings"
	"sync"

	"clawa/home"
	"clawa/home/trust"
	"clawa/memory"
	"clawa/memory/store"
)

// View is all that one room may see of a home. It reads files afresh, and is
// safe for concurrent use.
type View struct {
	home    *home.Home
	room    trust.Room
	private func(file string) bool
}

// For returns the room's view of the home.
func For(h *home.Home, room trust.Room) *View {
	return &View{home: h, room: room, private: privateIn(h)}
}

// Text is what a room sees of one file. Only Text may be told to the room.
type Text struct {
	Text    string        // Empty if the file is missing or wholly withheld.
	Lines   []trust.Line  // Below T1, where each line of Text stands in the file.
	Version store.Version // Of the whole file; Absent if there is none.
	Reason  string        // Why lines are withheld, for the owner; empty if none is.
}

// Read returns what the room sees of a file. Below T1 it never fails, since an
// error could tell a room that a file exists: what cannot be read is withheld.
func (v *View) Read(file string) (Text, error) {
	if v.room.Tier != trust.T1 && (!fs.ValidPath(file) || !shareable(v.home, file)) {
		return Text{Reason: "only documents, instructions and pages can be shared"}, nil
	}
	current, err := v.home.Store.Read(file)
	var text string
	if err == nil {
		text, err = store.Decode(current.Data)
	}
	switch {
	case v.room.Tier == trust.T1:
		return Text{Text: text, Version: current.Version}, err
	case err != nil:
		return Text{Version: current.Version, Reason: "it cannot be read, so it is private"}, nil
	case !current.Exists():
		return Text{}, nil
	}
	lines, reason := v.filter(file, text)
	return Text{Text: trust.Join(lines), Lines: lines, Version: current.Version, Reason: reason}, nil
}

func (v *View) filter(file, text string) (lines []trust.Line, reason string) {
	tier := v.room.Tier
	if !tier.Heard() {
		return nil, "the room is refused"
	}
	if v.private(file) {
		return nil, "private memory is for T1 only"
	}
	target := v.home.Canonical(file)
	// A grant holds for the file that was named, wherever the agent has since
	// pointed that name. A specialist's shared documents are links by design.
	sharedDocument := v.home.Kind(file) == home.KindDocument && target == path.Base(file)
	if v.room.Granted(target) || sharedDocument && v.room.Granted(file) {
		tier = trust.T1
	}
	offered := trust.Seen(text, text, tier)
	if len(offered) == 0 {
		return nil, "nothing in it is shared with " + tier.String()
	}
	reviewed, err := v.home.ReviewedText(target)
	if err != nil {
		return nil, "its reviewed version cannot be read"
	}
	switch lines = trust.Seen(reviewed, text, tier); {
	case len(lines) == 0:
		reason = "its sharing is waiting for review"
	case len(lines) < len(offered):
		reason = "some shared lines are waiting for review"
	case count(lines) < count(trust.Seen(text, text, trust.T1)):
		reason = "only the lines shared with " + tier.String() + " are sent"
	}
	return lines, reason
}

// Index returns the vault as a room below T1 sees it. A withheld line or page is
// not in it, so no search, listing, backlink or count can reveal one.
func (v *View) Index() *memory.Index {
	ix := memory.NewIndex(v.home.Vault, nil)
	eachText(v.home, home.InVault, func(file, text string) {
		if !trust.MayShare(text) && !v.room.Granted(file) {
			return
		}
		if lines, _ := v.filter(file, strings.Clone(text)); len(lines) > 0 {
			ix.Put(file, trust.Join(lines))
		}
	})
	return ix
}

// eachText visits, on every core, the readable files that could be shared. A text
// is good only during its visit.
func eachText(h *home.Home, want func(file string) bool, visit func(file, text string)) {
	entries, _ := h.Files() // What cannot be listed is private, and check reports it.
	var readers sync.WaitGroup
	workers := runtime.GOMAXPROCS(0)
	for first := range workers {
		readers.Go(func() {
			var buf []byte
			for i := first; i < len(entries); i += workers {
				if file := entries[i].Path; want(file) && shareable(h, file) {
					if text, err := h.Store.Borrow(file, &buf); err == nil {
						visit(file, text)
					}
				}
			}
		})
	}
	readers.Wait()
}

func shareable(h *home.Home, file string) bool {
	kind := h.Kind(file)
	return kind == home.KindDocument || kind == home.KindInstructions || kind == home.KindPage
}

// privateIn returns the test for private memory: by name, and by where links
// lead, since the vault or its private folder may be a link too.
func privateIn(h *home.Home) func(file string) bool {
	resolve := func(file string) (string, error) {
		name, err := store.Resolve(h.Store.Abs(file))
		return strings.ToLower(name), err
	}
	folders := sync.OnceValue(func() (names []string) {
		for _, vault := range []string{home.MemoryDir, home.OldVaultDir} {
			if name, err := resolve(vault); err == nil {
				names = append(names, name+"/private")
			}
			if name, err := resolve(vault + "/private"); err == nil {
				names = append(names, name)
			}
		}
		return names
	})
	return func(file string) bool {
		name, err := resolve(file)
		if trust.Private(file) || err != nil {
			return true
		}
		for _, folder := range folders() {
			if home.Within(name, folder) {
				return true
			}
		}
		return false
	}
}

// count is the number of lines that say something.
func count(lines []trust.Line) (n int) {
	for _, line := range lines {
		if strings.TrimSpace(line.Text) != "" {
			n++
		}
	}
	return n
}
