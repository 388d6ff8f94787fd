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
	folder := SessionDirs(h.Dir())[0]
	if !h.Clawa.IsMain() {
		folder = ownSessions(h.Dir())
		cmd.Args = append(cmd.Args, "--session-dir", folder)
	}
	if !fresh && !slices.ContainsFunc(piArgs, choosesSession) {
		session, err := Latest(h.Dir())
		if err == nil && session == "" {
			session, err = beginSession(folder, h.Dir())
		}
		if err != nil {
			return nil, err
		}
		if !InUse(session) {
			if err := settle(session, session, h.Dir()); err != nil {
				return nil, err
			}
			cmd.Args = append(cmd.Args, "--session", session)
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
