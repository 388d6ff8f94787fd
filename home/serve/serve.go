// Package serve keeps a home's pulses and its Discord bot running. It sleeps
// until a pulse is due, a message arrives or a file that it depends on changes.
package serve

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"os"
	"reflect"
	"slices"
	"sync"
	"time"

	"clawa/home"
	"clawa/home/discord"
	"clawa/home/pi"
	"clawa/home/pulse"
	"clawa/home/room"
	"clawa/home/watch"
)

// longestSleep bounds how late a pulse is after the machine was suspended,
// during which timers stand still.
const longestSleep = 10 * time.Minute

type server struct {
	home   *home.Home
	log    *slog.Logger
	board  *board
	pulses sync.WaitGroup
	nudged chan struct{} // there is reason to look at the home again
	warned []string

	config  discord.Config // of the running bot
	stopBot func()
}

// Run serves the home until ctx ends.
func Run(ctx context.Context, h *home.Home, log *slog.Logger) error {
	h, err := h.As(home.MainID)
	if err != nil {
		return err
	}
	if err := besidePiClawa(h); err != nil {
		return err
	}
	board, err := openBoard(h, log)
	if err != nil {
		return err
	}
	defer board.close()
	if _, err := h.Ledger(); err != nil { // takes the baseline, if there is none yet
		return err
	}
	opened, err := os.Stat(h.Store.Abs(home.StatePath))
	if err != nil {
		return err
	}
	// Watch first, so that no change falls between looking and sleeping.
	watcher, err := watch.Start(h)
	if err != nil {
		return err
	}
	defer watcher.Close()

	s := &server{home: h, log: log, board: board, nudged: make(chan struct{}, 1), stopBot: func() {}}
	work, stop := context.WithCancelCause(ctx)
	go follow(h, watcher, s.nudge, stop)
	log.Info("serving", "home", h.Root)
	for work.Err() == nil {
		s.home = s.home.Reload()
		if err := cmp.Or(besidePiClawa(s.home), sameState(s.home, opened)); err != nil {
			stop(err)
			break
		}
		select {
		case <-s.tend(work):
		case <-s.nudged:
		case <-work.Done():
		}
	}
	s.stopBot()
	s.pulses.Wait()
	log.Info("stopped")
	if ctx.Err() != nil {
		return nil
	}
	return context.Cause(work)
}

// sameState fails once the database is another file than the one that is open,
// in which no later review or rejection would ever show.
func sameState(h *home.Home, opened os.FileInfo) error {
	if now, err := os.Stat(h.Store.Abs(home.StatePath)); err != nil || !os.SameFile(now, opened) {
		return errors.New(home.StatePath + " was deleted or replaced; start `clawa serve` again")
	}
	return nil
}

// tend starts what should run, and returns an alarm for the next pulse. While the
// trust list cannot be read everything waits, since all would be refused for good.
func (s *server) tend(ctx context.Context) <-chan time.Time {
	if err := s.home.Settings().Fault(); err != nil {
		s.stopBot()
		s.config, s.stopBot = discord.Config{}, func() {}
		s.board.update(func(st *Status) { st.Discord, st.DiscordNote = discord.Offline, "" })
		s.board.problem(err)
		return time.After(time.Minute) // no event would tell of a state that can be read again
	}
	s.warn()
	s.tendBot(ctx)
	return s.startPulses(ctx)
}

// warn logs, once each, what keeps a room or a pulse from working as its file says.
func (s *server) warn() {
	var now []string
	for _, f := range s.home.Settings().Findings {
		now = append(now, f.Path+": "+f.Message)
	}
	pulses, _ := pulse.List(s.home) // startPulses reports the failure
	for _, p := range pulses {
		if err := p.Runnable(s.home); err != nil && p.Status() != pulse.Off {
			now = append(now, err.Error())
		}
	}
	for _, cause := range now {
		if !slices.Contains(s.warned, cause) {
			s.log.Warn("not in force", "cause", cause)
		}
	}
	s.warned = now
}

func (s *server) nudge() {
	select {
	case s.nudged <- struct{}{}:
	default:
	}
}

// startPulses starts those that are due, and returns an alarm for the next.
func (s *server) startPulses(ctx context.Context) <-chan time.Time {
	h, running := s.home, s.board.read().Pulses
	due, next, err := pulse.Claim(h, time.Now(), func(key string) bool { return slices.Contains(running, key) })
	s.board.problem(err)
	if err != nil && (next.IsZero() || time.Until(next) > time.Minute) {
		next = time.Now().Add(time.Minute) // no event would tell of a disk that has room again
	}
	for _, p := range due {
		s.board.update(func(st *Status) { st.Pulses = append(st.Pulses, p.Key()) })
		s.pulses.Go(func() {
			began := time.Now()
			if _, err := pulse.Run(ctx, h, p); err != nil {
				s.log.Error("pulse failed", "pulse", p.Key(), "error", pi.Logged(err))
			} else {
				s.log.Info("pulse ran", "pulse", p.Key(), "took", time.Since(began).Round(time.Millisecond))
			}
			s.board.update(func(st *Status) {
				st.Pulses = slices.DeleteFunc(st.Pulses, func(key string) bool { return key == p.Key() })
			})
			s.nudge()
		})
	}
	if next.IsZero() {
		return nil
	}
	return time.After(min(time.Until(next), longestSleep))
}

// tendBot restarts the bot when bot.env has changed. One that cannot be read
// stops it, since the lost lines may be restrictions.
func (s *server) tendBot(ctx context.Context) {
	report := func(state discord.State, note string) {
		if s.board.update(func(st *Status) { st.Discord, st.DiscordNote = state, note }) && state == discord.Failed {
			s.log.Error("discord stopped", "error", note)
		}
	}
	config, err := discord.ReadConfig(s.home)
	on := err == nil && config.HasToken() && config.Chat
	if err == nil {
		if err := discord.FollowList(s.home, on); err != nil {
			s.log.Error("cannot note the listed rooms", "error", err)
		}
	}
	if on && reflect.DeepEqual(config, s.config) {
		return
	}
	s.stopBot()
	s.config, s.stopBot = config, func() {}
	switch {
	case err != nil:
		report(discord.Failed, err.Error())
	case !on:
		report(discord.Offline, "")
	default:
		report(discord.Connecting, "")
		bot := &discord.Bot{Home: s.home, Config: config, Log: s.log, Ask: room.Ask, Report: report}
		ctx, cancel := context.WithCancel(ctx)
		var running sync.WaitGroup
		running.Go(func() {
			if err := bot.Run(ctx); err != nil {
				report(discord.Failed, err.Error())
			}
		})
		s.stopBot = func() {
			cancel()
			running.Wait()
		}
	}
}
