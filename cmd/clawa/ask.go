package main

import (
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"clawa/home"
	"clawa/home/room"
	"clawa/memory/store"
)

func newAsk(a *app) *cobra.Command {
	var key, sender string
	cmd := &cobra.Command{
		Use:   "ask --room KEY --sender ID",
		Short: "Run one turn for a gateway: message on stdin, reply on stdout",
		Long: `ask runs one turn in a room, at the tier that the trust list gives that room and
sender. The message is only ever text. Each room keeps its own conversation, and its
turns run in the order in which they arrive.

It exits 3, before Pi starts, for a room at T5 and for a message over the room's size
or rate limit.`,
		Example: `  echo "When is book club?" | clawa ask --room whatsapp:group:1203@g.us --sender +15550100`,
		Args:    cobra.NoArgs,
		RunE: a.inHome(func(cmd *cobra.Command, h *home.Home, _ []string) error {
			// Otherwise a T1 turn could carry private words into a room's session.
			if err := home.OwnerOnly("speak for a gateway"); err != nil {
				return err
			}
			admitted, err := room.Admit(h, key, sender)
			if err != nil {
				return err
			}
			// Twice the limit is enough to tell, in any encoding.
			data, err := io.ReadAll(io.LimitReader(a.stdin, 2*int64(admitted.Tier.Limits().MessageBytes)+8))
			if err != nil {
				return fmt.Errorf("cannot read the message: %w", err)
			}
			message, _ := store.Decode(data) // A bad byte in a chat message is no reason to drop it.
			ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
			defer stop()
			reply, err := room.Ask(ctx, h, room.Turn{Key: key, Sender: sender, Message: message})
			if err != nil {
				return err
			}
			return a.report(reply, func(w io.Writer) { fmt.Fprintln(w, reply.Text) })
		}),
	}
	cmd.Flags().StringVar(&key, "room", "", "the room's `key`, such as whatsapp:group:<id>")
	cmd.Flags().StringVar(&sender, "sender", "", "the `id` of who is speaking, as the platform vouches for it")
	_ = cmd.MarkFlagRequired("room")
	_ = cmd.MarkFlagRequired("sender")
	return a.reports(cmd)
}
