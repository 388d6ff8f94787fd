// Package gittest runs git for tests, away from the machine's own settings.
package gittest

import (
	"os"
	"os/exec"
	"testing"
)

// Init makes dir a repository with no commits. For the rest of the test, git
// reads no global or system configuration.
func Init(t testing.TB, dir string) {
	t.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	Run(t, dir, "init", "--quiet", "--initial-branch=main")
	Run(t, dir, "config", "user.name", "Test")
	Run(t, dir, "config", "user.email", "test@example.com")
}

// CommitAll commits everything in dir that is not ignored.
func CommitAll(t testing.TB, dir string) {
	t.Helper()
	Run(t, dir, "add", "--all")
	Run(t, dir, "commit", "--quiet", "--message=Start")
}

// Run returns what git printed, and ends the test if it fails.
func Run(t testing.TB, dir string, args ...string) string {
	t.Helper()
	cmd := exec.Command("git", args...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("git %v: %v\n%s", args, err, out)
	}
	return string(out)
}
