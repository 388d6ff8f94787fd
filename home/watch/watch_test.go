package watch_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"clawa/home"
	"clawa/home/hometest"
	"clawa/home/watch"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// follow returns a function that waits for a batch of which seen approves.
func follow(t *testing.T, h *home.Home, sessions ...string) func(seen func(watch.Batch) bool) {
	w, err := watch.Start(h, sessions...)
	must(t, err)
	giveUp := time.AfterFunc(time.Minute, func() { w.Close() })
	t.Cleanup(func() { giveUp.Stop(); w.Close() })
	return func(seen func(watch.Batch) bool) {
		t.Helper()
		for b, open := w.Next(); !seen(b); b, open = w.Next() {
			if !open {
				t.Fatal("the change was never reported")
			}
		}
	}
}

func naming(path string) func(watch.Batch) bool {
	return func(b watch.Batch) bool { return slices.Contains(b.Paths, path) }
}

func TestSaveByRenameAndNewFolders(t *testing.T) {
	h := hometest.New(t, hometest.Files{"CLAW.md": "", "memory/index.md": ""})
	await := follow(t, h)
	for range 2 {
		hometest.Write(t, h, "CLAW.md~", "new")
		must(t, os.Rename(h.Store.Abs("CLAW.md~"), h.Store.Abs("CLAW.md")))
		await(naming("CLAW.md"))
	}
	must(t, os.MkdirAll(h.Store.Abs("memory/a/b"), 0o755))
	await(naming("memory/a"))
	must(t, os.Rename(h.Store.Abs("memory/a"), h.Store.Abs("memory/moved")))
	await(naming("memory/moved"))
	hometest.Write(t, h, "memory/moved/b/page.md", "")
	await(naming("memory/moved/b/page.md"))
}

func TestStateSessionsAndLinksOut(t *testing.T) {
	h, outside := hometest.New(t, nil), t.TempDir()
	real, sessions := filepath.Join(outside, "me.md"), filepath.Join(t.TempDir(), "not", "yet")
	must(t, os.WriteFile(real, nil, 0o600))
	must(t, os.Symlink(real, h.Store.Abs("HUMAN.md")))
	await := follow(t, h, sessions)

	must(t, os.WriteFile(real, []byte("x"), 0o600))
	await(naming("HUMAN.md"))
	_, err := h.State()
	must(t, err)
	await(func(b watch.Batch) bool { return b.State })
	must(t, os.MkdirAll(sessions, 0o700))
	await(func(b watch.Batch) bool { return b.Sessions })
}

func TestABurstOfFilesIsAllReported(t *testing.T) {
	h := hometest.New(t, hometest.Files{"memory/index.md": ""})
	await, unseen := follow(t, h), map[string]bool{}
	for i := range 5000 {
		path := fmt.Sprintf("memory/%d/%d.md", i%50, i)
		unseen[path] = true
		hometest.Write(t, h, path, "")
	}
	await(func(b watch.Batch) bool {
		for path := range unseen {
			if b.All || naming(path)(b) || naming(filepath.Dir(path))(b) {
				delete(unseen, path)
			}
		}
		return len(unseen) == 0
	})
}

func TestAMovedHomeIsAProblem(t *testing.T) {
	h := hometest.New(t, nil)
	await := follow(t, h)
	must(t, os.Rename(h.Root, filepath.Join(t.TempDir(), "elsewhere")))
	await(func(b watch.Batch) bool {
		return b.Problem != nil && strings.Contains(b.Problem.Error(), "moved or deleted")
	})
}
