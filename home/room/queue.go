package room

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/gofrs/flock"

	"clawa/home"
	"clawa/home/room/roomlog"
	"clawa/home/trust"
)

const (
	maxWaiting = 100 // Turns in one room's queue.

	// flock(2) cannot be cancelled, so a turn that waits asks again this often.
	retry = 15 * time.Millisecond
)

// waitForTurn returns once the room's earlier turns have ended and, below T1,
// there is a seat. T1 needs none, so busy groups never keep the owner waiting,
// and a T1 turn that messages a specialist cannot wait for itself.
func waitForTurn(ctx context.Context, h *home.Home, room trust.Room) (leave func(), err error) {
	if _, err := h.Ledger(); err != nil {
		return nil, err
	}
	folder := h.Store.Abs(roomlog.Folder(h, room.Key))
	mine, err := join(ctx, filepath.Join(folder, "queue"), func(ahead int) error {
		if ahead >= maxWaiting {
			return &LimitError{Wait: time.Minute, cause: fmt.Sprintf("%d messages are already waiting in this room: try again later", ahead)}
		}
		return arrive(folder, room.Tier.Limits().PerMinute, time.Now())
	})
	if err != nil || room.Tier == trust.T1 {
		return mine.leave, err
	}
	seat, err := takeSeat(ctx, h.Store.Abs(roomlog.Dir+"/seats"), h.Settings().ParallelRooms)
	if err != nil {
		mine.leave()
		return nil, err
	}
	return func() { seat.Close(); mine.leave() }, nil
}

// A ticket is a place in a queue: a numbered file, locked for as long as its
// holder lives. So a process that is killed holds nobody up.
type ticket struct{ lock *flock.Flock }

func (t ticket) leave() {
	os.Remove(t.lock.Path())
	t.lock.Close()
}

// join takes the next ticket of the queue in dir, if allow agrees, and waits
// until it is the first.
func join(ctx context.Context, dir string, allow func(ahead int) error) (ticket, error) {
	mine, ahead, err := draw(dir, allow)
	if err != nil {
		return ticket{}, err
	}
	// No new ticket can take a number below mine while mine exists.
	for _, name := range slices.Backward(ahead) {
		earlier := flock.New(name, flock.SetFlag(os.O_RDONLY))
		if _, err := earlier.TryRLockContext(ctx, retry); err != nil && !errors.Is(err, fs.ErrNotExist) {
			mine.leave()
			return ticket{}, err
		}
		ticket{earlier}.leave()
	}
	return mine, nil
}

func draw(dir string, allow func(ahead int) error) (mine ticket, ahead []string, err error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return ticket{}, nil, err
	}
	counter := flock.New(dir + ".lock")
	if err := counter.Lock(); err != nil {
		return ticket{}, nil, err
	}
	defer counter.Close()
	entries, err := os.ReadDir(dir)
	if err != nil {
		return ticket{}, nil, err
	}
	last := 0
	for _, entry := range entries {
		number, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}

		last = max(last, number)
		held := flock.New(filepath.Join(dir, entry.Name()), flock.SetFlag(os.O_RDONLY))
		if free, err := held.TryRLock(); free {
			defer ticket{held}.leave()
		} else if !errors.Is(err, fs.ErrNotExist) {
			ahead = append(ahead, held.Path())
		}
	}
	if err := allow(len(ahead)); err != nil {
		return ticket{}, nil, err
	}
	mine = ticket{flock.New(filepath.Join(dir, fmt.Sprintf("%012d", last+1)))}
	return mine, ahead, mine.lock.Lock()
}

// takeSeat locks one of a number of files. Rooms queue for them, so that a busy
// room cannot starve a quiet one.
func takeSeat(ctx context.Context, dir string, seats int) (*flock.Flock, error) {
	first, err := join(ctx, filepath.Join(dir, "queue"), func(int) error { return nil })
	if err != nil {
		return nil, err
	}
	defer first.leave()
	for {
		for n := range seats {
			seat := flock.New(filepath.Join(dir, fmt.Sprintf("seat-%d", n)))
			if taken, err := seat.TryLock(); taken || err != nil {
				return seat, err
			}
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(retry):
		}
	}
}
