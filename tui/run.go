package tui

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"clawa/home"
	"clawa/memory/plain"
	"clawa/tui/screen"
	"clawa/tui/welcome"
)

// frameRate is the highest that Bubble Tea allows. A frame that follows another
// waits for its tick, and the ticks stop while nothing changes.
const frameRate = 120

// Run shows the home manager until the user quits. However it ends, the
// terminal is restored, and where any unsaved text was kept is written to notes.
func Run(ctx context.Context, h *home.Home, opts Options, notes io.Writer) error {
	m := New(h, opts)
	defer m.Close(notes)
	return runProgram(ctx, m)
}

// Welcome shows the walkthrough, suggesting dir for the home, and returns what was chosen.
func Welcome(ctx context.Context, dir string) (welcome.Outcome, error) {
	m := welcome.New(dir)
	err := runProgram(ctx, m)
	return m.Outcome(), err
}

func runProgram(ctx context.Context, m tea.Model) error {
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGHUP)
	defer stop()
	options := []tea.ProgramOption{tea.WithContext(ctx), tea.WithFPS(frameRate)}
	// tmux takes any colour and reduces it if it must. Asking it first would start a process.
	if os.Getenv("TMUX") != "" && colorprofile.Env(os.Environ()) >= colorprofile.ANSI {
		options = append(options, tea.WithColorProfile(colorprofile.TrueColor))
	}
	first := &outlined{Model: m}
	_, err := tea.NewProgram(first, options...).Run()
	first.leave(err)
	if errors.Is(err, tea.ErrInterrupted) || ctx.Err() != nil {
		return nil
	}
	return err
}

// Close stops following the disk and rescues unsaved text, saying where in notes.
func (m *Model) Close(notes io.Writer) {
	m.feed.close()
	for _, id := range m.ids {
		if drafts, ok := m.screens[id].(screen.Drafting); ok {
			if note := drafts.Rescue(); note != "" {
				fmt.Fprintln(notes, plain.Text(note))
			}
		}
	}
}
