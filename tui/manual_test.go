package tui

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"clawa/home/hometest"
	"clawa/tui/action"
	"clawa/tui/screen"
)

var update = flag.Bool("update", false, "rewrite docs/keys.md")

const keysHead = `# Keys

<!-- Generated from the action table: go test ./tui -run Manual -update -->

The footer shows the keys that matter now, ` + "`?`" + ` shows the rest, and ` + "`ctrl+k`" + ` finds any action by
name. The mouse selects, scrolls, and presses tabs and the footer's keys.
`

func TestManualOfKeysIsCurrent(t *testing.T) {
	m := New(hometest.New(t, nil), Options{})
	var page strings.Builder
	page.WriteString(keysHead)
	section := func(title string, skip []action.Action, groups ...action.Group) {
		fmt.Fprintf(&page, "\n## %s\n", title)
		if skip != nil {
			page.WriteString("\nThe keys of Documents, and these.\n")
		}
		// The screen's own group has no heading, so it comes first.
		if i := slices.IndexFunc(groups, func(g action.Group) bool { return g.Name == title }); i > 0 {
			groups = slices.Concat(groups[i:i+1], groups[:i], groups[i+1:])
		}
		for _, g := range groups {
			rows := ""
			for _, a := range g.Actions {
				keys := "in the palette"
				if len(a.Keys) > 0 {
					keys = "`" + strings.Join(strings.Fields(keyList(a)), "` `") + "`"
				}
				if !slices.ContainsFunc(skip, func(b action.Action) bool { return a.Title == b.Title }) {
					rows += fmt.Sprintf("| %s | %s |\n", strings.ReplaceAll(keys, "|", `\|`), a.Title)
				}
			}
			if name := strings.TrimPrefix(g.Name, title+": "); name != title && rows != "" {
				fmt.Fprintf(&page, "\n### %s\n", strings.ToUpper(name[:1])+name[1:])
			}
			if rows != "" {
				page.WriteString("\n| Keys | Does |\n|---|---|\n" + rows)
			}
		}
	}
	section("Everywhere", nil, m.globals(), movement())
	for _, id := range m.ids {
		var shared []action.Action
		if id == screen.Memory {
			for _, g := range m.screens[screen.Documents].Actions() {
				shared = append(shared, g.Actions...)
			}
		}
		section(id.String(), shared, m.screens[id].Actions()...)
	}

	const file = "../docs/keys.md"
	if *update {
		if err := os.WriteFile(file, []byte(page.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if current, _ := os.ReadFile(file); string(current) != page.String() {
		t.Errorf("%s is stale; run go test ./tui -run Manual -update", file)
	}
}

// Clash returns a key that two actions answer to just now, or that hides a global one.
func (m *Model) Clash() string {
	groups := m.current().Actions()
	actions := action.Active(groups)
	if !action.Typing(groups) {
		actions = slices.Concat(actions, m.globals().Actions)
	}
	owners := map[string]string{}
	for _, a := range actions {
		for _, key := range a.Keys {
			if other, taken := owners[key]; taken && a.Off == "" && other != a.Title {
				return fmt.Sprintf("%s is both %q and %q", key, other, a.Title)
			} else if a.Off == "" {
				owners[key] = a.Title
			}
		}
	}
	return ""
}
