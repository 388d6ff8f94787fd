// Package hometest makes real, temporary homes for tests.
package hometest

import (
	"os"
	"path/filepath"
	"testing"

	"clawa/home"
)

// Files maps home-relative paths to their content.
type Files = map[string]string

// New opens a temporary home that holds files, and a crew file unless they include one.
func New(t testing.TB, files Files) *home.Home {
	t.Helper()
	dir := t.TempDir()
	write(t, filepath.Join(dir, home.CrewPath), `{"bootstrapped": true, "clawas": {"workers": []}}`+"\n")
	for path, text := range files {
		write(t, filepath.Join(dir, path), text)
	}
	return Open(t, dir)
}

// Open opens the home at dir until the test ends.
func Open(t testing.TB, dir string) *home.Home {
	t.Helper()
	h, err := home.Open(home.Options{Dir: dir})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { h.Close() })
	return h
}

// Write changes a file behind clawa's back, as the agent or another editor would.
func Write(t testing.TB, h *home.Home, path, text string) {
	t.Helper()
	write(t, h.Store.Abs(path), text)
}

// Read returns the bytes of a file that must exist.
func Read(t testing.TB, h *home.Home, path string) string {
	t.Helper()
	data, err := os.ReadFile(h.Store.Abs(path))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func write(t testing.TB, name, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}
