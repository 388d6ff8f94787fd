package main

import (
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/spf13/cobra"

	"clawa/home"
	"clawa/home/bridge"
	"clawa/home/crew"
	"clawa/home/discord"
	"clawa/home/pi"
	"clawa/home/remember"
	"clawa/home/tools"
)

func newBridge(a *app) *cobra.Command {
	return &cobra.Command{
		Use:    "bridge [ORDERS]",
		Short:  "Answer the hooks of a Pi that clawa started",
		Hidden: true,
		Args:   cobra.MaximumNArgs(1),
		RunE: a.inHome(func(cmd *cobra.Command, h *home.Home, args []string) (err error) {
			// The end of stdin is the sign to stop, and records may outlast Pi and
			// its terminal. Ignoring these instead would pass that on to children.
			signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE, syscall.SIGINT, syscall.SIGHUP)
			orders := pi.ChatOrders()
			if len(args) > 0 {
				if orders, err = pi.ReadOrders(args[0]); err != nil {
					return err
				}
			}
			opts := bridge.Options{Home: h, Orders: orders, Commands: []bridge.Command{remember.Command(h)}, News: remember.News(h)}
			// The bridge offers only those that the room has.
			opts.Tools = slices.Concat(tools.New(h, orders.Room), crew.Tools(h, orders.Room), discord.OwnersTools(h, orders.Room))
			return bridge.Serve(cmd.Context(), a.stdin, a.stdout, opts)
		}),
	}
}
