package main

import (
	"context"
	"errors"
	"os"

	"github.com/charmbracelet/x/term"
	"github.com/spf13/cobra"

	"clawa/home/demo"
	"clawa/tui"
)

func init() { commands = append(commands, newTUI) }

func newTUI(a *app) *cobra.Command {
	var sample bool
	cmd := &cobra.Command{
		Use:   "tui",
		Short: "Open the home manager",
		Long:  "Open the home manager, or the walkthrough that sets up a home when there is none.",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return runTUI(cmd.Context(), a, sample) },
	}
	cmd.Flags().BoolVar(&sample, "demo", false, "look around a throwaway copy of a fictional home")
	return cmd
}

func runTUI(ctx context.Context, a *app, sample bool) error {
	if !term.IsTerminal(os.Stdout.Fd()) {
		return errors.New("the home manager needs a terminal; `clawa --help` lists the commands for scripts")
	}
	if sample {
		return runDemo(ctx, a, false)
	}
	h, err := a.open()
	if err != nil {
		return err
	}
	return tui.Run(ctx, h, tui.Options{}, a.stderr)
}

func runDemo(ctx context.Context, a *app, tour bool) error {
	dir, err := os.MkdirTemp("", "clawa-demo-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	h, err := demo.Create(dir)
	if err != nil {
		return err
	}
	defer h.Close()
	return tui.Run(ctx, h, tui.Options{Demo: true, Tour: tour}, a.stderr)
}
