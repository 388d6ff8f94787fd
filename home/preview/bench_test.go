package preview

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"clawa/home"
	"clawa/home/hometest"
)

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// timed runs a program, and returns when it started and its peak memory in MB.
func (h *house) timed(dir, program string, args ...string) (start time.Time, peak float64) {
	cmd := exec.Command(program, args...)
	cmd.Dir, start = dir, time.Now()
	h.must(cmd.Run())
	if peak = float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1e6; runtime.GOOS == "linux" {
		peak *= 1024
	}
	return start, peak
}

func milliseconds(from, to time.Time) float64 { return to.Sub(from).Seconds() * 1000 }

// BenchmarkPreview times the command against bare Pi's start to first request,
// in $CLAWA_BENCH_HOME or else in a made-up home of 1,300 pages.
func BenchmarkPreview(b *testing.B) {
	h, dir := newHouse(b), os.Getenv("CLAWA_BENCH_HOME")
	if dir == "" {
		files := hometest.Files{}
		for _, name := range home.DocumentNames() {
			files[name] = strings.Repeat("An ordinary line about "+name+".\n", 300)
		}
		for i := range 1300 {
			files[fmt.Sprintf("memory/%d/%d.md", i/20, i)] = "A page.\n"
		}
		dir = hometest.New(b, files).Root
	}
	var bare, ours []float64
	for b.Loop() {
		start, _ := h.timed(dir, "pi", "-p", "--no-session", "hello")
		bare = append(bare, milliseconds(start, h.Last().Time))
		start, _ = h.timed(dir, h.Clawa, "preview")
		ours = append(ours, milliseconds(start, time.Now()))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(bare), "pi-ms")
	b.ReportMetric(median(ours), "clawa-ms")
	b.ReportMetric(median(bare)/median(ours), "x-faster")
}

// BenchmarkSession times `preview --json` on sessions of long messages and of
// short ones, none of them compacted.
func BenchmarkSession(b *testing.B) {
	h := newHouse(b)
	for _, lines := range []int{100, 10, 1} {
		for _, megabytes := range []int{10, 100} {
			b.Run(fmt.Sprintf("%dMB-of-%d-line-messages", megabytes, lines), func(b *testing.B) {
				file := writeSession(b, megabytes*1e6, strings.Repeat(`The night train leaves at ten, they say.\n`, lines))
				var times, peaks []float64
				for b.Loop() {
					start, peak := h.timed(h.home.Root, h.Clawa, "preview", "--json", "--session", file)
					times, peaks = append(times, milliseconds(start, time.Now())), append(peaks, peak)
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(median(times), "ms")
				b.ReportMetric(median(peaks), "peak-MB")
			})
		}
	}
}

func writeSession(b *testing.B, size int, text string) string {
	file, err := os.Create(filepath.Join(b.TempDir(), "session.jsonl"))
	if err != nil {
		b.Fatal(err)
	}
	defer file.Close()
	out := bufio.NewWriter(file)
	fmt.Fprintln(out, `{"type":"session","version":3,"id":"a","timestamp":"2030-01-01T00:00:00Z","cwd":"/"}`)
	for i, parent := 0, "null"; size > 0; i++ {
		n, _ := fmt.Fprintf(out, `{"type":"message","id":"%08x","parentId":%s,"timestamp":"2030-01-01T00:00:00Z","message":{"role":%s,"content":[{"type":"text","text":"%s"}]}}`+"\n",
			i, parent, []string{`"user"`, `"assistant","provider":"mock","model":"mock"`}[i%2], text)
		size, parent = size-n, fmt.Sprintf(`"%08x"`, i)
	}
	if err := out.Flush(); err != nil {
		b.Fatal(err)
	}
	return file.Name()
}
