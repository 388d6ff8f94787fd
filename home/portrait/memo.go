package portrait

import (
	"slices"
	"time"

	"clawa/home"
	"clawa/memory/store"
)

// settled is how old a file's times must be for a further change to move them.
const settled = 2 * time.Second

// A Memo spares a chat from reading a large portrait for each turn. It is not
// for concurrent use. A nil Memo remembers nothing.
type Memo struct {
	files    []store.Entry
	portrait *Portrait
	findings []home.Finding
}

// Load is the package's Load, answered from memory while no candidate has changed.
func (m *Memo) Load(h *home.Home) (*Portrait, []home.Finding) {
	if m == nil {
		return Load(h)
	}
	var files []store.Entry
	for _, file := range Candidates(h) {
		files = append(files, store.Entry{Path: file})
	}
	h.Store.Stat(files)
	if m.portrait != nil && m.portrait.sendable != nil && slices.Equal(files, m.files) {
		return m.portrait, m.findings
	}
	recent := slices.ContainsFunc(files, func(e store.Entry) bool { return time.Since(e.ChangeTime) < settled })
	p, findings := Load(h)
	if !recent {
		*m = Memo{files, p, findings}
	}
	return p, findings
}
