package browse_test

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"clawa/home"
	"clawa/home/hometest"
	"clawa/memory/plain"
	"clawa/tui"
	"clawa/tui/tuitest"
)

const paragraph = "\n## Part %d\n\nSome **prose** with a [link](../index.md), some `code` and enough further words to wrap once or twice on a screen.\n\n- an item\n- another\n"

// largeHome is a copy of $CLAWA_BENCH_HOME, or else a home of 13,000 made-up pages.
func largeHome(b *testing.B) *home.Home {
	if os.Getenv("CLAWA_BENCH_HOME") != "" {
		return hometest.Copy(b)
	}
	files := hometest.Files{"memory/index.md": "# Memory\n"}
	for i := range 13_000 {
		files[fmt.Sprintf("memory/d%d/p%d.md", i%100, i)] = fmt.Sprintf("# Page %d\n", i) + numbered(paragraph, 25)
	}
	return hometest.New(b, files)
}

// settled opens Memory, and returns once the work of starting up is over.
func settled(b *testing.B, h *home.Home) *tuitest.Terminal {
	term := tuitest.Start(b, h, 160, 45)
	rest(term)
	term.Press("3")
	term.Wait("Pages  Notes")
	term.Frames()
	return term
}

func rest(term *tuitest.Terminal) {
	term.Press("1")
	term.Wait("Nothing waits")
	term.Gone("checking the vault")
}

func reportKeys(b *testing.B, term *tuitest.Terminal) {
	frames := term.Frames()
	slices.Sort(frames)
	b.ReportMetric(frames[len(frames)*95/100].Seconds()*1000, "ms/key-p95")
}

// BenchmarkListEveryPage runs from the program's start to the tree with its count.
func BenchmarkListEveryPage(b *testing.B) {
	h := largeHome(b)
	files, _ := h.Files()
	count := 0
	for _, f := range files {
		if home.InVault(f.Path) {
			count++
		}
	}
	// Resting takes far longer than listing, so the runs are few and timed by hand.
	const runs = 3
	var took time.Duration
	for range runs {
		began := time.Now()
		m := tui.New(h, tui.Options{})
		term := tuitest.Run(b, m, 160, 45)
		term.Press("3")
		term.Wait(plain.Count(count, "page") + " ─╯")
		took += time.Since(began)
		rest(term) // Or the index would be read during the next run.
		term.Press("q")
		term.Ended()
		m.Close(io.Discard)
	}
	b.ReportMetric(float64(took/runs), "ns/op")
}

func BenchmarkBrowsingKeys(b *testing.B) {
	term := settled(b, largeHome(b))
	for b.Loop() {
		for key := range strings.FieldsSeq("j l l j j tab pgdown f G s pgup s tab j") {
			term.Press(key)
			time.Sleep(15 * time.Millisecond) // Time for each page to load.
		}
	}
	reportKeys(b, term)
}

// BenchmarkOutsideEdit runs from another program's write to the screen that shows it.
func BenchmarkOutsideEdit(b *testing.B) {
	const page = "memory/clawa-benchmark.md"
	h := largeHome(b)
	term := settled(b, h)
	hometest.Write(b, h, page, "Version 0.\n")
	term.Wait("Review 1")
	term.Press("ctrl+k")
	term.Type(page)
	term.Press("enter")
	term.Wait("Version 0.")
	var took time.Duration
	for i := 1; b.Loop(); i++ {
		time.Sleep(300 * time.Millisecond) // Each edit finds the program at rest.
		text, began := fmt.Sprintf("Version %d.", i), time.Now()
		hometest.Write(b, h, page, text)
		term.Wait(text)
		took += time.Since(began)
	}
	b.ReportMetric(float64(took)/float64(b.N), "ns/op")
}

// BenchmarkOpenLargePage runs from a key to the rendered first screen of 300 KB.
func BenchmarkOpenLargePage(b *testing.B) {
	term := settled(b, hometest.New(b, hometest.Files{"memory/a.md": "Small\n", "memory/b.md": numbered(paragraph, 300_000/len(paragraph))}))
	for b.Loop() {
		term.Press("j")
		term.Wait("• another")
		b.StopTimer()
		term.Press("k")
		term.Wait("Small")
		b.StartTimer()
	}
}

func BenchmarkTypingInOneMegabyte(b *testing.B) {
	for _, file := range []string{"memory/big.md", "HUMAN.md"} {
		b.Run(strings.ReplaceAll(file, "/", "-"), func(b *testing.B) {
			term := settled(b, hometest.New(b, hometest.Files{file: numbered(paragraph, 1<<20/len(paragraph))}))
			term.Press("ctrl+k")
			term.Type(file)
			term.Press("enter")
			term.Wait("esc back", "Part 1")
			term.Press("e")
			term.Wait(" editing ")
			term.Frames()
			for b.Loop() {
				term.Type("some words ")
				term.Press("backspace", "enter", "down")
			}
			reportKeys(b, term)
		})
	}
}
