package serve

import (
	"context"
	"path"
	"slices"

	"clawa/home"
	"clawa/home/discord"
	"clawa/home/pulse"
	"clawa/home/watch"
)

// follow nudges the server after each change that can matter to it, until the
// watcher closes. If changes can no longer be seen, it stops the server with the
// reason: running on would mean running with old settings.
func follow(h *home.Home, w *watch.Watcher, nudge func(), stop context.CancelCauseFunc) {
	for batch, open := w.Next(); open; batch, open = w.Next() {
		if batch.Problem != nil {
			stop(batch.Problem)
		}
		h = h.Reload()
		// Accepting a pulse or a room writes only to the database.
		if batch.All || batch.State || slices.ContainsFunc(batch.Paths, func(file string) bool { return matters(h, file) }) {
			nudge()
		}
	}
}

func matters(h *home.Home, file string) bool {
	settings := []string{home.ConfigPath, home.CrewPath, home.PiSettingsPath, pulse.StatePath, discord.EnvPath}
	for _, c := range h.Crew {
		pulses := c.Path("pulses")
		if path.Dir(file) == pulses || path.Dir(path.Dir(file)) == pulses {
			return true
		}
		settings = append(settings, pulses)
	}
	return slices.ContainsFunc(settings, func(setting string) bool { return home.Within(setting, file) })
}
