// Package forget finds every copy of a text in and around a home, removes those in
// the home's files and in clawa's state for good, and says how to remove the rest.
package forget

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"clawa/home"
	"clawa/home/room/roomlog"
	"clawa/home/sent"
	"clawa/memory/plain"
	"clawa/memory/store"
)

// Kind is the sort of place that holds a copy.
type Kind string

// The places in which a copy can be.
const (
	InFile     Kind = "file"
	InName     Kind = "name"
	InHistory  Kind = "history"
	InProposal Kind = "proposal"
	InState    Kind = "state"
	InSession  Kind = "session"
	InGit      Kind = "git"
	AtDiscord  Kind = "discord"
	AtProvider Kind = "provider"
)

// Copy is one place that holds the text. It never quotes the text, unless a file is
// named after it.
type Copy struct {
	Kind  Kind   `json:"kind"`
	Path  string `json:"path"` // From the home's root, or absolute when outside it; or who has the copy.
	Lines []int  `json:"lines,omitempty"`
	Note  string `json:"note,omitempty"`
	// How says how to remove a copy that clawa cannot. It is empty for the others.
	How string `json:"how,omitempty"`
}

// Place words the path and lines, as in "memory/ana.md:3, 9".
func (c Copy) Place() string {
	const mostLines = 5
	place, separator := c.Path, ":"
	for _, line := range c.Lines[:min(len(c.Lines), mostLines)] {
		place, separator = place+separator+strconv.Itoa(line), ", "
	}
	if len(c.Lines) > mostLines {
		place += fmt.Sprintf(" and %d more", len(c.Lines)-mostLines)
	}
	return plain.Line(place)
}

// Plan is every copy of one text.
type Plan struct {
	Removable []Copy // what Apply removes
	Left      []Copy // what it cannot

	h            *home.Home
	phrase       *phrase
	changes      []store.Change
	rooms        []roomlog.Past
	onlySecret   map[string]bool // files in which each copy is part of a secret
	widened      string          // a file that would share more without the text
	fingerprints []string        // of the secrets that go with the text
}

// Find looks for every copy of text, and changes nothing.
func Find(h *home.Home, text string) (*Plan, error) {
	if err := home.OwnerOnly("forget text"); err != nil {
		return nil, err
	}
	phrase, err := newPhrase(text)
	if err != nil {
		return nil, err
	}
	p := &Plan{h: h, phrase: phrase, Removable: []Copy{}, Left: []Copy{}, onlySecret: map[string]bool{}}
	p.noteSecret(strings.TrimSpace(text))
	sessions := p.searchFiles()
	if p.widened != "" {
		return nil, fmt.Errorf("without that text, private lines of %s would be shared; forget the words, and leave the heading's # or the marker", p.widened)
	}
	if err := p.searchState(); err != nil {
		return nil, err
	}
	p.searchSessions(sessions)
	p.searchGit()
	if err := p.searchProviders(); err != nil {
		return nil, err
	}
	return p, nil
}

func (p *Plan) add(c Copy) {
	if c.How == "" {
		p.Removable = append(p.Removable, c)
	} else {
		p.Left = append(p.Left, c)
	}
}

// searchProviders names those who were sent the text as a secret, or a file that
// holds or held it.
func (p *Plan) searchProviders() error {
	exposures, err := sent.Exposures(p.h)
	if err != nil {
		return err
	}
	var providers []string
	add := func(provider, note, how string) {
		if !slices.Contains(providers, provider) {
			providers = append(providers, provider)
			p.add(Copy{Kind: AtProvider, Path: provider, Note: note, How: "what was sent cannot be called back: " + how})
		}
	}
	for _, fingerprint := range p.fingerprints {
		for _, e := range exposures[fingerprint] {
			add(e.Provider, "was sent it unmasked", "rotate the secret")
		}
	}
	held := map[string]bool{}
	for _, c := range p.Removable {
		// A secret that is not among the exposures was masked.
		held[c.Path] = !p.onlySecret[c.Path]
	}
	sightings, err := sent.Seen(p.h, ".")
	for _, s := range sightings {
		if held[s.Path] {
			add(s.Provider, "was sent a version of "+s.Path, "ask the provider to delete it")
		}
	}
	return err
}

// Apply removes the removable copies. It cannot be undone. If a file has changed
// since Find, nothing is removed. It waits for the turns in any room that holds a copy.
func (p *Plan) Apply(ctx context.Context) error {
	ledger, err := p.h.Ledger()
	if err != nil {
		return err
	}
	// Not Save: that would approve whatever else on these lines is waiting for review.
	if len(p.changes) > 0 {
		if err := ledger.Write("forget", p.changes...); err != nil {
			return err
		}
	}
	if err := p.redactRooms(ctx); err != nil {
		return err
	}
	if err := p.scrubState(); err != nil {
		return err
	}
	return ledger.Forget(p.phrase.scrub) // Last, because it rebuilds the database file.
}

// EndsRun reports whether a list should say, after copy i, how to remove it.
// Neighbours that are removed the same way share that line.
func EndsRun(copies []Copy, i int) bool {
	return copies[i].How != "" && (i+1 == len(copies) || copies[i+1].How != copies[i].How)
}
