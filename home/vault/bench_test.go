package vault

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"clawa/home"
	"clawa/home/hometest"
	"clawa/memory"
)

// benchHome is $CLAWA_BENCH_HOME, or else a home of 13,000 made-up pages of 4 KB.
func benchHome(b *testing.B) *home.Home {
	if dir := os.Getenv("CLAWA_BENCH_HOME"); dir != "" {
		return hometest.Open(b, dir)
	}
	random := rand.New(rand.NewPCG(1, 2))
	words := rand.NewZipf(random, 1.1, 1, 50_000)
	files := hometest.Files{}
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
		files[fmt.Sprintf("memory/d%d/p%d.md", i%100, i)] = text.String()
	}
	return hometest.New(b, files)
}

// A phrase of common words that never stand together is the worst case: every page is read.
var benchQueries = []string{
	"tailscale", "the", "e", "微信", "gateway token rotat",
	`"the gateway is"`, `"the the the"`, "tag:trip",
}

// besideRipgrep times a job for each query and, where ripgrep is installed, in turn
// with `rg -i` for the same words in the same folder. It reports the medians.
func besideRipgrep(b *testing.B, h *home.Home, job func(query string) error) {
	rg, _ := exec.LookPath("rg")
	median := func(times []time.Duration) float64 {
		return slices.Sorted(slices.Values(times))[len(times)/2].Seconds() * 1000
	}
	for _, query := range benchQueries {
		b.Run(query, func(b *testing.B) {
			var ours, theirs []time.Duration
			for b.Loop() {
				start := time.Now()
				if err := job(query); err != nil {
					b.Fatal(err)
				}
				if ours = append(ours, time.Since(start)); rg == "" {
					continue
				}
				cmd, start := exec.Command(rg, "-i", "-F", strings.Trim(query, `"`), h.Store.Abs(h.Vault)), time.Now()
				// With no Stdout it writes to the null device, its fastest case. 1 is "nothing found".
				if err := cmd.Run(); err != nil && cmd.ProcessState.ExitCode() != 1 {
					b.Fatal(err)
				}
				theirs = append(theirs, time.Since(start))
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(median(ours), "ms")
			if rg != "" {
				b.ReportMetric(median(theirs), "rg-ms")
				b.ReportMetric(median(ours)/median(theirs), "×rg")
			}
		})
	}
}

// BenchmarkKeystroke is what the search box does for a key, masking included. The aim is 0.2 ×rg.
func BenchmarkKeystroke(b *testing.B) {
	h := benchHome(b)
	ix, _ := Load(h)
	ix.Prepare()
	scanner := h.Scanner()
	opts := memory.SearchOptions{Limit: 30, Mask: func(page *memory.Page) string { return scanner.Screen(page.Text) }}
	besideRipgrep(b, h, func(query string) error {
		_, err := ix.Search(b.Context(), query, opts)
		return err
	})
}

// BenchmarkCommand runs `clawa search` as a process. The aim is 2 ×rg.
func BenchmarkCommand(b *testing.B) {
	h, program := benchHome(b), filepath.Join(b.TempDir(), "clawa")
	if out, err := exec.Command("go", "build", "-o", program, "clawa/cmd/clawa").CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, out)
	}
	besideRipgrep(b, h, func(query string) error { return exec.Command(program, "search", "--home", h.Root, query).Run() })
}

// BenchmarkMemory uses every part of an index, and reports what the process then
// holds beside what it may: 60 MB and three times the vault.
func BenchmarkMemory(b *testing.B) {
	h := benchHome(b)
	defer debug.SetGCPercent(debug.SetGCPercent(GCPercent))
	for b.Loop() {
		ix, _ := Load(h)
		ix.Prepare()
		ix.Broken()
		ix.Tags()
		size := 0
		for _, page := range ix.Pages() {
			size += len(page.Text)
		}
		for _, query := range benchQueries {
			if _, err := ix.Search(b.Context(), query, memory.SearchOptions{}); err != nil {
				b.Fatal(err)
			}
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		b.ReportMetric(float64(stats.HeapAlloc)/1e6, "live-MB")
		b.ReportMetric(float64(stats.NextGC)/1e6, "peak-MB") // the heap grows to this before it is collected
		b.ReportMetric(60+3*float64(size)/1e6, "allowed-MB")
		runtime.KeepAlive(ix)
	}
}

func BenchmarkVault(b *testing.B) {
	h := benchHome(b)
	b.Run("list", func(b *testing.B) {
		for b.Loop() {
			Pages(h)
		}
	})
	b.Run("load", func(b *testing.B) {
		for b.Loop() {
			Load(h)
		}
	})
	b.Run("load and prepare", func(b *testing.B) {
		for b.Loop() {
			ix, _ := Load(h)
			ix.Prepare()
		}
	})
	b.Run("load and check links", func(b *testing.B) {
		for b.Loop() {
			ix, _ := Load(h)
			ix.Broken()
			ix.Unreachable()
		}
	})
	b.Run("search once", func(b *testing.B) {
		for b.Loop() {
			if _, _, err := Search(b.Context(), h, "tailscale", memory.SearchOptions{}); err != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run("refresh one and find backlinks", func(b *testing.B) {
		ix, _ := Load(h)
		paths := ix.Paths()
		last := paths[len(paths)-1:]
		ix.Backlinks(last[0])
		for b.Loop() {
			ix.Put(last[0], "")
			Refresh(h, ix, last)
			ix.Backlinks(last[0])
		}
	})
}
