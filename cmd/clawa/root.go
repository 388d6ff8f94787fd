package main

import (
	"runtime/debug"

	"github.com/spf13/cobra"
)

// version is set by the release build; other builds ask the module.
var version string

func newRoot(a *app) *cobra.Command {
	root := &cobra.Command{
		Use:   "clawa",
		Short: "Manage the home of a personal AI agent",
		Long: `clawa shows what your agent will send to its provider, what it changed, and who can
hear it. With no command it opens the home manager.

Exit codes: 0 done, 1 failed or errors found, 2 wrong usage, 3 refused by trust.`,
		Version:       buildVersion(),
		Args:          cobra.NoArgs,
		RunE:          func(cmd *cobra.Command, _ []string) error { return runTUI(cmd.Context(), a, false) },
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	flags := root.PersistentFlags()
	flags.StringVar(&a.homeDir, "home", "", "the home's `folder` (default: $CLAWA_HOME, the nearest home above, or ~/clawa-home)")
	flags.StringVar(&a.as, "as", "", "act as this `clawa` (default: the one whose folder you are in)")
	cobra.EnableCommandSorting = false
	group := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
		for _, cmd := range commands {
			cmd.GroupID = title
			root.AddCommand(cmd)
		}
	}
	group("Start", newTUI(a), newInit(a), newImport(a), newAdopt(a), newChat(a))
	group("What is sent", newPreview(a), newCheck(a), newSent(a), newForget(a))
	group("Memory and review", newSearch(a), newMv(a), newRemember(a), newReview(a), newUndo(a))
	group("Rooms and crew", newTrust(a), newAsk(a), newCrew(a), newPulse(a), newServe(a))
	root.AddCommand(newReport(a), newBridge(a))
	return root
}

func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "(devel)" && info.Main.Version != "" {
		return info.Main.Version
	}
	return "dev"
}
