// Package importer turns an OpenClaw workspace or a Hermes home into a Clawa
// home. It only reads the source, and no line of its Markdown is lost.
package importer

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"clawa/home"
	"clawa/home/setup"
	"clawa/memory/plain"
	"clawa/memory/store"
)

// Move is one row of the mapping.
type Move struct {
	From  string `json:"from"`
	To    string `json:"to"`
	Lines int    `json:"lines"` // Of the source; zero for an image.
	Note  string `json:"note,omitempty"`
}

// Detail says how much moves, and what happens to it on the way.
func (m Move) Detail() string {
	switch {
	case m.Lines == 0:
		return m.Note
	case m.Note == "":
		return plain.Count(m.Lines, "line")
	}
	return plain.Count(m.Lines, "line") + ", " + m.Note
}

// Left is a file or folder that is not imported.
type Left struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
}

// Mapping is what importing a folder would do.
type Mapping struct {
	Source string `json:"source"`
	Moves  []Move `json:"moves"`
	Left   []Left `json:"left"`

	answers setup.Answers
	files   map[string][]byte
}

// Read works out the mapping for the home in dir, and writes nothing.
func Read(dir string) (*Mapping, error) {
	dir, err := filepath.Abs(dir)
	if err == nil {
		dir, err = store.Resolve(dir)
	}
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("%s is not a folder; name an OpenClaw workspace or a Hermes home", dir)
	}
	m := &Mapping{Source: dir, Left: []Left{}, files: map[string][]byte{}}
	// OpenClaw keeps its workspace in a folder beside its credentials.
	if _, err := os.Stat(filepath.Join(dir, "workspace", "SOUL.md")); err == nil {
		m.Source = filepath.Join(dir, "workspace")
		m.Left = append(m.Left, Left{"../", "OpenClaw's own settings, credentials and sessions"})
	}
	sources, err := m.gather(store.New(m.Source))
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(sources, func(s source) bool { return s.to == clawPath || s.to == humanPath }) {
		return nil, fmt.Errorf("%s has no SOUL.md, IDENTITY.md or USER.md; name an OpenClaw workspace or a Hermes home", dir)
	}
	return m, m.compose(sources)
}

// Plan returns the home that the mapping makes in dir, which is absolute. It is
// an error if that would touch the source, or leave anything out.
func (m *Mapping) Plan(dir string) (setup.Plan, error) {
	plan := setup.Plan{Dir: dir, Answers: m.answers, Brought: m.files}
	real, err := store.Resolve(dir)
	if err != nil {
		return plan, err
	}
	if home.Within(real, m.Source) {
		return plan, errors.New("the new home cannot be in the folder that is imported, which is never changed; name another")
	}
	files := store.New(real)
	for _, path := range slices.Sorted(maps.Keys(m.files)) {
		// The same bytes are an earlier import that was cut short.
		if there, err := files.Read(path); err != nil || there.Exists() && !bytes.Equal(there.Data, m.files[path]) {
			return plan, fmt.Errorf("%s already has a %s, and nothing is overwritten; name an empty folder", dir, path)
		}
	}
	return plan, setup.CheckDir(dir)
}
