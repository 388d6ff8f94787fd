package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/charmbracelet/x/term"
	"github.com/spf13/cobra"

	"clawa/home"
	"clawa/home/demo"
	"clawa/tui"
)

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
	if errors.Is(err, home.ErrNoHome) {
		return runWalkthrough(ctx, a)
	}
	if err != nil {
		return err
	}
	return tui.Run(ctx, h, tui.Options{}, a.stderr)
}

func runWalkthrough(ctx context.Context, a *app) error {
	dir, err := home.Locate(a.homeDir)
	if err != nil {
		return err
	}
	chosen, err := tui.Welcome(ctx, dir)
	switch {
	case err != nil:
		return err
	case chosen.Demo:
		if err := runDemo(ctx, a, true); err != nil {
			return err
		}
		fmt.Fprintln(a.stderr, "Run `clawa` again to make a home of your own.")
		return nil
	case chosen.Home == "":
		return nil
	}
	a.homeDir = chosen.Home
	defer printHomePlace(a.stderr, chosen.Home)
	h, err := a.open()
	if err != nil || !chosen.Tour {
		return err
	}
	return tui.Run(ctx, h, tui.Options{Tour: true}, a.stderr)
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
