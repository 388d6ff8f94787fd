package check

import (
	"path"
	"slices"
	"sync"

	"clawa/home"
	"clawa/home/trust"
	"clawa/home/vault"
	"clawa/memory"
)

// smallVault is the most pages that are read only to look for repeated facts.
const smallVault = 3000

// neighbours are the other pages that a change is judged against. Reading a large
// vault costs more than all the rest of a review, so it is put off.
type neighbours struct {
	vault  string
	queued *memory.Index        // each file in the queue, as accepting would leave it
	near   func() *memory.Index // every name, and at least the likely texts
	whole  func() *memory.Index
	broken func() []memory.BrokenLink
}

func newNeighbours(h *home.Home, queued, loaded *memory.Index) *neighbours {
	n := &neighbours{vault: h.Vault, queued: queued}
	n.whole = sync.OnceValue(func() *memory.Index {
		if loaded == nil {
			loaded, _ = vault.Load(h) // What cannot be read is for Run to report.
		}
		return loaded
	})
	n.broken = sync.OnceValue(func() []memory.BrokenLink { return n.whole().Broken() })
	n.near = n.whole
	if loaded != nil {
		return n
	}
	n.near = sync.OnceValue(func() *memory.Index {
		files, _ := vault.Pages(h)
		if len(files) <= smallVault {
			return n.whole()
		}
		ix := vault.Empty(h)
		for _, file := range files {
			ix.Put(file, "")
		}
		folders := map[string]bool{}
		for _, file := range queued.Paths() {
			folders[path.Dir(file)] = true
		}
		likely := slices.DeleteFunc(files, func(file string) bool {
			return home.InVault(file) && !trust.Private(file) && !folders[path.Dir(file)]
		})
		vault.Refresh(h, ix, likely[:min(len(likely), smallVault)])
		return ix
	})
	return n
}

// leads reports whether a link in a file would lead somewhere.
func (n *neighbours) leads(from string, link memory.Link) bool {
	for _, file := range n.queued.Resolve(from, link) {
		if n.queued.Page(file).Text != "" {
			return true
		}
	}
	if len(n.near().Resolve(from, link)) > 0 {
		return true
	}
	// The near index knows every page's name, but no alias and no attachment's.
	toPage := memory.IsPage(link.Target) || path.Ext(link.Target) == ""
	return (link.Wiki || !toPage) && len(n.whole().Resolve(from, link)) > 0
}

// backlinks lists the links to a file that would be left with the queue accepted.
func (n *neighbours) backlinks(file string) []memory.Mention {
	ix := n.whole()
	if ix.Page(file) == nil {
		// The file has gone from disk already, so the links to it are broken now.
		lost := memory.NewIndex(n.vault, map[string]string{file: ""})
		var mentions []memory.Mention
		for _, b := range n.broken() {
			if len(b.Candidates) == 0 && len(lost.Resolve(b.Path, b.Link)) > 0 {
				mentions = append(mentions, b.Mention)
			}
		}
		return mentions
	}
	return slices.DeleteFunc(ix.Backlinks(file), func(m memory.Mention) bool {
		page := n.queued.Page(m.Path)
		return page != nil && !slices.ContainsFunc(page.Links(), func(l memory.Link) bool {
			return l.Target == m.Link.Target && l.Anchor == m.Link.Anchor
		})
	})
}
