package main

import (
	"bytes"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"clawa/home/pi/pitest"
)

// A lodging is a home that was made by `clawa init`, with its own copy of the program beside it.
type lodging struct {
	*testing.T
	dir  string
	user *syscall.Credential
}

func lodge(t *testing.T) *lodging {
	dir, err := os.MkdirTemp("", "clawa-survival-") // Another user cannot reach t.TempDir.
	l := &lodging{T: t, dir: dir}
	l.must(err)
	t.Cleanup(func() { l.chmod(0o700); os.RemoveAll(dir) })
	binary, err := os.ReadFile(pitest.Clawa(t))
	l.must(err)
	l.must(os.WriteFile(filepath.Join(dir, "clawa"), binary, 0o755))
	l.says("files written", "init")
	return l
}

func (l *lodging) must(err error) {
	l.Helper()
	if err != nil {
		l.Fatal(err)
	}
}

func (l *lodging) file(path string) string { return filepath.Join(l.dir, "clawa-home", path) }

func (l *lodging) chmod(mode fs.FileMode) {
	l.must(filepath.WalkDir(l.dir, func(name string, _ fs.DirEntry, _ error) error { return os.Chmod(name, mode) }))
}

func (l *lodging) says(want string, args ...string) {
	l.Helper()
	cmd := exec.Command("./clawa", args...)
	cmd.Dir, cmd.Env, cmd.SysProcAttr = l.dir, []string{"HOME=" + l.dir}, &syscall.SysProcAttr{Credential: l.user}
	if out, err := cmd.CombinedOutput(); !strings.Contains(string(out), want) {
		l.Errorf("clawa %s: want %q, got %v\n%s", strings.Join(args, " "), want, err, out)
	}
}

func TestReviewInAReadOnlyHomeShowsAllAndDecidesNothing(t *testing.T) {
	l := lodge(t)
	l.must(os.WriteFile(l.file("memory/kept.md"), []byte("Seen before.\n"), 0o644))
	l.says("memory/kept.md", "review")
	l.must(os.WriteFile(l.file("memory/fresh.md"), []byte("Never seen.\n"), 0o644))
	l.must(os.Remove(l.file("TOOLS.md")))
	l.chmod(0o555)
	if os.Geteuid() == 0 { // Modes do not stop root.
		l.user = &syscall.Credential{Uid: 65534, Gid: 65534}
	}
	for _, want := range []string{"+Seen before.", "+Never seen.", "TOOLS.md (change, deleted"} {
		l.says(want, "review", "diff")
	}
	l.says("nothing was changed: the home is read-only", "review", "reject", "memory/fresh.md")
	l.says("Never seen.", "search", "never", "seen")
}

func TestDamageDeepInTheDatabaseIsNamedAndLeftAlone(t *testing.T) {
	l := lodge(t)
	name := l.file(".clawa/state.sqlite")
	data, err := os.ReadFile(name)
	l.must(err)
	const page = 4096
	clear(data[2*page : len(data)-page])
	l.must(os.WriteFile(name, data, 0o600))
	l.says("[state-invalid]", "check")
	l.says("restore it from a backup", "review")
	l.says("restore it from a backup", "undo")
	l.says("memory/index.md", "search", "front", "door")
	if after, _ := os.ReadFile(name); !bytes.Equal(data, after) {
		t.Error("the database was changed")
	}
}
