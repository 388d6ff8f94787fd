package room

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"clawa/home"
	"clawa/home/hometest"
	"clawa/home/room/roomlog"
	"clawa/home/trust"
)

func group(id string, tier trust.Tier) trust.Room {
	return trust.Room{Key: "chat:group:" + id, Tier: tier}
}

func mustEnter(t *testing.T, h *home.Home, room trust.Room) (leave func()) {
	t.Helper()
	leave, err := waitForTurn(t.Context(), h, room)
	if err != nil {
		t.Fatal(err)
	}
	return leave
}

func mustWait(t *testing.T, h *home.Home, room trust.Room) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 5*retry)
	defer cancel()
	if _, err := waitForTurn(ctx, h, room); !errors.Is(err, context.DeadlineExceeded) {
		t.Fatalf("%s did not wait: %v", room.Key, err)
	}
}

func TestTurnsInOneRoomRunInTheOrderOfArrival(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "queue")
	first, err := join(t.Context(), dir, func(int) error { return nil })
	if err != nil {
		t.Fatal(err)
	}
	var mu sync.Mutex
	var order, want []int
	var turns sync.WaitGroup
	for n := range 12 {
		ctx, giveUp := context.WithCancel(t.Context())
		defer giveUp()
		arrived := make(chan struct{})
		turns.Go(func() {
			if mine, err := join(ctx, dir, func(int) error { close(arrived); return nil }); err == nil {
				defer mine.leave()
				mu.Lock()
				defer mu.Unlock()
				order = append(order, n)
			}
		})
		// One who gives up must not let those behind overtake those ahead.
		if <-arrived; n%4 == 1 {
			giveUp()
		} else {
			want = append(want, n)
		}
	}
	first.leave()
	if turns.Wait(); !slices.Equal(order, want) {
		t.Errorf("got %v, want %v", order, want)
	}
}

func TestRoomsRunSideBySideUpToTheLimit(t *testing.T) {
	t.Parallel()
	h := hometest.Reviewed(t, hometest.Files{home.ConfigPath: `{"parallelRooms": 2}`})
	leave := mustEnter(t, h, group("a", trust.T3))
	mustWait(t, h, group("a", trust.T3))
	defer mustEnter(t, h, group("b", trust.T3))()
	mustWait(t, h, group("c", trust.T3))
	mustEnter(t, h, trust.Room{Key: "chat:direct:me", Tier: trust.T1})() // The owner needs no seat.
	leave()
	mustEnter(t, h, group("c", trust.T3))()
}

func TestAKilledTurnHoldsNobodyUp(t *testing.T) {
	t.Parallel()
	h, room := hometest.Reviewed(t, nil), group("a", trust.T3)
	left := roomlog.Folder(h, room.Key) + "/queue/000000000007"
	hometest.Write(t, h, left, "")
	mustEnter(t, h, room)()
	if _, err := os.Stat(h.Store.Abs(left)); err == nil {
		t.Error("its ticket is still there")
	}
}

func TestTheRateIsCountedOverTheLastMinute(t *testing.T) {
	t.Parallel()
	dir, start := t.TempDir(), time.Now()
	for _, step := range []struct{ at, wait time.Duration }{{0, 0}, {20, 0}, {30, 30}, {59, 1}, {60, 0}, {61, 19}, {-3600, 0}} {
		err := arrive(dir, 2, start.Add(step.at*time.Second))
		limit, refused := errors.AsType[*LimitError](err)
		if refused != (step.wait > 0) || refused && limit.Wait != step.wait*time.Second {
			t.Errorf("at %d s: got %v, want a wait of %d s", step.at, err, step.wait)
		}
	}
}

func TestLimitsRefuseBeforePiStarts(t *testing.T) {
	t.Setenv("CLAWA_PI", "/nonexistent") // A turn that gets through fails, but is not refused.
	h := hometest.Reviewed(t, hometest.Files{home.ConfigPath: `{"trust": {"chat:group:a": {"tier": "T4"}, "chat:group:b": {"tier": "T4"}}}`})
	limits := trust.T4.Limits()
	expect := func(key string, size int, refusal string) {
		t.Helper()
		_, err := Ask(t.Context(), h, Turn{Key: key, Sender: "s", Message: strings.Repeat("x", size)})
		if errors.Is(err, home.ErrRefused) != (refusal != "") || !strings.Contains(err.Error(), refusal) {
			t.Fatalf("%d bytes in %s: got %v, want the refusal %q", size, key, err, refusal)
		}
	}
	expect("chat:group:a", limits.MessageBytes+1, "size limit of 8,192 bytes")
	for range limits.PerMinute {
		expect("chat:group:a", limits.MessageBytes, "")
	}
	expect("chat:group:a", 1, "rate limit is "+strconv.Itoa(limits.PerMinute)+" messages a minute")
	expect("chat:group:b", 1, "")
}
