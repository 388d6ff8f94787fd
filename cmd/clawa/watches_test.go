package main

import (
	"os/exec"
	"testing"

	"clawa/home/hometest"
	"clawa/tui/tuitest"
)

func TestWithNoWatchesLeftItSaysSoAndReloadsOnRequest(t *testing.T) {
	// The limit is that of a new user namespace, so nothing else on the machine feels it.
	limited := []string{"--user", "--map-root-user", "sh", "-c", `echo 0 >/proc/sys/user/max_inotify_watches && exec "$@"`, "sh"}
	if out, err := exec.Command("unshare", append(limited, "true")...).CombinedOutput(); err != nil {
		t.Skipf("this needs Linux user namespaces: %v %s", err, out)
	}
	h := hometest.New(t, hometest.Files{"CLAW.md": "# Before\n"})
	clawa := clawaIn(t, h.Root)
	cmd := exec.Command("unshare", append(limited, clawa.Path)...)
	cmd.Dir, cmd.Env = clawa.Dir, clawa.Env
	term := tuitest.Spawn(t, cmd, 100, 30)
	term.Wait("outside changes will go unseen", "file watches", "ctrl+r")
	term.Keys("\x0bCLAW.md\r")
	term.Wait("Before")
	hometest.Write(t, h, "CLAW.md", "# After\n")
	term.Keys("\x12")
	term.Wait("After")
}
