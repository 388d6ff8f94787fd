package tui

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os/signal"
	"syscall"

	tea "charm.land/bubbletea/v2"

	"clawa/home"
	"clawa/memory/plain"
	"clawa/tui/screen"
)

// frameRate is the highest that Bubble Tea allows. A frame waits for its tick,
// and the ticks stop while nothing changes.
const frameRate = 120

// Run shows the home manager until the user quits. However it ends, the
// terminal is restored, and where any unsaved text was kept is written to notes.
func Run(ctx context.Context, h *home.Home, opts Options, notes io.Writer) error {
	m := New(h, opts)
	defer m.Close(notes)
	return runProgram(ctx, m)
}

func runProgram(ctx context.Context, m tea.Model) error {
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGHUP)
	defer stop()
	_, err := tea.NewProgram(m, tea.WithContext(ctx), tea.WithFPS(frameRate)).Run()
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
