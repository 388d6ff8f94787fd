package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"clawa/home/hometest"
)

// BenchmarkCheckAgainstGitleaks times the whole command, and `gitleaks dir` on the
// same folder if it is on PATH.
func BenchmarkCheckAgainstGitleaks(b *testing.B) {
	dir := os.Getenv("CLAWA_BENCH_HOME")
	if dir == "" {
		files := hometest.Files{"HUMAN.md": "Likes trains and long walks.\n"}
		for i := range 1000 {
			files[fmt.Sprintf("memory/%d.md", i)] = strings.Repeat(fmt.Sprintf("The api key of [[%d]] gives access to tasks.\n", i+1), 80)
		}
		dir = hometest.New(b, files).Root
	}
	scan := func(program string, args ...string) {
		out, err := exec.CommandContext(b.Context(), program, args...).CombinedOutput()
		// Both exit 1 when they find something.
		if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || exit.ExitCode() != 1) {
			b.Fatalf("%s: %v\n%s", program, err, out)
		}
	}
	for b.Loop() {
		scan("clawa", "check", "--home", dir)
	}
	if gitleaks, err := exec.LookPath("gitleaks"); err == nil {
		start := time.Now()
		scan(gitleaks, "dir", dir)
		theirs := time.Since(start)
		b.ReportMetric(theirs.Seconds(), "gitleaks-s")
		b.ReportMetric(theirs.Seconds()*float64(b.N)/b.Elapsed().Seconds(), "times-faster")
	}
}
