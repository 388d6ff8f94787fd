package serve

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"os"
	"reflect"
	"slices"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"clawa/home"
	"clawa/home/discord"
	"clawa/memory/store"
)

const (
	// statusPath is rewritten whenever serve's state changes.
	statusPath = home.StateDir + "/serve.json"
	lockPath   = home.StateDir + "/serve.lock"
)

// Status is what a running serve says of itself.
type Status struct {
	Running     bool          `json:"running"`
	PID         int           `json:"pid"`
	Since       time.Time     `json:"since,omitzero"`
	Discord     discord.State `json:"discord"`
	DiscordNote string        `json:"discord_note"`     // the bot's name, or why it failed
	Pulses      []string      `json:"pulses,omitempty"` // running now
	Problem     string        `json:"problem"`          // with the schedules or the trust list
}

// ReadStatus tells how serve is doing, and writes nothing. The lock decides
// whether it runs, since a crash leaves the file behind.
func ReadStatus(h *home.Home) (s Status) {
	lock := flock.New(h.Store.Abs(lockPath), flock.SetFlag(os.O_RDONLY))
	defer lock.Close()
	if free, err := lock.TryRLock(); free || err != nil {
		return s
	}
	text, _ := h.Store.Text(statusPath)
	_ = json.Unmarshal([]byte(text), &s) // it may not be written yet
	s.Running = true
	return s
}

// A board holds the home's one serve lock, and publishes the Status.
type board struct {
	home *home.Home
	log  *slog.Logger
	lock *flock.Flock

	mu     sync.Mutex
	status Status
}

func openBoard(h *home.Home, log *slog.Logger) (*board, error) {
	if err := h.MakeStateDir(); err != nil {
		return nil, err
	}
	b := &board{home: h, log: log, lock: flock.New(h.Store.Abs(lockPath))}
	// ReadStatus holds the lock for an instant.
	ctx, cancel := context.WithTimeout(context.Background(), 200*time.Millisecond)
	defer cancel()
	if _, err := b.lock.TryLockContext(ctx, 10*time.Millisecond); errors.Is(err, context.DeadlineExceeded) {
		return nil, errors.New("`clawa serve` is already running in this home")
	} else if err != nil {
		return nil, err
	}
	b.update(func(s *Status) { *s = Status{Running: true, PID: os.Getpid(), Since: time.Now()} })
	return b, nil
}

// close lets go before the file goes, so whoever sees that finds the lock free.
func (b *board) close() {
	b.lock.Close()
	os.Remove(b.home.Store.Abs(statusPath))
}

func (b *board) read() Status {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.status
}

// update publishes a change, and reports whether there was one.
func (b *board) update(change func(*Status)) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	next := b.status
	next.Pulses = slices.Clone(next.Pulses)
	if change(&next); reflect.DeepEqual(next, b.status) {
		return false
	}
	b.status = next
	data, _ := json.Marshal(next) // plain fields always encode
	old, err := b.home.Store.Read(statusPath)
	if err == nil {
		err = b.home.Store.Write(store.Change{Path: statusPath, Expect: old.Version, Data: data})
	}
	if err != nil {
		b.log.Warn("cannot publish the status", "error", err)
	}
	return true
}

// problem logs a fault once, however often it is met.
func (b *board) problem(err error) {
	text := ""
	if err != nil {
		text = err.Error()
	}
	if b.update(func(s *Status) { s.Problem = text }) && err != nil {
		b.log.Error("work is held up", "error", err)
	}
}
