package main

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"clawa/home/hometest"
	"clawa/home/pi/pitest"
	"clawa/tui/tuitest"
)

func clawaIn(t testing.TB, dir string, args ...string) *exec.Cmd {
	cmd := exec.Command(pitest.Clawa(t), args...)
	cmd.Dir, cmd.Env = dir, []string{"HOME=" + t.TempDir(), "PATH=" + os.Getenv("PATH")}
	return cmd
}

func TestANewcomerGetsAFirstReply(t *testing.T) {
	pi := pitest.New(t)
	pi.Script(pitest.Reply{Text: "Glad to meet you, Noor."})
	cmd := exec.Command(pi.Clawa)
	cmd.Dir, cmd.Env = t.TempDir(), pi.Env
	term := tuitest.Spawn(t, cmd, 100, 30)
	term.Wait("Create a home")
	term.Keys("\r\rMoss\r\rNoor\r\r\r\t\r\t\r")
	term.Wait("Stored locally does not mean never sent")
	term.Keys("\r")
	term.Wait("is ready", "Say hello to Moss")
	term.Keys("\r")
	term.Wait(pitest.Model)
	term.Keys("Hello")
	term.Until("a reply", func() bool {
		term.Keys("\r") // Pi draws its editor a moment before it takes a message.
		return len(pi.Requests()) > 0
	})
	term.Wait("Glad to meet you, Noor.")
	for _, want := range []string{"My name: Moss", "call them: Noor", "Ask first before: not known yet", "Getting acquainted"} {
		if !strings.Contains(pi.Last().Body, want) {
			t.Errorf("the first request lacks %q", want)
		}
	}
	term.Keys("\x04")
	term.Wait("Take the tour")
	term.Keys("\r")
	term.Wait("Tour 1 of 7", "Sent on every turn")
	if entries, _ := os.ReadDir(cmd.Dir); len(entries) > 0 {
		t.Errorf("the current folder got %v", entries)
	}
}

func TestASignalRestoresTheTerminalAndKeepsUnsavedText(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGHUP, syscall.SIGTERM, syscall.SIGINT} {
		h := hometest.New(t, hometest.Files{"CLAW.md": "First line\n"})
		cmd := clawaIn(t, h.Root)
		term := tuitest.Spawn(t, cmd, 100, 30)
		term.Wait("Sent on every turn")
		term.Keys("\x0bCLAW.md\r")
		term.Wait("First line")
		term.Keys("e")
		term.Wait("ctrl+s")
		term.Keys("Unsaved words")
		term.Wait("Unsaved words")
		if err := cmd.Process.Signal(signal); err != nil {
			t.Fatal(err)
		}
		term.Ended()
		term.Wait("Your unsaved text for CLAW.md is in")
		term.Gone("ctrl+s")
		term.Keys("echoed") // Only a terminal that is no longer raw shows this.
		term.Wait("echoed")
		kept, _ := filepath.Glob(h.Store.Abs(".clawa/drafts/*/CLAW.md"))
		if len(kept) != 1 || hometest.Read(t, h, "CLAW.md") != "First line\n" {
			t.Fatalf("%v kept %v", signal, kept)
		}
		if text, _ := os.ReadFile(kept[0]); !strings.Contains(string(text), "Unsaved words") {
			t.Errorf("%v kept %q", signal, text)
		}
	}
}

// With only the binary, as a user who may not write.
func TestAReadOnlyHomeOpensAndLosesNoText(t *testing.T) {
	dir, err := os.MkdirTemp("", "clawa-read-only-")
	if err != nil {
		t.Fatal(err)
	}
	chmod := func(mode fs.FileMode) {
		if err := os.Chmod(dir, mode); err != nil {
			t.Fatal(err)
		}
	}
	t.Cleanup(func() { chmod(0o700); os.RemoveAll(dir) })
	binary, _ := os.ReadFile(pitest.Clawa(t))
	for name, data := range map[string][]byte{"CLAW.md": []byte("First line\n"), "clawa": binary} {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o555); err != nil {
			t.Fatal(err)
		}
	}
	temp := filepath.Join(dir, ".tmp")
	if err := errors.Join(os.Mkdir(temp, 0o700), os.Chmod(temp, 0o777)); err != nil {
		t.Fatal(err)
	}
	chmod(0o555)
	cmd := exec.Command("./clawa")
	cmd.Dir, cmd.Env = dir, []string{"HOME=" + dir, "TMPDIR=" + temp}
	if os.Geteuid() == 0 { // Modes do not stop root.
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
	}
	term := tuitest.Spawn(t, cmd, 100, 30)
	term.Wait("All is well")
	term.Keys("\x0bCLAW.md\r")
	term.Wait("First line")
	term.Keys("e")
	term.Wait("ctrl+s")
	term.Keys("Unsaved words\x13")
	term.Wait("not saved", "permission", "Unsaved words")
	if err := cmd.Process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	term.Ended()
	term.Wait("Your unsaved text for CLAW.md is in")
	kept, _ := filepath.Glob(filepath.Join(temp, "*", "CLAW.md"))
	if len(kept) != 1 {
		t.Fatalf("kept %v", kept)
	}
	if text, _ := os.ReadFile(kept[0]); !strings.Contains(string(text), "Unsaved words") {
		t.Errorf("kept %q", text)
	}
}
