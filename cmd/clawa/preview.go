package main

import (
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/charmbracelet/x/term"
	"github.com/spf13/cobra"

	"clawa/home"
	"clawa/home/preview"
	"clawa/home/prompt"
	"clawa/home/trust"
	"clawa/memory/plain"
)

type previewOptions struct {
	preview.Target
	wire, reveal bool
	message      string
}

func newPreview(a *app) *cobra.Command {
	var opts previewOptions
	cmd := &cobra.Command{
		Use:   "preview",
		Short: "Show what the next call to the provider will hold",
		Long: `preview lists every part of the next call: what is sent, what is cut or dropped, what
is read only on demand, and what is kept out. It needs no Pi, and --json adds each text.

With --wire it runs Pi dry and prints the exact body of the request. Either way nothing
is sent, and nothing in the home is written.`,
		Example: `  clawa preview
  clawa preview --room whatsapp:group:1203@g.us --sender +15550100
  clawa preview --wire --message "What is on today?"`,
		Args: opts.check,
		RunE: a.inHome(func(cmd *cobra.Command, h *home.Home, _ []string) error {
			if opts.wire {
				return runWire(cmd, a, h, opts)
			}
			return runPreview(a, h, opts)
		}),
	}
	flags := cmd.Flags()
	flags.StringVar(&opts.Key, "room", "", "view as the room or pulse with this `key`")
	flags.StringVar(&opts.Sender, "sender", "", "the `id` of who speaks there (default: the room's owner, or anyone)")
	flags.StringVar(&opts.Session, "session", "", "continue the conversation in this `file` (default: the room's latest)")
	flags.BoolVar(&opts.wire, "wire", false, "print the exact request, from a dry run of Pi")
	flags.StringVar(&opts.message, "message", "", "the `text` that starts the turn, for --wire")
	flags.BoolVar(&opts.reveal, "reveal", false, "show the secrets that would be sent")
	return a.reports(cmd)
}

func (o *previewOptions) check(cmd *cobra.Command, args []string) error {
	for _, name := range []string{"room", "sender", "session"} {
		if flag := cmd.Flag(name); flag.Changed && flag.Value.String() == "" {
			return usagef("--%s is empty", name)
		}
	}
	switch {
	case o.Sender != "" && o.Key == "":
		return usagef("--sender needs --room")
	case cmd.Flag("message").Changed && !o.wire:
		return usagef("--message needs --wire")
	case o.wire && strings.TrimSpace(o.message) == "" && !o.IsPulse():
		return usagef("--wire needs --message, the text that starts the turn")
	}
	return cobra.NoArgs(cmd, args)
}

func runWire(cmd *cobra.Command, a *app, h *home.Home, opts previewOptions) error {
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	request, err := preview.Exact(ctx, h, opts.Target, opts.message)
	if err != nil {
		return err
	}
	if opts.reveal {
		request = request.Revealed()
	}
	if a.json || term.IsTerminal(os.Stdout.Fd()) {
		err = a.report(request, func(w io.Writer) { fmt.Fprintln(w, request.Body) })
	} else {
		_, err = io.WriteString(a.stdout, request.Body) // A pipe gets the very bytes.
	}
	if err != nil || a.json {
		return err
	}
	for _, note := range request.Notes {
		fmt.Fprintln(a.stderr, "clawa:", plain.Line(note))
	}
	if request.Secrets > 0 {
		fmt.Fprintf(a.stderr, "clawa: this request would send %s, shown here as bullets; --reveal shows the real bytes\n", plain.Count(request.Secrets, "secret"))
	}
	return nil
}

func runPreview(a *app, h *home.Home, opts previewOptions) error {
	call, err := preview.Call(h, opts.Target, preview.Options{Reveal: opts.reveal})
	if err != nil {
		return err
	}
	var owners *prompt.Call
	if call.Room.Tier != trust.T1 && !a.json {
		if owners, err = preview.Call(h, preview.Target{}, preview.Options{}); err != nil {
			return err
		}
	}
	return a.report(call, func(w io.Writer) { printCall(w, call, owners) })
}

// printCall prints a call, beside the owner's own if that is given.
func printCall(w io.Writer, call, owners *prompt.Call) {
	fmt.Fprintf(w, "%s is %v: %s\n%s\n", plain.Line(call.Room.Key), call.Room.Tier, plain.Line(call.Room.Reason), call.Size())
	line := func(tokens, atT1, title, fate string) {
		if owners != nil {
			tokens = fmt.Sprintf("%7s %7s", tokens, atT1)
		}
		fmt.Fprintln(w, strings.TrimRight(plain.Line(fmt.Sprintf("%7s  %-22s  %s", tokens, title, fate)), " "))
	}
	for _, group := range call.Summary() {
		fmt.Fprintln(w, "\n"+group.Title)
		if group.Rows[0].Status.InCall() || owners != nil {
			line("tokens", "at T1", "", "")
		}
		for _, row := range group.Rows {
			same, _ := owners.Counterpart(row)
			line(row.Cost(), same.Cost(), row.Title, row.Fate())
		}
	}
	if len(call.Findings) > 0 {
		fmt.Fprintln(w, "\nFindings")
	}
	for _, f := range call.Findings {
		fmt.Fprintf(w, "  %s: %s %s [%s]\n    → %s\n", f.Severity, plain.Line(f.Path), plain.Line(f.Message), f.Rule, plain.Line(f.Fix))
	}
	if len(call.Unknown) > 0 {
		fmt.Fprintln(w, "\nNot known yet\n  "+strings.Join(call.Unknown, "\n  "))
	}
}
