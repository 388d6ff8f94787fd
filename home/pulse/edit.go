package pulse

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"clawa/home"
	"clawa/home/crew"
	"clawa/home/pulse/spec"
	"clawa/memory/store"
)

// Create writes a new pulse for the acting Clawa, with no grants, and returns its path.
func Create(h *home.Home, title, schedule, body string) (string, error) {
	if strings.TrimSpace(title) == "" {
		return "", errors.New("a pulse needs a title")
	}
	if _, err := spec.ParseSchedule(schedule); err != nil {
		return "", fmt.Errorf("%w; write %s", err, spec.Grammar)
	}
	text := "---\n---\n\n" + strings.TrimSpace(body) + "\n"
	text = spec.Set(spec.Set(spec.Set(text, "title", title), "schedule", schedule), "enabled", "true")
	path := func(id string) string { return h.Clawa.Path("pulses/" + id + "/PULSE.md") }
	id := crew.NewID(title, "pulse", func(id string) bool { _, err := os.Lstat(h.Store.Abs(path(id))); return err == nil })
	return path(id), h.Save("create pulse "+id, store.Change{Path: path(id), Data: []byte(text)})
}

// SetEnabled turns a pulse on or off. Its other lines go on waiting for review if they were.
func SetEnabled(h *home.Home, p Pulse, on bool) error {
	file, err := h.Store.Read(p.Path)
	if err != nil {
		return err
	}
	text, err := store.Decode(file.Data)
	if err != nil {
		return fmt.Errorf("%s: %w", p.Path, err)
	}
	data := store.Encode(spec.Set(text, "enabled", strconv.FormatBool(on)), file.Data)
	return h.Save("switch pulse "+p.ID, store.Change{Path: p.Path, Expect: file.Version, Data: data})
}

// Delete removes a pulse's PULSE.md, as a step that can be undone.
func Delete(h *home.Home, p Pulse) error {
	file, err := h.Store.Read(p.Path)
	if err != nil {
		return err
	}
	return h.Save("delete pulse "+p.ID, store.Change{Path: p.Path, Expect: file.Version, Remove: true})
}
