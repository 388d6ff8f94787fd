package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"clawa/home"
	"clawa/memory/plain"
	"clawa/memory/store"
)

// app is what every command shares: the common flags, the streams and the home.
type app struct {
	homeDir, as    string
	json           bool
	stdin          io.Reader
	stdout, stderr io.Writer
	home           *home.Home
}

func newApp() *app { return &app{stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr} }

// open returns the home that the flags name. It stays open until the command ends.
func (a *app) open() (h *home.Home, err error) {
	if a.home == nil {
		a.home, err = home.Open(home.Options{Dir: a.homeDir, As: a.as})
	}
	return a.home, err
}

func (a *app) close() {
	if a.home != nil {
		a.home.Close()
	}
}

// inHome makes a RunE of a function that needs the home open.
func (a *app) inHome(run func(cmd *cobra.Command, h *home.Home, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		h, err := a.open()
		if err != nil {
			return err
		}
		return run(cmd, h, args)
	}
}

// reports gives cmd and its subcommands the --json flag that report obeys.
func (a *app) reports(cmd *cobra.Command) *cobra.Command {
	cmd.PersistentFlags().BoolVar(&a.json, "json", false, "print one JSON object")
	return cmd
}

// report prints v as JSON under --json, and otherwise what text writes, with
// any control sequence made harmless.
func (a *app) report(v any, text func(w io.Writer)) error {
	if a.json {
		enc := json.NewEncoder(a.stdout)
		enc.SetEscapeHTML(false)
		enc.SetIndent("", "  ")
		return enc.Encode(v)
	}
	var out strings.Builder
	text(&out)
	_, err := io.WriteString(a.stdout, plain.Text(out.String()))
	return err
}

// homePath turns a path argument into a home-relative one. Reports print paths
// from the home's root, so that reading wins unless the argument starts with a
// dot folder, or exists only from the current folder.
func homePath(h *home.Home, arg string) (string, error) {
	name := arg
	if !filepath.IsAbs(arg) {
		name = h.Store.Abs(arg)
		first, _, _ := strings.Cut(arg, "/")
		if here, err := filepath.Abs(arg); err == nil && (first == "." || first == ".." || !exists(name) && exists(here)) {
			name = here
		}
	}
	if path, inside := h.Store.Rel(name); inside {
		return path, nil
	}
	// The home may have been reached through a link, as /tmp is on macOS.
	if dir, err := store.Resolve(filepath.Dir(name)); err == nil {
		if path, inside := h.Store.Rel(filepath.Join(dir, filepath.Base(name))); inside {
			return path, nil
		}
	}
	return "", fmt.Errorf("%s is outside the home at %s", arg, h.Root)
}

func exists(name string) bool {
	_, err := os.Lstat(name)
	return err == nil
}
