package main

import (
	"cmp"
	"fmt"
	"io"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"clawa/home"
	"clawa/home/audience"
	"clawa/home/preview"
	"clawa/home/pulse/spec"
	"clawa/home/room/roomlog"
	"clawa/home/trust"
	"clawa/memory/plain"
)

func newTrust(a *app) *cobra.Command {
	list := a.inHome(func(_ *cobra.Command, h *home.Home, _ []string) error { return listRooms(a, h) })
	cmd := &cobra.Command{
		Use:   "trust",
		Short: "List, admit and remove the rooms that can reach the agent",
		Long: `A room is where a turn comes from: <platform>:direct:<id>, <platform>:group:<id> or
<platform>:channel:<id>. Keys match whole, and a room that is not listed is refused.

  T1  you, in a direct room   sees everything, with every tool
  T2  a small trusted room    sees lines shared with T2 or wider; reads shared memory
  T3  a trusted group         sees lines shared with T3 or wider; reads shared memory
  T4  a public room           sees lines shared with T4; no tools
  T5  everything else         no model call is made`,
		Args: cobra.NoArgs,
		RunE: list,
	}
	cmd.AddCommand(
		&cobra.Command{Use: "list", Short: "Show the listed rooms, and those that knocked", Args: cobra.NoArgs, RunE: list},
		newTrustSet(a), newTrustRemove(a), newTrustExplain(a),
	)
	return a.reports(cmd)
}

func listRooms(a *app, h *home.Home) error {
	settings := h.Settings()
	knocks, err := roomlog.Knocks(h, settings.Trust)
	if err != nil {
		return err
	}
	strangers, err := roomlog.Strangers(h, settings.Trust)
	if err != nil {
		return err
	}
	result := struct {
		Rooms     []audience.Listed `json:"rooms"`
		Knocks    []roomlog.Knocker `json:"knocks"`
		Strangers []roomlog.Knocker `json:"strangers"`
		Findings  []home.Finding    `json:"findings"`
		Notice    string            `json:"notice,omitempty"`
	}{audience.Rooms(settings), knocks, strangers, append([]home.Finding{}, settings.Findings...), trustNotice(h)}
	return a.report(result, func(out io.Writer) {
		w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
		fmt.Fprintf(w, "T1\t%s\talways\n", trust.TerminalKey)
		for _, room := range result.Rooms {
			fmt.Fprintf(w, "%v\t%s\t%s\n", room.Tier, plain.Line(room.Key), plain.Line(roomNote(room)))
		}
		w.Flush()
		if len(result.Rooms) == 0 && len(settings.Findings) == 0 {
			fmt.Fprintln(out, "\nEvery other room is refused. Admit one with `clawa trust set KEY TIER`.")
		}
		if len(knocks)+len(strangers) > 0 {
			fmt.Fprintln(out, "\nKnocked, and were refused:")
		}
		for _, k := range knocks {
			fmt.Fprintf(w, "  %s\tsender %s\t%s, last %s\n", k.Key, k.Sender, plain.Count(k.Count, "time"), plain.When(k.Last, time.Now()))
		}
		for _, k := range strangers {
			fmt.Fprintf(w, "  %s\tsender %s\tnot its owner, last %s\n", k.Key, k.Sender, plain.When(k.Last, time.Now()))
		}
		w.Flush()
		for _, f := range settings.Findings {
			if f.Rule != "trust-invalid" && f.Rule != "trust-waiting" { // Those are said beside their rooms.
				fmt.Fprintf(out, "\n%s: %s:%d: %s; %s\n", f.Severity, f.Path, f.Line, f.Message, f.Fix)
			}
		}
		printNotice(out, result.Notice)
	})
}

func roomNote(room audience.Listed) string {
	note := cmp.Or(room.Name, room.Tier.Name())
	if room.Owner != "" {
		note += ", owner " + room.Owner
	}
	switch {
	case room.Problem != "":
		note += " (error: " + room.Problem + ")"
	case room.Waiting != 0:
		note += fmt.Sprintf(" (a change to %v is waiting: see clawa review)", room.Waiting)
	}
	return note
}

