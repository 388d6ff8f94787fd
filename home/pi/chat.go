package pi

import (
	"context"
	"os"
	"os/exec"
	"slices"
	"strings"

	"clawa/home"
	"clawa/home/trust"
)

// Chat prepares Pi for the owner's terminal; the caller connects and starts it.
// It resumes the latest conversation, which is the one that the preview shows,
// unless fresh is set, piArgs choose a session, or another Pi has it open.
func Chat(h *home.Home, fresh bool, piArgs []string) (*exec.Cmd, error) {
	cmd, err := command(context.Background(), h, Turn{Room: trust.Terminal()}, "", false)
	if err != nil {
		return nil, err
	}
	if !h.Clawa.IsMain() {
		cmd.Args = append(cmd.Args, "--session-dir", ownSessions(h.Dir()))
	}
	if !fresh && !slices.ContainsFunc(piArgs, choosesSession) {
		latest, err := Latest(h.Dir())
		switch {
		case err != nil:
			return nil, err
		case latest == "":
			cmd.Args = append(cmd.Args, "--session-id", firstSessionID(h.Dir()))
		case !InUse(latest):
			if err := settle(latest, latest, h.Dir()); err != nil {
				return nil, err
			}
			cmd.Args = append(cmd.Args, "--session", latest)
		}
	}
	cmd.Args = append(cmd.Args, piArgs...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	cmd.Env = cmd.Environ() // without the values that ours replace
	return cmd, nil
}

func choosesSession(arg string) bool {
	flag, _, _ := strings.Cut(arg, "=")
	return slices.Contains([]string{"-c", "--continue", "-r", "--resume", "--session", "--session-id", "--session-dir", "--fork", "--no-session"}, flag)
}
