package screen

import (
	"os/exec"

	tea "charm.land/bubbletea/v2"
)

// Result is finished background work. The root calls it on the update goroutine.
type Result func() tea.Cmd

// Go runs work in the background, and then hands its result to then on the update goroutine.
func Go[T any](work func() (T, error), then func(T, error) tea.Cmd) tea.Cmd {
	return func() tea.Msg {
		value, err := work()
		return Result(func() tea.Cmd { return then(value, err) })
	}
}

// Exec lends the terminal to a program until it ends, and then tells then how it did.
func Exec(cmd *exec.Cmd, then func(error) tea.Cmd) tea.Cmd {
	return tea.ExecProcess(cmd, func(err error) tea.Msg { return Result(func() tea.Cmd { return then(err) }) })
}

// Job is background work of which only the newest request matters, such as
// loading what the cursor is on. The zero Job is ready.
type Job struct {
	running bool
	next    tea.Cmd
}

// Busy reports whether a result is still to come.
func (j *Job) Busy() bool { return j.running }

// Latest is Go for a Job. While one request runs, only the newest of those that
// follow is kept, and a result that has been overtaken is dropped.
func Latest[T any](j *Job, work func() (T, error), then func(T, error) tea.Cmd) tea.Cmd {
	cmd := Go(work, func(value T, err error) tea.Cmd {
		if next := j.next; next != nil {
			j.next = nil
			return next
		}
		j.running = false
		return then(value, err)
	})
	if j.running {
		j.next = cmd
		return nil
	}
	j.running = true
	return cmd
}
