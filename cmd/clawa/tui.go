package main

import (
	"github.com/spf13/cobra"

	"clawa/home"
	"clawa/tui"
)

func init() { commands = append(commands, newTUI) }

func newTUI(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "tui",
		Short: "Open the home manager",
		Args:  cobra.NoArgs,
		RunE: a.inHome(func(cmd *cobra.Command, h *home.Home, _ []string) error {
			return tui.Run(cmd.Context(), h, tui.Options{}, a.stderr)
		}),
	}
}
