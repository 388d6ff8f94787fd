package memory

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
)

// benchTexts is the vault of $CLAWA_BENCH_HOME, or else 13,000 made-up pages of 4 KB.
func benchTexts(b *testing.B) (texts map[string]string, size int64) {
	texts = map[string]string{}
	if dir := os.Getenv("CLAWA_BENCH_HOME"); dir != "" {
		if err := fs.WalkDir(os.DirFS(dir), "memory", func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !IsPage(path) {
				return err
			}
			data, err := fs.ReadFile(os.DirFS(dir), path)
			texts[path] = string(data)
			return err
		}); err != nil {
			b.Fatal(err)
		}
	} else {
		random := rand.New(rand.NewPCG(1, 2))
		words := rand.NewZipf(random, 1.1, 1, 50_000)
		for i := range 13_000 {
			var text strings.Builder
			for line := range 60 {
				for range 10 {
					fmt.Fprintf(&text, "w%04x ", words.Uint64())
				}
				if text.WriteString("\n"); line%10 == 0 {
					fmt.Fprintf(&text, "\n## Part %d\nThe gateway is in [[p%d]].\n", line, random.IntN(13_000))
				}
			}
			texts[fmt.Sprintf("memory/d%d/p%d.md", i%100, i)] = text.String()
		}
	}
	for _, text := range texts {
		size += int64(len(text))
	}
	return texts, size
}

func BenchmarkKeystroke(b *testing.B) {
	texts, _ := benchTexts(b)
	ix := NewIndex("memory", texts)
	ix.Prepare()
	for _, query := range []string{"g", "gatew", "tailscale", "gateway token rotat", `"the gateway is"`, "zzyzx"} {
		b.Run(query, func(b *testing.B) {
			for b.Loop() {
				if _, err := ix.Search(b.Context(), query, SearchOptions{Limit: 30}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
	b.Run("put and backlinks", func(b *testing.B) {
		page := ix.Pages()[len(texts)/2]
		ix.Backlinks(page.Path)
		for i := 0; b.Loop(); i++ {
			ix.Put(page.Path, fmt.Sprint(page.Text, i))
			ix.Backlinks(page.Path)
		}
	})
}

// BenchmarkFirstUse times each job on an index that has parsed nothing yet.
func BenchmarkFirstUse(b *testing.B) {
	texts, size := benchTexts(b)
	for _, job := range []struct {
		name string
		run  func(*Index)
	}{
		{"rare word", func(ix *Index) { _, _ = ix.Search(b.Context(), "tailscale", SearchOptions{}) }},
		{"common word", func(ix *Index) { _, _ = ix.Search(b.Context(), "gateway", SearchOptions{}) }},
		{"prepare", (*Index).Prepare},
		{"links", func(ix *Index) { ix.Broken(); ix.Unreachable() }},
		{"repeats", func(ix *Index) { ix.Repeats(ix.Pages()[:5]...) }},
	} {
		b.Run(job.name, func(b *testing.B) {
			b.SetBytes(size)
			for b.Loop() {
				job.run(NewIndex("memory", texts))
			}
		})
	}
}
