package spec

import (
	"fmt"
	"strings"
	"time"
)

// Quiet is a span of the local day in which a pulse does not start. Its end is
// exclusive, it may wrap past midnight, and the zero value is never quiet.
type Quiet struct{ from, to int }

func parseQuiet(text string) (Quiet, error) {
	if text == "" {
		return Quiet{}, nil
	}
	start, end, _ := strings.Cut(text, "-")
	from, okFrom := parseClock(start)
	to, okTo := parseClock(end)
	if !okFrom || !okTo || from == to {
		return Quiet{}, fmt.Errorf("cannot read the quiet hours %q", text)
	}
	return Quiet{from, to}, nil
}

func (q Quiet) String() string {
	if q.from == q.to {
		return ""
	}
	return fmt.Sprintf("%d:%02d-%d:%02d", q.from/60, q.from%60, q.to/60, q.to%60)
}

// Over returns the first instant from t on that is not quiet. It follows the
// wall clock by the minute, which is right on the night that the clocks change.
func (q Quiet) Over(t time.Time) time.Time {
	const day = 24 * 60
	for (minuteOf(t)-q.from+day)%day < (q.to-q.from+day)%day {
		t = t.Truncate(time.Minute).Add(time.Minute)
	}
	return t
}

func parseClock(text string) (minute int, ok bool) {
	t, err := time.Parse("15:04", strings.TrimSpace(text))
	return minuteOf(t), err == nil
}

func minuteOf(t time.Time) int { return t.Hour()*60 + t.Minute() }
