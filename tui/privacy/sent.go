// Package privacy has the dialogs that any screen may open on a file or a line: who
// has been sent it, and forgetting it.
package privacy

import (
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"clawa/home/sent"
	"clawa/memory/plain"
	"clawa/tui/dialog"
	"clawa/tui/screen"
	"clawa/tui/theme"
	"clawa/tui/ui"
)

// Sent shows which providers have been sent a file, and when.
func Sent(env *screen.Env, path string) tea.Cmd {
	h := env.Home
	return dialog.Later(env, "Reading the record", func() ([]sent.Sighting, error) { return sent.Seen(h, path) }, func(sightings []sent.Sighting) tea.Cmd {
		body := sightingsText(env.Theme, sightings) + "\n" + env.Theme.Muted.Render(sent.Caveat(h))
		return env.Ask(&dialog.Reader{Title: "Who has seen " + plain.Line(path), Body: body})
	})
}

// sightingsText lists sightings under the model and room that they went to.
func sightingsText(t *theme.Theme, sightings []sent.Sighting) string {
	if len(sightings) == 0 {
		return ui.Good(t, "") + " No recorded request held this file.\n"
	}
	var headings []string
	rows := map[string]string{}
	for _, s := range sightings {
		heading := ui.Dots(t, t.Bold.Render(plain.Line(s.Provider)), plain.Line(s.Model), t.Muted.Render(plain.Line(s.Room)))
		if rows[heading] == "" {
			headings = append(headings, heading)
		}
		edition := t.Muted.Render(s.Edition())
		if s.Current {
			edition = t.Accent.Render(s.Edition())
		}
		rows[heading] += "  " + ui.Fit(edition, 14) + ui.Right(plain.Count(s.Calls, "call"), 11) + "   " + s.Period(time.Now()) + "\n"
	}
	for i, heading := range headings {
		headings[i] += "\n" + rows[heading]
	}
	return strings.Join(headings, "\n")
}

// SentFiles lists every file that has been sent, each one key from its Sent dialog.
func SentFiles(env *screen.Env) tea.Cmd {
	h := env.Home
	return dialog.Later(env, "Reading the record", func() ([]sent.Sighting, error) { return sent.Seen(h, ".") }, func(sightings []sent.Sighting) tea.Cmd {
		const title = "What providers were sent"
		if len(sightings) == 0 {
			return env.Ask(&dialog.Reader{Title: title, Body: "Nothing yet.\n\n" + env.Theme.Muted.Render(sent.Caveat(h))})
		}
		var items []dialog.Item
		for _, f := range sent.ByFile(sightings) {
			items = append(items, dialog.Item{
				Label: f.Path, Detail: f.Providers + " · " + plain.When(f.Last, time.Now()),
				Run: func() tea.Cmd { return Sent(env, f.Path) },
			})
		}
		return env.Ask(dialog.NewPicker(title, items))
	})
}
