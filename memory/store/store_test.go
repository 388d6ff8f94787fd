package store_test

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"

	"pgregory.net/rapid"

	"clawa/memory/seeded"
	"clawa/memory/store"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newStore(t *testing.T, files map[string]string) *store.Store {
	root, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	s := store.New(root)
	for path, text := range files {
		must(t, s.Write(store.Change{Path: path, Data: []byte(text)}))
	}
	return s
}

func replace(path, old, text string) store.Change {
	return store.Change{Path: path, Expect: store.VersionOf([]byte(old)), Data: []byte(text)}
}

func listed(s *store.Store) (paths []string) {
	entries, _ := s.Walk(".", func(string, bool) bool { return true })
	for _, e := range entries {
		paths = append(paths, e.Path)
	}
	return paths
}

func TestOneStaleFileStopsTheWholeWrite(t *testing.T) {
	s := newStore(t, map[string]string{"a.md": "a", "memory/b.md": "b"})
	err := s.Write(replace("a.md", "a", "new"), replace("memory/b.md", "older", "new"))
	if stale, ok := errors.AsType[*store.StaleError](err); !ok || stale.Path != "memory/b.md" {
		t.Fatalf("got %v", err)
	}
	if text, _ := s.Text("a.md"); text != "a" {
		t.Errorf("a.md became %q", text)
	}
	if got := listed(s); !slices.Equal(got, []string{"a.md", "memory/b.md"}) {
		t.Errorf("left behind: %v", got)
	}
	if err := s.Write(store.Change{Path: "a.md"}); err == nil || !strings.Contains(err.Error(), "already exists") {
		t.Errorf("creating over a file: %v", err)
	}
}

func TestAWriteKeepsTheModeAndTheLink(t *testing.T) {
	s := newStore(t, map[string]string{"real.md": "a"})
	must(t, os.Chmod(s.Abs("real.md"), 0o660))
	must(t, os.Symlink("real.md", s.Abs("link.md")))
	must(t, s.Write(replace("link.md", "a", "b")))
	link, _ := os.Lstat(s.Abs("link.md"))
	real, _ := os.Stat(s.Abs("real.md"))
	if text, _ := s.Text("real.md"); text != "b" || link.Mode()&fs.ModeSymlink == 0 || real.Mode().Perm() != 0o660 {
		t.Errorf("text %q, link %v, file %v", text, link.Mode(), real.Mode())
	}
}

func TestRivalWritersLoseNoUpdate(t *testing.T) {
	s := newStore(t, map[string]string{"memory/n.md": "0"})
	var writers sync.WaitGroup
	for range 4 {
		writers.Go(func() {
			for done := 0; done < 10; {
				old, _ := s.Text("memory/n.md")
				n, _ := strconv.Atoi(old)
				if s.Write(replace("memory/n.md", old, strconv.Itoa(n+1))) == nil {
					done++
				}
			}
		})
	}
	writers.Wait()
	if text, _ := s.Text("memory/n.md"); text != "40" {
		t.Errorf("counted to %s", text)
	}
}

func TestOddFilesAreRefusedByName(t *testing.T) {
	s := newStore(t, map[string]string{"folder.md/x": "", "huge.md": "", "latin.md": "ok\ncaf\xe9\n"})
	must(t, syscall.Mkfifo(s.Abs("pipe.md"), 0o600))
	must(t, os.Symlink("loop.md", s.Abs("loop.md")))
	must(t, os.Truncate(s.Abs("huge.md"), 1<<40))
	for path, cause := range map[string]string{"folder.md": "folder", "pipe.md": "pipe", "loop.md": "links", "huge.md": "limit", "latin.md": "line 2"} {
		var buf []byte
		_, err := s.Text(path)
		_, borrowed := s.Borrow(path, &buf)
		if err == nil || !strings.HasPrefix(err.Error(), path+": ") || !strings.Contains(err.Error(), cause) || borrowed.Error() != err.Error() {
			t.Errorf("%s: %v, and borrowed %v", path, err, borrowed)
		}
	}
}

func TestNothingLeadsOut(t *testing.T) {
	s := newStore(t, map[string]string{"memory/a.md": ""})
	must(t, os.Symlink(t.TempDir(), s.Abs("memory/out")))
	must(t, os.Symlink(".", s.Abs("memory/self")))
	for _, path := range []string{"../a.md", "/etc/a.md", "memory/../a.md", "memory/out/a.md", "memory/self/a.md", ""} {
		if s.Confine(path) == nil {
			t.Errorf("%q passed", path)
		}
	}
	must(t, s.Confine("memory/new/b.md"))
	if s.Write(store.Change{Path: "../a.md"}) == nil {
		t.Error("wrote outside")
	}
	if got := listed(s); !slices.Equal(got, []string{"memory/a.md", "memory/out", "memory/self"}) {
		t.Errorf("walked %v", got)
	}
}

func TestAWriteDoesNotBringADeletedHomeBack(t *testing.T) {
	s := newStore(t, nil)
	must(t, os.Remove(s.Root()))
	err := s.Write(store.Change{Path: "memory/a.md"})
	if _, statErr := os.Stat(s.Root()); err == nil || statErr == nil {
		t.Errorf("write: %v; stat: %v", err, statErr)
	}
}

func TestTextKeepsItsEncoding(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.RuneFrom([]rune("a \t\r\né語🦀"))).Draw(t, "text")
		mark := []byte(rapid.SampledFrom([]string{"", "\xef\xbb\xbf", "\xff\xfe", "\xfe\xff"}).Draw(t, "mark"))
		data := store.Encode(text, mark)
		if got, err := store.Decode(data); got != text || err != nil || text != "" && !bytes.HasPrefix(data, mark) {
			t.Fatalf("%q came back as %q, %v", data, got, err)
		}
	})
}
