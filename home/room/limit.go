package room

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"clawa/home"
	"clawa/home/trust"
	"clawa/memory/plain"
)

// LimitError refuses a message that is too big, or comes too soon. It wraps
// home.ErrRefused, and its text is fit to post in the room.
type LimitError struct {
	Wait  time.Duration // Until a message would be taken; zero if this one never will be.
	cause string
}

func (e *LimitError) Error() string { return "refused: " + e.cause }
func (e *LimitError) Unwrap() error { return home.ErrRefused }

func tooBig(tier trust.Tier) error {
	return &LimitError{cause: fmt.Sprintf("the message is over this room's size limit of %s bytes: send a shorter one", plain.Number(tier.Limits().MessageBytes))}
}

// arrive counts a message against the room's rate. The caller holds the lock of
// the room's queue. Refused messages are not counted.
func arrive(folder string, perMinute int, now time.Time) error {
	if perMinute == 0 {
		return nil
	}
	file := filepath.Join(folder, "arrivals.json")
	var times []time.Time
	if data, err := os.ReadFile(file); err == nil {
		_ = json.Unmarshal(data, &times) // A torn file forgives at most one minute.
	}
	// A time in the future is from before the clock was set back.
	times = slices.DeleteFunc(times, func(t time.Time) bool { return now.Sub(t) >= time.Minute || t.After(now) })
	if len(times) >= perMinute {
		wait := times[len(times)-perMinute].Add(time.Minute).Sub(now)
		return &LimitError{Wait: wait, cause: fmt.Sprintf("this room's rate limit is %d messages a minute: try again in %d s", perMinute, wait/time.Second+1)}
	}
	data, err := json.Marshal(append(times, now))
	if err != nil {
		return err
	}
	return os.WriteFile(file, data, 0o600)
}
