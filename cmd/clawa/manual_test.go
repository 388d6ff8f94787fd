package main

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

var updateManual = flag.Bool("update", false, "rewrite docs/commands.md")

func TestManualOfCommandsIsCurrent(t *testing.T) {
	var page strings.Builder
	page.WriteString("# Commands\n\n<!-- Generated from the help: go test ./cmd/clawa -run Manual -update -->\n")
	var describe func(*cobra.Command)
	describe = func(cmd *cobra.Command) {
		about := cmd.Long
		if about == "" {
			about = cmd.Short + "."
		}
		usage := "    " + cmd.UseLine() + "\n"
		if flags := cmd.NonInheritedFlags().FlagUsagesWrapped(92); flags != "" {
			usage += "\n  " + strings.ReplaceAll(strings.TrimRight(flags, "\n"), "\n", "\n  ") + "\n"
		}
		fmt.Fprintf(&page, "\n## %s\n\n%s\n\n%s", cmd.CommandPath(), about, usage)
		if cmd.Example != "" {
			fmt.Fprintf(&page, "\nFor example:\n\n  %s\n", strings.ReplaceAll(cmd.Example, "\n", "\n  "))
		}
		for _, sub := range cmd.Commands() {
			if sub.IsAvailableCommand() {
				describe(sub)
			}
		}
	}
	describe(newRoot(newApp()))

	const file = "../../docs/commands.md"
	if *updateManual {
		if err := os.WriteFile(file, []byte(page.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if current, _ := os.ReadFile(file); string(current) != page.String() {
		t.Errorf("%s is stale; run go test ./cmd/clawa -run Manual -update", file)
	}
}
