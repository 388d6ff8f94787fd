// Command clawa manages the home of a personal AI agent.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"clawa/home"
	"clawa/memory/plain"
	"clawa/memory/state"
)

// Exit codes are a contract with scripts and gateways.
const (
	exitFailed  = 1
	exitUsage   = 2
	exitRefused = 3
)

// usageError is a command line that makes no sense.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// exitStatus ends the program with a code and no message, because the command has said it all.
type exitStatus int

func (e exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(e)) }

func main() { os.Exit(run()) }

func run() int {
	a := newApp()
	defer a.close()
	root := newRoot(a)
	// Cobra's own errors, which come before this hook, are all about usage.
	started := false
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		err := errors.Join(cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups())
		started = err == nil
		return err
	}
	cmd, err := root.ExecuteContextC(context.Background())
	if err == nil {
		return 0
	}
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	fmt.Fprintln(a.stderr, "clawa:", plain.Text(state.Explain(err).Error()))
	if _, ok := errors.AsType[usageError](err); ok || !started {
		fmt.Fprintf(a.stderr, "see `%s --help`\n", cmd.CommandPath())
		return exitUsage
	}
	if errors.Is(err, home.ErrRefused) {
		return exitRefused
	}
	return exitFailed
}
