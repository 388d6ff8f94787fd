package pi

import (
	"cmp"
	"path/filepath"

	"clawa/home"
)

// ChosenModel is the acting Clawa's own model, else the default in its Pi
// settings, else Pi's global default. It is zero if the owner has chosen none.
func ChosenModel(h *home.Home) Model {
	if h.Clawa.Model != "" {
		return Model{ID: h.Clawa.Model}
	}
	chosen := func(key string) string {
		return cmp.Or(setting(filepath.Join(h.Dir(), ".pi"), key), setting(home.PiAgentDir(), key))
	}
	return Model{Provider: chosen("defaultProvider"), ID: chosen("defaultModel")}
}
