package roomlog

import (
	"path"

	"clawa/home"
	"clawa/memory/store"
)

// Redact rewrites a session and ends it: a provider refuses a conversation whose
// signed reasoning has been altered. Hold the room's turn first.
func Redact(h *home.Home, past Past, rewrite func(session string) string) error {
	name, _ := h.Store.Rel(past.File)
	s := load(h, path.Dir(name))
	s.Access = ""
	if err := s.save(); err != nil {
		return err
	}
	file, err := h.Store.Read(name)
	if err != nil {
		return err
	}
	return h.Store.Write(store.Change{Path: name, Expect: file.Version, Data: []byte(rewrite(string(file.Data)))})
}
