package hometest

import (
	"os"
	"path/filepath"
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
	_ = os.Chmod(filepath.Join(dir, home.StateDir), 0o700) // A copy loses modes. There may be no such folder.
	return Open(b, dir)
}
