// Package draft saves a text that the owner has edited, though the agent may
// have written to the same file meanwhile. It also measures a draft against its
// budget, and keeps a copy of one that cannot be saved.
package draft

import (
	"clawa/home"
	"clawa/home/audience"
	"clawa/memory/diff"
	"clawa/memory/store"
)

// Base is the version of a file that an edit starts from.
type Base struct {
	store.File
	Path string
	Text string
}

// Read returns a file as it is now, which may be missing. With a
// *store.EncodingError its Text is fit to show, but not to edit.
func Read(h *home.Home, path string) (Base, error) {
	file, err := h.Store.Read(path)
	if err != nil {
		return Base{Path: path}, err
	}
	text, err := store.Decode(file.Data)
	if err != nil {
		err = &store.FileError{Path: path, Err: err}
	}
	return Base{File: file, Path: path, Text: text}, err
}

// Save is a save that has been worked out but not made.
type Save struct {
	Disk    Base   // The file as it is now.
	Text    string // What it would become. After a clash, both sides between markers.
	Merged  bool   // Text includes what was written to the file meanwhile.
	Clash   bool   // Both sides changed the same lines, so it must not be applied.
	Widened audience.Widened

	h    *home.Home
	data []byte
}

// Prepare works out how to save text, which was edited from base. The file
// keeps the encoding of like, unless it has been rewritten meanwhile. One that
// has been deleted meanwhile comes back.
func Prepare(h *home.Home, base Base, text string, like []byte) (*Save, error) {
	disk, err := Read(h, base.Path)
	if err != nil && (disk.Version != base.Version || !disk.Exists()) {
		return nil, err
	}
	s := &Save{Disk: disk, Text: text, h: h}
	if disk.Exists() && disk.Version != base.Version {
		merged, ok := diff.Merge(base.Text, text, disk.Text)
		s.Text, s.Merged, s.Clash, like = merged, merged != text, !ok, disk.Data
	}
	s.data = store.Encode(s.Text, like)
	if s.Clash || home.InsidePi() { // The agent's edits stay unreviewed, and so reach no room.
		return s, nil
	}
	// Only an open ledger has its baseline, without which nothing counts as reviewed.
	if _, err := h.Ledger(); err != nil {
		return nil, err
	}
	edit := audience.Edit{Path: h.Canonical(base.Path), Current: disk.Text, NewCurrent: s.Text}
	if edit.Reviewed, err = h.ReviewedText(edit.Path); err != nil {
		return nil, err
	}
	edit.NewReviewed = diff.Carry(edit.Current, edit.NewCurrent, edit.Reviewed)
	s.Widened = audience.Widening(h, edit)
	return s, nil
}

// Apply writes the file as one step that can be undone, and returns its new
// version. It fails with a *store.StaleError if the file has changed again.
func (s *Save) Apply() (Base, error) {
	saved := Base{Data: s.data, Version: store.VersionOf(s.data), Path: s.Disk.Path, Text: s.Text}
	verb := "edit "
	switch s.Disk.Version {
	case saved.Version:
		return saved, nil
	case store.Absent:
		verb = "create "
	}
	return saved, s.h.Save(verb+saved.Path, store.Change{Path: saved.Path, Expect: s.Disk.Version, Data: s.data})
}
