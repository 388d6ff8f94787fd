package main

import (
	"log/slog"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"clawa/home"
	"clawa/home/serve"
)

func newServe(a *app) *cobra.Command {
	return a.reports(&cobra.Command{
		Use:   "serve",
		Short: "Keep pulses and Discord running",
		Long: `Run the home's pulses on schedule and answer its Discord rooms, until SIGTERM or ctrl+c.
Changes to pulses, rooms and bot.env take effect while it runs. The log goes to standard
error, as JSON lines with --json, and never holds a message's text.`,
		Args: cobra.NoArgs,
		RunE: a.inHome(func(cmd *cobra.Command, h *home.Home, _ []string) error {
			var handler slog.Handler = slog.NewTextHandler(a.stderr, nil)
			if a.json {
				handler = slog.NewJSONHandler(a.stderr, nil)
			}
			ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
			defer stop()
			return serve.Run(ctx, h, slog.New(handler))
		}),
	})
}
