package home

import (
	"fmt"

	"clawa/home/jsonc"
	"clawa/home/trust"
	"clawa/memory/store"
)

// SetRoom adds a room to the trust list, or changes it, as the owner.
func (h *Home) SetRoom(entry trust.Entry) error {
	if err := OwnerOnly("change trust"); err != nil {
		return err
	}
	if err := entry.Check(); err != nil {
		return fmt.Errorf("%w: %q: %w", ErrRefused, entry.Key, err)
	}
	return h.editConfig(fmt.Sprintf("set %s to %v", entry.Key, entry.Tier), func(text string) (string, error) {
		return setRoom(text, entry)
	})
}

// RemoveRoom takes a room off the trust list, as the owner.
func (h *Home) RemoveRoom(key string) error {
	if err := OwnerOnly("change trust"); err != nil {
		return err
	}
	s := h.Settings()
	if _, listed, _ := s.Trust.Find(key); !listed && !s.unreadable {
		return fmt.Errorf("%q is not in the trust list: see clawa trust list", key)
	}
	return h.editConfig("remove the room "+key, func(text string) (string, error) { return removeRoom(text, key) })
}

// editConfig makes the same edit in the file and in its reviewed version. To
// carry lines from one to the other would also approve a neighbouring entry
// that only gained a comma.
func (h *Home) editConfig(label string, edit func(text string) (string, error)) error {
	ledger, err := h.Ledger()
	if err != nil {
		return err
	}
	file, err := h.Store.Read(ConfigPath)
	if err != nil {
		return err
	}
	text, err := store.Decode(file.Data)
	if err != nil {
		return fmt.Errorf("%s: %w", ConfigPath, err)
	}
	if s := ParseSettings(text); s.unreadable {
		return fmt.Errorf("%s: %s: correct it first", ConfigPath, s.Findings[len(s.Findings)-1].Message)
	}
	if text, err = edit(text); err != nil {
		return fmt.Errorf("%s: %w", ConfigPath, err)
	}
	change := store.Change{Path: ConfigPath, Expect: file.Version, Data: store.Encode(text, file.Data), Mode: 0o600}
	return ledger.EditAs(label, change, func(reviewed store.File) ([]byte, error) {
		text, err := store.Decode(reviewed.Data)
		if err != nil || ParseSettings(text).unreadable {
			text = "" // It approved nothing.
		}
		text, err = edit(text)
		return store.Encode(text, file.Data), err
	})
}

func setRoom(text string, entry trust.Entry) (string, error) {
	old, listed, err := ParseSettings(text).Trust.Find(entry.Key)
	if !listed || err != nil {
		if text, err = removeRoom(text, entry.Key); err != nil {
			return "", err
		}
		return jsonc.Set(text, struct {
			Tier  trust.Tier `json:"tier"`
			Owner string     `json:"owner,omitempty"`
			Name  string     `json:"name,omitempty"`
		}{entry.Tier, entry.Owner, entry.Name}, trustKey, entry.Key)
	}
	// Field by field, so that comments inside the entry stay.
	for _, field := range [][2]string{{"tier", entry.Tier.String()}, {"owner", entry.Owner}, {"name", entry.Name}} {
		name := spelling(text, trustKey, old.Key, field[0])
		if field[1] == "" {
			text, err = jsonc.Remove(text, trustKey, old.Key, name)
		} else {
			text, err = jsonc.Set(text, field[1], trustKey, old.Key, name)
		}
		if err != nil {
			return "", err
		}
	}
	return text, nil
}

func removeRoom(text, key string) (_ string, err error) {
	for _, e := range ParseSettings(text).Trust {
		if trust.Canonical(e.Key) != trust.Canonical(key) {
			continue
		}
		if text, err = jsonc.Remove(text, trustKey, e.Key); err != nil {
			return "", err
		}
	}
	return text, nil
}

// spelling returns the last key of a path as the text spells it.
func spelling(text string, path ...string) string {
	last := path[len(path)-1]
	for i, key := range path {
		var members object
		_ = jsonc.Decode(text, &members) // Where there is no object, there is no other spelling.
		text = ""
		for _, m := range members {
			if m.key == key || i != 1 && m.is(key) {
				if text = string(m.value); i == len(path)-1 {
					last = m.key
				}
			}
		}
	}
	return last
}
