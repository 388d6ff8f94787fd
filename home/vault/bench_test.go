package vault

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"clawa/home"
	"clawa/home/hometest"
	"clawa/memory"
)

// benchHome is $CLAWA_BENCH_HOME, or else a home of 13,000 made-up pages.
func benchHome(b *testing.B) *home.Home {
	if dir := os.Getenv("CLAWA_BENCH_HOME"); dir != "" {
		return hometest.Open(b, dir)
	}
	files := hometest.Files{}
	for i := range 13_000 {
		files[fmt.Sprintf("memory/d%d/p%d.md", i%500, i)] = strings.Repeat(fmt.Sprintf("Line of page %d, with some words.\n", i), 120)
	}
	return hometest.New(b, files)
}

func BenchmarkVault(b *testing.B) {
	h := benchHome(b)
	b.Run("load", func(b *testing.B) {
		for b.Loop() {
			Load(h)
		}
	})
	b.Run("search once", func(b *testing.B) {
		for b.Loop() {
			if _, _, err := Search(b.Context(), h, "tailscale", memory.SearchOptions{}); err != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run("refresh one", func(b *testing.B) {
		ix, _ := Load(h)
		paths := ix.Paths()
		for b.Loop() {
			Refresh(h, ix, paths[len(paths)-1:])
		}
	})
}
