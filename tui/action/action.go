// Package action is the one table behind the keys, the footer, the help, the
// palette and the manual's page of keys.
package action

import (
	"slices"

	tea "charm.land/bubbletea/v2"
)

// Action is one thing that the user can do.
type Action struct {
	Keys  []string // As tea.KeyPressMsg prints them; the first is shown. None: only in the palette.
	Hint  string   // A word or two for the footer. Blank keeps it out of the footer.
	Title string   // What it does, for the help, the palette and the manual: "Edit this file".

	// Off says why it cannot be done just now. It then leaves the footer, and
	// its key answers with this reason.
	Off string

	// Run does it. Without one, the key goes to the screen's Update: that is how
	// keys which a widget handles get into the help.
	Run func() tea.Cmd
}

// Group is the actions of one mode of a screen.
type Group struct {
	Name    string
	Actions []Action // The most useful first: the footer drops from the end.
	Idle    bool     // Its mode is not on, so it appears only in the manual.
	Typing  bool     // Text is being typed, so only the help and the palette keep their keys.
}

// Keys is shorthand for the Keys field.
func Keys(keys ...string) []string { return keys }

// Unless returns reason if ok is false, for the Off field.
func Unless(ok bool, reason string) string {
	if ok {
		return ""
	}
	return reason
}

// HintIf returns hint if it is worth its room in the footer just now, for the Hint field.
func HintIf(useful bool, hint string) string { return Unless(!useful, hint) }

// Do makes a Run of something that needs no command.
func Do(act func()) func() tea.Cmd {
	return func() tea.Cmd { act(); return nil }
}

// Reveal is the action that shows masked secrets, or masks them again.
func Reveal(revealed bool, off string, run func() tea.Cmd) Action {
	hint := "reveal"
	if revealed {
		hint = "mask"
	}
	return Action{Keys: Keys("R"), Hint: hint, Title: "Reveal or mask the secrets", Off: off, Run: run}
}

// Active returns the actions of the groups that are not idle, in order.
func Active(groups []Group) []Action {
	var actions []Action
	for _, g := range groups {
		if !g.Idle {
			actions = append(actions, g.Actions...)
		}
	}
	return actions
}

// Typing reports whether an active group takes text.
func Typing(groups []Group) bool {
	return slices.ContainsFunc(groups, func(g Group) bool { return g.Typing && !g.Idle })
}

// Find returns the action for key, preferring one that is not off.
func Find(actions []Action, key string) (found Action, ok bool) {
	for _, a := range actions {
		if slices.Contains(a.Keys, key) && (!ok || found.Off != "" && a.Off == "") {
			found, ok = a, true
		}
	}
	return found, ok
}

// Label returns a key as the screen shows it.
func Label(key string) string {
	switch key {
	case "up":
		return "↑"
	case "down":
		return "↓"
	case "left":
		return "←"
	case "right":
		return "→"
	}
	return key
}
