package review_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"clawa/home/desk"
	"clawa/home/hometest"
)

func page(n, lines int, verb string) string {
	var b strings.Builder
	for i := range lines {
		fmt.Fprintf(&b, "- On day %d of trip %d, Ada %s the coast road before breakfast.\n", i, n, verb)
		b.WriteString("\n")
	}
	return b.String()
}

// BenchmarkProposal times a proposal that rewrites 1,000 lines in 50 files, from
// being recorded to being drawn by a terminal that was already open. The vault
// of $CLAWA_BENCH_HOME, if set, is copied in beside those files.
func BenchmarkProposal(b *testing.B) {
	before, after := hometest.Files{}, hometest.Files{}
	for n := range 50 {
		path := fmt.Sprintf("memory/trips/%d.md", n)
		before[path], after[path] = page(n, 20, "drove"), page(n, 20, "cycled")
	}
	s := &sitting{t: b, h: hometest.New(b, before)}
	if dir := os.Getenv("CLAWA_BENCH_HOME"); dir != "" {
		s.ok(os.CopyFS(s.h.Store.Abs("memory"), os.DirFS(dir+"/memory")))
	}
	s.open(160, 45, allClear)
	for b.Loop() {
		b.StopTimer()
		s.propose("", after)
		b.StartTimer()
		s.Wait("Review 50", "cycled")
		b.StopTimer()
		s.ok(desk.Reject(s.h, s.queue()...))
		s.Wait(allClear)
		b.StartTimer()
	}
}

// BenchmarkKeys times keys in the diff of a 1 MB page, from key to frame.
func BenchmarkKeys(b *testing.B) {
	s := sit(b, hometest.Files{"memory/long.md": page(1, 15_000, "drove"), "memory/short.md": "Short.\n"})
	s.write("memory/long.md", page(1, 15_000, "cycled"))
	s.write("memory/short.md", "Shorter.\n")
	s.open(160, 45, "Review 2")
	s.Frames()
	for b.Loop() {
		s.Press("G", "g", "enter", "j", "pgdown", "s", "G", "v", "k", "s", "esc")
	}
	frames := s.Frames()
	slices.Sort(frames)
	b.ReportMetric(frames[len(frames)*95/100].Seconds()*1000, "ms/key-p95")
}
