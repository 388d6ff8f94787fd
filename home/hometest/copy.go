package hometest

import (
	"os"
	"testing"

	"clawa/home"
)

// Copy opens a temporary copy of the home that $CLAWA_BENCH_HOME names, and
// skips the benchmark if there is none.
func Copy(b *testing.B) *home.Home {
	b.Helper()
	from, dir := os.Getenv("CLAWA_BENCH_HOME"), b.TempDir()
	if from == "" {
		b.Skip("set CLAWA_BENCH_HOME to a home, or run .ci/bench")
	}
	if err := os.CopyFS(dir, os.DirFS(from)); err != nil {
		b.Fatal(err)
	}
	return Open(b, dir)
}
