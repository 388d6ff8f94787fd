package ui_test

import (
	"slices"
	"testing"

	"clawa/tui/ui"
)

func TestWrapKeepsPathsAndFlagsWhole(t *testing.T) {
	got := ui.Wrap("run in ~/clawa-home with --dry-run", 15)
	if want := []string{"run in", "~/clawa-home", "with --dry-run"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestShortPathDropsWholeFolders(t *testing.T) {
	for width, want := range map[int]string{30: "memory/travel/lisbon.md", 20: "…/travel/lisbon.md", 12: "…/lisbon.md", 6: "…on.md", 0: ""} {
		if got := ui.ShortPath("memory/travel/lisbon.md", width); got != want {
			t.Errorf("in %d cells: got %q, want %q", width, got, want)
		}
	}
}
