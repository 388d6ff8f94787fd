package audience

import (
	"os"
	"path"
	"slices"

	"clawa/home"
	"clawa/home/pulse/spec"
	"clawa/home/trust"
)

// ParsePulse reads a PULSE.md, and checks its read grants against the home.
func ParsePulse(h *home.Home, text string) spec.Pulse {
	return spec.ParseIn(text, func(name string) bool {
		// Grants match exactly, even where the disk ignores letter case.
		entries, _ := os.ReadDir(h.Store.Abs(path.Dir(name)))
		info, err := os.Stat(h.Store.Abs(name))
		return err == nil && (info.IsDir() || shareable(h, name)) &&
			slices.ContainsFunc(entries, func(e os.DirEntry) bool { return e.Name() == path.Base(name) })
	})
}

// Pulses returns the room of every pulse, with its reviewed grants.
func Pulses(h *home.Home) (rooms []trust.Room) {
	for _, clawa := range h.Crew {
		folders, _ := os.ReadDir(h.Store.Abs(clawa.Path("pulses"))) // Most have none.
		for _, folder := range folders {
			if text, _ := h.ReviewedText(clawa.Path("pulses/" + folder.Name() + "/PULSE.md")); text != "" {
				rooms = append(rooms, trust.Pulse(clawa.ID, folder.Name(), spec.Parse(text).Grants))
			}
		}
	}
	return rooms
}
