package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"

	"clawa/home/hometest"
	"clawa/tui/tuitest"
)

func medianMS(times []time.Duration) float64 {
	return slices.Sorted(slices.Values(times))[len(times)/2].Seconds() * 1000
}

// again returns a command like one that may have been run.
func again(cmd *exec.Cmd, args ...string) *exec.Cmd {
	next := exec.Command(cmd.Path, args...)
	next.Dir, next.Env = cmd.Dir, cmd.Env
	return next
}

func peakMB(cmd *exec.Cmd) float64 {
	peak := float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1e6
	if runtime.GOOS == "linux" {
		return peak * 1024
	}
	return peak
}

// BenchmarkCommands times each command that needs no Pi, as a process, with one change waiting.
func BenchmarkCommands(b *testing.B) {
	h := hometest.Copy(b)
	clawa := clawaIn(b, h.Root)
	run := func(b *testing.B, line string) {
		cmd := again(clawa, strings.Fields(line)...)
		if out, _ := cmd.CombinedOutput(); !cmd.ProcessState.Success() && line != "check" { // It exits 1 on findings.
			b.Fatalf("%s: %s", line, out)
		}
	}
	hometest.Write(b, h, "memory/bench.md", "# Bench\n")
	run(b, "review")
	hometest.Write(b, h, "memory/bench.md", "# Bench\n\nPrefers trains for any journey under six hours.\n")
	time.Sleep(3 * time.Second) // Files this fresh are read again, since their times prove nothing yet.
	run(b, "review")
	for _, lines := range []string{
		"--version", "preview", "check", "search gateway token", "review", "review accept memory/bench.md; undo",
		"mv memory/bench.md memory/moved.md; undo", "trust list", "sent", "report", "crew list", "pulse list",
	} {
		b.Run(lines, func(b *testing.B) {
			for b.Loop() {
				for line := range strings.SplitSeq(lines, "; ") {
					run(b, line)
				}
			}
		})
	}
}

// BenchmarkFirstFrame times the start up to the last word of the first frame, and up to
// the frame that has the documents' budgets, in turn with --version.
func BenchmarkFirstFrame(b *testing.B) {
	clawa := clawaIn(b, hometest.Copy(b).Root)
	clawa.Env = append(clawa.Env, "TERM=xterm-256color", "COLORTERM=truecolor")
	until := func(word string, args ...string) time.Duration {
		cmd, start := again(clawa, args...), time.Now()
		terminal, err := pty.StartWithSize(cmd, &pty.Winsize{Cols: 160, Rows: 45})
		if err != nil {
			b.Fatal(err)
		}
		defer terminal.Close()
		var seen bytes.Buffer
		for buf := make([]byte, 1<<16); !bytes.Contains(seen.Bytes(), []byte(word)); {
			if _, err := io.TeeReader(terminal, &seen).Read(buf); err != nil {
				b.Fatalf("%v after %q", err, &seen)
			}
		}
		took := time.Since(start)
		_, _ = cmd.Process.Kill(), cmd.Wait()
		return took
	}
	var version, frame, filled []time.Duration
	for b.Loop() {
		version, frame = append(version, until("version", "--version")), append(frame, until("help", "tui"))
		filled = append(filled, until("24,000", "tui"))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(medianMS(version), "version-ms")
	b.ReportMetric(medianMS(frame), "frame-ms")
	b.ReportMetric(medianMS(filled), "filled-ms")
	b.ReportMetric(medianMS(frame)/medianMS(version), "x-version")
}

// BenchmarkSitting opens the home manager, and reports how long the vault takes
// to be checked, an outside edit to be shown, and what sitting idle costs.
func BenchmarkSitting(b *testing.B) {
	h := hometest.Copy(b)
	hometest.Write(b, h, "memory/index.md", "# Index\n\nEdit 0.\n")
	cmd := clawaIn(b, h.Root)
	if err := again(cmd, "review", "accept", "memory/index.md").Run(); err != nil {
		b.Fatal(err)
	}
	start := time.Now()
	term := tuitest.Spawn(b, cmd, 160, 45)
	term.Wait("Nothing waits")
	term.Gone("checking the vault")
	checked := time.Since(start)
	term.Keys("3")
	term.Wait("Edit 0.")
	var edits []time.Duration
	for n := 1; b.Loop(); n++ {
		time.Sleep(200 * time.Millisecond)
		start = time.Now()
		hometest.Write(b, h, "memory/index.md", fmt.Sprintf("# Index\n\nEdit %d.\n", n))
		term.Wait(fmt.Sprintf("Edit %d.", n))
		edits = append(edits, time.Since(start))
	}
	reportIdle(b, cmd)
	term.Keys("q")
	term.Ended()
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(checked.Seconds()*1000, "checked-ms")
	b.ReportMetric(medianMS(edits), "edit-ms")
	b.ReportMetric(peakMB(cmd), "peak-MB")
}

func BenchmarkIdleServe(b *testing.B) {
	cmd := clawaIn(b, hometest.Copy(b).Root, "serve")
	tuitest.Spawn(b, cmd, 80, 24)
	reportIdle(b, cmd)
	b.ReportMetric(0, "ns/op")
}

// reportIdle reports a settled process's time on a CPU, where Linux tells it.
func reportIdle(b *testing.B, cmd *exec.Cmd) {
	const settle, span = 3 * time.Second, 3 * time.Second
	used := func() (total time.Duration) {
		threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", cmd.Process.Pid))
		for _, file := range threads {
			var running time.Duration
			stat, _ := os.ReadFile(file)
			_, _ = fmt.Sscan(string(stat), &running) // A thread that has just ended counts as none.
			total += running
		}
		return total
	}
	time.Sleep(settle)
	if before := used(); before > 0 {
		time.Sleep(span)
		b.ReportMetric(100*float64(used()-before)/float64(span), "idle-cpu-%")
	}
}
