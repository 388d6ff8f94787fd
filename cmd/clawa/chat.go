package main

import (
	"fmt"
	"os"
	"syscall"

	"github.com/spf13/cobra"

	"clawa/home"
	"clawa/home/pi"
)

func newChat(a *app) *cobra.Command {
	var fresh bool
	cmd := &cobra.Command{
		Use:   "chat [-- PI-ARGS]",
		Short: "Talk to your agent, in Pi",
		Long: `Start Pi in this home, with clawa deciding what each turn is sent.

It resumes the latest conversation, which is the one that "clawa preview" shows.
Everything after -- goes to Pi, which reads paths from the Clawa's folder.`,
		Example: `  clawa chat
  clawa chat --new --as researcher
  clawa chat -- --model sonnet
  clawa chat -- -p "What is on today?"`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 && cmd.ArgsLenAtDash() != 0 {
				return fmt.Errorf("put Pi's arguments after --, as in: clawa chat -- %q", args[0])
			}
			return nil
		},
		RunE: a.inHome(func(_ *cobra.Command, h *home.Home, args []string) error {
			chat, err := pi.Chat(h, fresh, args)
			if err != nil {
				return err
			}
			if err := os.Chdir(chat.Dir); err != nil {
				return err
			}
			// Pi takes this process's place, and with it the terminal, signals and exit code.
			return fmt.Errorf("cannot start %s: %w", chat.Path, syscall.Exec(chat.Path, chat.Args, chat.Env))
		}),
	}
	cmd.Flags().BoolVar(&fresh, "new", false, "start a new conversation")
	return cmd
}
