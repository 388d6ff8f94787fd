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
	written := map[string]bool{}
	section := func(title string, groups ...action.Group) {
		fmt.Fprintf(&page, "\n## %s\n", title)
		for _, g := range groups {
			table := "\n| Keys | Does |\n|---|---|\n"
			for _, a := range g.Actions {
				keys := "in the palette"
				if len(a.Keys) > 0 {
					keys = "`" + strings.Join(strings.Fields(keyList(a)), "` `") + "`"
				}
				table += fmt.Sprintf("| %s | %s |\n", strings.ReplaceAll(keys, "|", `\|`), a.Title)
			}
			if written[table] {
				continue // Documents and Memory share most of theirs.
			}
			written[table] = true
			if name := strings.TrimPrefix(g.Name, title+": "); name != title {
				fmt.Fprintf(&page, "\n### %s\n", strings.ToUpper(name[:1])+name[1:])
			}
			page.WriteString(table)
		}
	}
	section("Everywhere", m.globals(), movement())
	for _, id := range m.ids {
		section(id.String(), m.screens[id].Actions()...)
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
			if other, taken := owners[key]; taken && a.Off == "" {
				return fmt.Sprintf("%s is both %q and %q", key, other, a.Title)
			} else if a.Off == "" {
				owners[key] = a.Title
			}
		}
	}
	return ""
}
