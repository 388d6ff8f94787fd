package spec

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"
)

// Grammar shows each form of schedule, for errors and forms.
const Grammar = "manual, every 30m, daily 9:00, weekly mon 9:00 or at 2030-01-31 9:00"

const maxInterval = 3650 * 24 * time.Hour

type cadence int

const (
	manual cadence = iota
	every
	daily
	weekly
	once
)

// Schedule says when a pulse is due. The zero value is manual.
type Schedule struct {
	text    string
	cadence cadence
	period  time.Duration
	day     time.Weekday
	minute  int    // of the local day
	date    string // of "at": it names an instant only together with a time zone
}

// ParseSchedule reads pi-clawa's schedule grammar, in any letter case.
func ParseSchedule(text string) (Schedule, error) {
	words := strings.Fields(strings.ToLower(text))
	if len(words) == 0 {
		return Schedule{}, errors.New("the pulse has no schedule")
	}
	s := Schedule{text: strings.Join(strings.Fields(text), " ")}
	ok := false
	switch form, rest := words[0], words[1:]; {
	case form == "manual":
		ok = len(rest) == 0
	case form == "every" && len(rest) <= 2:
		s.cadence = every
		s.period, ok = parsePeriod(strings.Join(rest, " "))
	case form == "daily" && len(rest) == 1:
		s.cadence = daily
		s.minute, ok = parseClock(rest[0])
	case form == "weekly" && len(rest) == 2:
		s.cadence = weekly
		if s.day, ok = parseWeekday(rest[0]); ok {
			s.minute, ok = parseClock(rest[1])
		}
	case form == "at":
		s.cadence, s.date = once, strings.ToUpper(strings.Join(rest, " "))
		_, ok = parseDate(s.date, time.UTC)
	}
	if !ok {
		return Schedule{}, fmt.Errorf("cannot read the schedule %q", text)
	}
	return s, nil
}

func (s Schedule) String() string { return s.text }

// Manual reports whether the pulse runs only when asked to.
func (s Schedule) Manual() bool { return s.cadence == manual }

// After returns the first slot later than t, in t's time zone, or the zero
// time if there is none. Each calendar day has exactly one daily slot, so a
// change of the clocks neither skips nor doubles a run.
func (s Schedule) After(t time.Time) time.Time {
	switch s.cadence {
	case every:
		return t.Add(s.period)
	case once:
		if at, _ := parseDate(s.date, t.Location()); at.After(t) {
			return at.In(t.Location())
		}
	case daily, weekly:
		for days := 0; ; days++ {
			if slot, ok := s.slot(t, days); ok && slot.After(t) {
				return slot
			}
		}
	case manual:
	}
	return time.Time{}
}

// DueKey is pi-clawa's name for the latest slot. We decide by time, because two
// slots can share a key, and write the key so that pi-clawa repeats no run.
func (s Schedule) DueKey(now time.Time) string {
	switch s.cadence {
	case every:
		return fmt.Sprint("interval:", now.UnixMilli()/s.period.Milliseconds())
	case once:
		if at, _ := parseDate(s.date, now.Location()); !at.After(now) {
			return fmt.Sprint("at:", at.UnixMilli())
		}
	case daily, weekly:
		for days := 0; ; days-- {
			slot, ok := s.slot(now, days)
			if !ok || slot.After(now) {
				continue
			}
			date := slot.UTC().Format(time.DateOnly)
			if s.cadence == daily {
				return fmt.Sprintf("daily:%s:%d:%d", date, s.minute/60, s.minute%60)
			}
			return fmt.Sprintf("weekly:%s:%d:%d:%d", date, s.day, s.minute/60, s.minute%60)
		}
	case manual:
	}
	return ""
}

// slot returns the slot on the calendar day that lies days from t's, if it has one.
func (s Schedule) slot(t time.Time, days int) (time.Time, bool) {
	if s.cadence == weekly && (int(t.Weekday())+days-int(s.day))%7 != 0 {
		return time.Time{}, false
	}
	slot := time.Date(t.Year(), t.Month(), t.Day()+days, 0, s.minute, 0, 0, t.Location())
	if minuteOf(slot) != s.minute {
		// The clocks jumped over this time: run at the jump, on whichever side Date fell.
		start, end := slot.ZoneBounds()
		if !end.IsZero() && end.Sub(slot) < slot.Sub(start) {
			return end, true
		}
		return start, true
	}
	return slot, true
}

func parsePeriod(text string) (time.Duration, bool) {
	name := strings.TrimLeft(text, "0123456789")
	n, err := strconv.Atoi(text[:len(text)-len(name)])
	var unit time.Duration
	switch strings.TrimSpace(name) {
	case "m", "min", "mins", "minute", "minutes":
		unit = time.Minute
	case "h", "hr", "hrs", "hour", "hours":
		unit = time.Hour
	case "d", "day", "days":
		unit = 24 * time.Hour
	default:
		return 0, false
	}
	return time.Duration(n) * unit, err == nil && n > 0 && time.Duration(n) <= maxInterval/unit
}

func parseWeekday(name string) (time.Weekday, bool) {
	for day := time.Sunday; day <= time.Saturday; day++ {
		if len(name) >= 3 && strings.HasPrefix(strings.ToLower(day.String()), name) {
			return day, true
		}
	}
	return 0, false
}

// parseDate reads the dates that people give JavaScript's Date, which takes a
// bare ISO date as UTC and anything else without an offset as local time.
func parseDate(text string, zone *time.Location) (time.Time, bool) {
	if t, err := time.Parse(time.DateOnly, text); err == nil {
		return t, true
	}
	for _, date := range []string{"2006-01-02T", "2006-01-02 ", "2006/01/02 ", "Jan 2, 2006 ", "January 2, 2006 ", "Jan 2 2006 ", "January 2 2006 ", "2 Jan 2006 ", "2 January 2006 ", "Mon, 2 Jan 2006 "} {
		for _, clock := range []string{"15:04", "15:04:05", "3:04 PM", ""} {
			for _, offset := range []string{"", "Z07:00", " Z07:00", "Z0700", " Z0700", " GMT", " UTC"} {
				in := zone
				if offset != "" {
					in = time.UTC
				}
				if t, err := time.ParseInLocation(strings.TrimSpace(date+clock+offset), text, in); err == nil {
					return t, true
				}
			}
		}
	}
	return time.Time{}, false
}
