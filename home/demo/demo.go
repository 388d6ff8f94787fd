// Package demo lays out the sample home, with something to see on every screen.
package demo

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	sample "clawa/assets/demo"
	"clawa/home"
	"clawa/home/room/roomlog"
	"clawa/home/setup"
	"clawa/memory/review"
	"clawa/memory/store"
)

// edit replaces one text with another in a file. With nothing to find, it makes the file.
type edit struct{ path, find, replace string }

// Create lays out the sample home in dir, which must be empty, and opens it.
func Create(dir string) (*home.Home, error) {
	files, err := fs.Sub(sample.FS, "home")
	if err != nil {
		return nil, err
	}
	var changes []store.Change
	err = fs.WalkDir(files, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(files, path)
		if path == home.CrewPath { // It makes the folder a home, so it comes first.
			return errors.Join(err, store.New(dir).Write(store.Change{Path: path, Data: data}))
		}
		changes = append(changes, store.Change{Path: path, Data: data})
		return err
	})
	if err != nil {
		return nil, err
	}
	h, err := home.Open(home.Options{Dir: dir})
	if err != nil {
		return nil, err
	}
	if err := setup.Seed(h, changes...); err != nil {
		return nil, errors.Join(err, h.Close())
	}
	if err := liveIn(h); err != nil {
		return nil, errors.Join(err, h.Close())
	}
	return h, nil
}

// liveIn adds what a few days of use would have: a conversation, a proposal
// from it, the agent's own edits and a stranger at the door.
func liveIn(h *home.Home) error {
	for _, name := range []string{"HUMAN.md", "CLAWAS.md"} {
		if err := os.Symlink(filepath.Join("..", "..", name), h.Store.Abs(h.Crew[1].Path(name))); err != nil {
			return err
		}
	}
	ledger, err := h.Ledger()
	if err != nil {
		return err
	}
	when := time.Now().Add(-20 * time.Minute)
	session, err := converse(h, when)
	if err != nil {
		return err
	}
	proposed, err := apply(h,
		edit{"HUMAN.md", "- Flies when it is cheaper.", "- Prefers trains, even over two days, and will pay more for a sleeper."},
		edit{"HUMAN.md", "She would like ten words", "She would like twenty words"},
		edit{"memory/travel/lisbon.md", "Not decided.", "By train, leaving on 2027-04-12, with one night in Madrid.\nQuill is to check the times in February."},
		edit{"memory/travel/madrid.md", "", "# One night in Madrid\n\nOn the way to [Lisbon](lisbon.md). Stay near the station, and find a paper shop.\n"},
		edit{"memory/travel/index.md", "- [Packing list]", "- [One night in Madrid](madrid.md)\n- [Packing list]"},
	)
	if err != nil {
		return err
	}
	if _, err := ledger.Propose(review.Proposal{Session: session, Title: conversationTitle, Time: when}, proposed...); err != nil {
		return err
	}
	made, err := apply(h,
		edit{"CURIOUS.md", "- 2026-11-20", "- 2026-11-08: Would a heavier roof keep Recto drier?\n- 2026-11-20"},
		edit{"memory/allotment/index.md", "- [Compost](compost.md)\n- [Garlic](garlic.md)\n", "- [Compost, in three bays](compost.md)\n<!-- the rest stays the same -->\n"},
		edit{"memory/bindery/prices.md", "tags: [business]\n", "tags: [business]\nshare: T4\n"},
	)
	if err != nil {
		return err
	}
	var changes []store.Change
	for _, e := range made {
		changes = append(changes, store.Change{Path: e.Path, Expect: e.Base.Version, Data: e.Data})
	}
	return errors.Join(ledger.Write("the agent", changes...), roomlog.Knock(h, "whatsapp:group:street-party", "+15550142"))
}

// apply works out what edits, with those of one file side by side, would make of their files.
func apply(h *home.Home, edits ...edit) ([]review.Edit, error) {
	var out []review.Edit
	for _, e := range edits {
		if len(out) == 0 || out[len(out)-1].Path != e.path {
			base, err := h.Store.Read(e.path)
			if err != nil {
				return nil, err
			}
			out = append(out, review.Edit{Path: e.path, Base: base, Data: base.Data})
		}
		last := &out[len(out)-1]
		last.Data = []byte(strings.Replace(string(last.Data), e.find, e.replace, 1))
	}
	return out, nil
}
