package crew

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"clawa/home"
	"clawa/memory/seeded"
)

func TestTheCrewMapOnlyGainsLines(t *testing.T) {
	line := rapid.SampledFrom([]string{"# Crew", "## Specialists", "## specialists  ", "Specialists", "---", "### Old", "## Habits", "- **A**: b", "text", "", "```"})
	seeded.Check(t, func(t *rapid.T) {
		end := rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "end")
		before := strings.Join(rapid.SliceOf(line).Draw(t, "lines"), end)
		after := mapWorker(before, home.Clawa{ID: "scout", Name: "Scout"}, "Finds")
		if strings.Count(after, "- **Scout** (`scout`): Finds") != 1 || strings.Contains(before, "\r") && strings.Count(after, "\n") != strings.Count(after, "\r\n") {
			t.Fatalf("got %q", after)
		}
		rest := after
		for old := range strings.Lines(before) {
			var found bool
			if _, rest, found = strings.Cut(rest, old); !found {
				t.Fatalf("%q is lost from %q", old, after)
			}
		}
	})
}

func TestNewID(t *testing.T) {
	for title, want := range map[string]string{"Zoë  Scout!": "zoe-scout", "../..": "x", "探偵": "x", "Taken": "taken-2"} {
		if got := NewID(title, "x", func(id string) bool { return id == "taken" }); got != want {
			t.Errorf("%q: got %q, want %q", title, got, want)
		}
	}
}
