package main

import (
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"clawa/home"
	"clawa/home/bridge"
	"clawa/home/bridge/tool"
	"clawa/home/pi"
	"clawa/home/remember"
	"clawa/home/tools"
	"clawa/home/trust"
)

// toolboxes make the tools that clawa gives the model. The bridge offers those
// that the room has.
var toolboxes = []func(*home.Home, trust.Room) []tool.Tool{tools.New}

func init() { commands = append(commands, newBridge) }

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
			for _, toolbox := range toolboxes {
				opts.Tools = append(opts.Tools, toolbox(h, orders.Room)...)
			}
			return bridge.Serve(cmd.Context(), a.stdin, a.stdout, opts)
		}),
	}
}
