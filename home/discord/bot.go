// Package discord joins a home to Discord. Every message comes in through the
// trust list and home/room, and only what the model marks for posting goes out.
//
// Accepted messages and decided answers are rows in the state database, so a
// dropped connection or a restart neither loses the one nor repeats the other.
package discord

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"clawa/home"
	"clawa/home/room"
)

// maxPause bounds every retry. It also keeps us far below the 1,000 logins a
// day at which Discord resets a token.
const maxPause = 5 * time.Minute

// State is how the bot stands with Discord.
type State string

// The states.
const (
	Offline    State = "offline"
	Connecting State = "connecting"
	Connected  State = "connected"
	Failed     State = "failed"
)

// A Bot answers the listed Discord rooms of one home. Fill in its exported
// fields, then call Run once.
type Bot struct {
	Home   *home.Home
	Config Config
	Log    *slog.Logger                                                     // is never given a message's text
	Ask    func(context.Context, *home.Home, room.Turn) (room.Reply, error) // room.Ask
	Report func(state State, name string)                                   // hears of each change in the connection

	pause   time.Duration // before the first retry of anything
	client  client
	archive archive
	self    string         // the bot's user id
	kinds   map[string]int // of channels

	mu      sync.Mutex
	working map[string]bool          // rooms that have a worker; true if it must look again
	asking  map[string]chan struct{} // rooms whose turn waits for the owner's yes
	workers sync.WaitGroup
}

// Run serves until ctx ends, or until Discord refuses the bot for good. A turn
// that is cut short runs again at the next start.
func (b *Bot) Run(ctx context.Context) error {
	db, err := b.Home.State()
	if err != nil {
		return err
	}
	if b.pause == 0 {
		b.pause = time.Second
	}
	b.client, b.archive = newClient(b.Config), archive{db}
	b.kinds, b.working, b.asking = map[string]int{}, map[string]bool{}, map[string]chan struct{}{}

	ctx, cancel := context.WithCancel(ctx)
	defer b.workers.Wait()
	defer cancel()
	unfinished, err := b.archive.strings(`SELECT room FROM discord_outbox UNION SELECT room FROM discord_messages WHERE status = 'waiting'`)
	if err != nil {
		return err
	}
	for _, room := range unfinished {
		b.wake(ctx, room)
	}
	return b.stayConnected(ctx)
}

// wake makes sure that a worker will look at a room's inbox and outbox. A room
// has at most one, which keeps its answers in order.
func (b *Bot) wake(ctx context.Context, room string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	select {
	case b.asking[room] <- struct{}{}:
	default:
	}
	_, running := b.working[room]
	b.working[room] = true
	if !running {
		b.workers.Go(func() {
			for b.lookAgain(room) {
				b.work(ctx, room)
			}
		})
	}
}

func (b *Bot) lookAgain(room string) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if !b.working[room] {
		delete(b.working, room)
		return false
	}
	b.working[room] = false
	return true
}

// work empties a room's outbox and inbox, posting each answer before the next turn.
func (b *Bot) work(ctx context.Context, room string) {
	for pause := b.pause; ctx.Err() == nil; {
		more, err := b.postNext(ctx, room)
		if !more && err == nil {
			more, err = b.answerNext(ctx, room)
		}
		switch {
		case err == nil && !more, ctx.Err() != nil:
			return
		case err == nil:
			pause = b.pause
		default:
			b.Log.Warn("will try again", "room", room, "in", pause, "error", err)
			_ = sleep(ctx, pause) // the loop sees ctx end
			pause = min(2*pause, maxPause)
		}
	}
}
