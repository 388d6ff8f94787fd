package tuitest

import (
	"io"
	"os/exec"
	"syscall"
	"testing"

	"charm.land/cvt"
	"github.com/creack/pty"
)

// Process is a program on a real pseudo-terminal. Of Terminal's methods, only
// those that read the screen apply.
type Process struct {
	*Terminal
	keyboard io.Writer
}

// Spawn runs cmd until it ends or the test does.
func Spawn(t testing.TB, cmd *exec.Cmd, width, height int) *Process {
	t.Helper()
	outer, inner, err := pty.Open()
	if err == nil {
		err = pty.Setsize(outer, &pty.Winsize{Cols: uint16(width), Rows: uint16(height)})
	}
	if err != nil {
		t.Fatal(err)
	}
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{}
	}
	cmd.SysProcAttr.Setsid, cmd.SysProcAttr.Setctty = true, true
	cmd.Stdin, cmd.Stdout, cmd.Stderr = inner, inner, inner
	cmd.Env = append(cmd.Environ(), "TERM=xterm-256color", "COLORTERM=truecolor")
	term := &Terminal{t: t, emulator: cvt.NewEmulator(width, height), ended: make(chan struct{})}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	go io.Copy(outer, term.emulator)      //nolint:errcheck // It ends when either is closed.
	go io.Copy(screenWriter{term}, outer) //nolint:errcheck // Likewise.
	go func() {
		defer close(term.ended)
		_ = cmd.Wait() // The test reads cmd.ProcessState.
	}()
	t.Cleanup(func() {
		_ = cmd.Process.Kill() // It has usually ended.
		<-term.ended
		inner.Close()
		outer.Close()
		term.emulator.InputPipe().(io.Closer).Close()
	})
	return &Process{Terminal: term, keyboard: outer}
}

// Keys types bytes as a terminal would send them: "\r" is enter.
func (p *Process) Keys(typed string) {
	p.t.Helper()
	if _, err := io.WriteString(p.keyboard, typed); err != nil {
		p.t.Fatal(err)
	}
}