func newTrustSet(a *app) *cobra.Command {
	var owner, name string
	cmd := &cobra.Command{
		Use:   "set KEY TIER",
		Short: "Admit a room, or change its tier",
		Example: `  clawa trust set whatsapp:direct:+15550100 T1 --owner +15550100
  clawa trust set discord:channel:42 T3 --name "Book club"`,
		Args: cobra.ExactArgs(2),
		RunE: a.inHome(func(cmd *cobra.Command, h *home.Home, args []string) error {
			tier, err := trust.ParseTier(args[1])
			if err != nil {
				return usageError{err}
			}
			entry := trust.Entry{Key: args[0], Tier: tier, Owner: owner, Name: name}
			// The owner is kept only from the reviewed list: the agent may have written the file's.
			reviewed, _ := h.ReviewedText(home.ConfigPath)
			if old, _, _ := home.ParseSettings(reviewed).Trust.Find(entry.Key); !cmd.Flags().Changed("owner") {
				entry.Owner = old.Owner
			}
			list := h.Settings().Trust
			if old, _, _ := list.Find(entry.Key); !cmd.Flags().Changed("name") {
				entry.Name = old.Name
			}
			if key, _ := trust.ParseKey(entry.Key); key.Kind == trust.Direct && tier == trust.T1 && entry.Owner == "" && !home.InsidePi() {
				return usagef("a T1 room needs --owner ID: the sender who is you")
			}
			if err := h.SetRoom(entry); err != nil {
				return err
			}
			if audience.FirstRoom(list, tier) {
				if err := offerVoice(a, h, tier); err != nil {
					return err
				}
			}
			return explainRoom(a, h, entry.Key, entry.Owner)
		}),
	}
	cmd.Flags().StringVar(&owner, "owner", "", "in a direct room, the `id` of the only sender who is heard; T1 needs it")
	cmd.Flags().StringVar(&name, "name", "", "a `name` for the room, which only you see")
	return cmd
}

func newTrustRemove(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "remove KEY",
		Short: "Take a room off the list, so that it is refused",
		Args:  cobra.ExactArgs(1),
		RunE: a.inHome(func(_ *cobra.Command, h *home.Home, args []string) error {
			if err := h.RemoveRoom(args[0]); err != nil {
				return err
			}
			return a.report(map[string]string{"removed": args[0]}, func(w io.Writer) {
				fmt.Fprintf(w, "Removed %s: it is now refused. `clawa undo` brings it back.\n", args[0])
			})
		}),
	}
}

func newTrustExplain(a *app) *cobra.Command {
	var sender string
	cmd := &cobra.Command{
		Use:   "explain KEY",
		Short: "Say which tier a room and sender get, why, and what that gives them",
		Args:  cobra.ExactArgs(1),
		RunE: a.inHome(func(_ *cobra.Command, h *home.Home, args []string) error {
			return explainRoom(a, h, args[0], sender)
		}),
	}
	cmd.Flags().StringVar(&sender, "sender", "", "the `id` of who is speaking; by default the room's owner, or anyone")
	return cmd
}

func explainRoom(a *app, h *home.Home, key, sender string) error {
	if key == "" { // A preview takes that for the terminal.
		return usagef("the room key is empty")
	}
	room, h, err := preview.Target{Key: key, Sender: sender}.Room(h)
	if err != nil {
		return err
	}
	var survey []audience.Shared
	if room.Tier != trust.T1 && room.Tier.Heard() {
		survey = audience.Survey(h)
	}
	type file struct {
		Path  string `json:"path"`
		Lines int    `json:"lines"`
	}
	result := struct {
		trust.Room
		audience.Gets
		Files  []file `json:"files"`
		Notice string `json:"notice,omitempty"`
	}{room, audience.Explain(survey, room.Tier), []file{}, trustNotice(h)}
	if survey != nil && audience.For(h, room).Name() != h.Clawa.Name {
		result.Misses = append(result.Misses, audience.NameAdvice)
	}
	for _, row := range survey {
		if n := row.Count(room.Tier); n > 0 {
			result.Files = append(result.Files, file{row.Path, n})
		}
	}
	return a.report(result, func(w io.Writer) {
		fmt.Fprintf(w, "%s is %v: %s\n  sees    %s\n", plain.Line(key), room.Tier, room.Reason, result.Sees)
		const shown = 12
		for _, f := range result.Files[:min(shown, len(result.Files))] {
			fmt.Fprintf(w, "          %5s  %s\n", plain.Number(f.Lines), plain.Line(f.Path))
		}
		if more := len(result.Files) - shown; more > 0 {
			fmt.Fprintf(w, "          and %s; --json lists them all\n", plain.Count(more, "more file"))
		}
		for _, miss := range result.Misses {
			fmt.Fprintf(w, "  misses  %s\n", plain.Line(miss))
		}
		fmt.Fprintf(w, "  tools   %s\n  limits  %s\n", result.Gets.Tools, result.Limits)
		if may := spec.Describe(room.Grants); may != "" {
			fmt.Fprintf(w, "  grants  it may also %s\n", plain.Line(may))
		}
		printNotice(w, result.Notice)
	})
}

func trustNotice(h *home.Home) string {
	if h.Runtime == home.RuntimePiClawa {
		return audience.PiClawaNotice
	}
	return ""
}

func printNotice(w io.Writer, notice string) {
	if notice != "" {
		fmt.Fprintf(w, "\n%s\n", notice)
	}
}
