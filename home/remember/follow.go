package remember

import (
	"context"
	"time"

	"github.com/fsnotify/fsnotify"

	"clawa/home"
)

// settle gathers the several writes of one transaction.
const settle = 20 * time.Millisecond

// Follow hands seen the jobs of clawa's own queue, now and whenever they may
// have changed, until ctx ends. It does not poll.
func Follow(ctx context.Context, h *home.Home, seen func([]Job)) error {
	if err := h.MakeStateDir(); err != nil {
		return err
	}
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return err
	}
	defer watcher.Close()
	if err := watcher.Add(h.Store.Abs(home.StateDir)); err != nil {
		return err
	}
	for due := time.After(0); ; {
		select {
		case <-ctx.Done():
			return nil
		case <-watcher.Errors: //nolint:errcheck // Events were lost, so look anyway.
			due = time.After(settle)
		case event := <-watcher.Events:
			if due == nil && event.Name == h.Store.Abs(home.StatePath) {
				due = time.After(settle)
			}
		case <-due:
			due = nil
			// A database that is only now being made cannot be read; its next write says when it can.
			if jobs, err := ours(h); err == nil {
				seen(jobs)
			}
		}
	}
}
