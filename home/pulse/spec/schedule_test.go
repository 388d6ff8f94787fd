package spec

import (
	"testing"
	"time"
	_ "time/tzdata"
)

func at(t *testing.T, zone, text string) time.Time {
	t.Helper()
	loc, err := time.LoadLocation(zone)
	if err != nil {
		t.Fatal(err)
	}
	when, err := time.ParseInLocation("2006-01-02 15:04", text, loc)
	if err != nil {
		t.Fatal(err)
	}
	return when
}

func TestSchedules(t *testing.T) {
	now := at(t, "Europe/Berlin", "2026-06-03 10:00") // a Wednesday
	for text, want := range map[string][2]string{
		"manual":                       {"0001-01-01 00:00", ""},
		"every 30m":                    {"2026-06-03 10:30", "interval:989152"},
		"Every 2 Days":                 {"2026-06-05 10:00", "interval:10303"},
		"daily 0:05":                   {"2026-06-04 00:05", "daily:2026-06-02:0:5"},
		"daily 10:00":                  {"2026-06-04 10:00", "daily:2026-06-03:10:0"},
		"weekly Sunday 09:00":          {"2026-06-07 09:00", "weekly:2026-05-31:0:9:0"},
		"weekly wed 11:00":             {"2026-06-03 11:00", "weekly:2026-05-27:3:11:0"},
		"at 2026-07-01T09:00":          {"2026-07-01 09:00", ""},
		"at 2026-07-01t09:00:00.000z":  {"2026-07-01 11:00", ""},
		"at 2026-07-01T09:00:00-04:00": {"2026-07-01 15:00", ""},
		"at 2026-07-01":                {"2026-07-01 02:00", ""},
		"at July 1, 2026 9:30 pm":      {"2026-07-01 21:30", ""},
		"at 1970-01-02":                {"0001-01-01 00:00", "at:86400000"},
	} {
		s, err := ParseSchedule(text)
		if got := [2]string{s.After(now).Format("2006-01-02 15:04"), s.DueKey(now)}; err != nil || got != want {
			t.Errorf("%s: got %v, %v; want %v", text, got, err, want)
		}
	}
	for _, text := range []string{"", "every", "every 0m", "every 1 0m", "every 5s", "every 99999999999d", "daily 24:00", "weekly m 9:00", "at noon", "0 9 * * *"} {
		if _, err := ParseSchedule(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}

func TestEveryDayOfTheYearRunsOnce(t *testing.T) {
	for _, zone := range []string{"Europe/Berlin", "America/New_York", "America/Santiago", "Australia/Lord_Howe"} {
		for _, clock := range []string{"0:00", "0:30", "1:30", "2:00", "2:15", "2:30", "3:00", "23:30"} {
			s, _ := ParseSchedule("daily " + clock)
			run := at(t, zone, "2025-12-31 23:59")
			for day := 1; day <= 365; day++ {
				if run = s.After(run); run.YearDay() != day || minuteOf(run) < s.minute || minuteOf(run) > s.minute+60 {
					t.Fatalf("%s, daily %s: day %d ran at %s", zone, clock, day, run)
				}
			}
		}
	}
}

func TestQuietHours(t *testing.T) {
	for _, c := range [][3]string{
		{"22:00-7:00", "2026-06-03 21:59", "2026-06-03 21:59"},
		{"22:00-7:00", "2026-06-03 22:00", "2026-06-04 07:00"},
		{"9:00-17:00", "2026-06-03 17:00", "2026-06-03 17:00"},
		{"22:00-2:30", "2026-03-28 23:00", "2026-03-29 03:00"},
		{"", "2026-06-03 00:00", "2026-06-03 00:00"},
	} {
		q, err := parseQuiet(c[0])
		if got := q.Over(at(t, "Europe/Berlin", c[1])); err != nil || !got.Equal(at(t, "Europe/Berlin", c[2])) {
			t.Errorf("%v: got %s, %v", c, got, err)
		}
	}
}

func FuzzParseSchedule(f *testing.F) {
	for _, seed := range []string{"every 5 min", "daily 9:00", "weekly tue 0:00", "at 2 Jan 2030 9:00 GMT"} {
		f.Add(seed)
	}
	now := time.Unix(1_800_000_000, 0).UTC()
	f.Fuzz(func(t *testing.T, text string) {
		s, _ := ParseSchedule(text)
		if next := s.After(now); !next.IsZero() && (!next.After(now) || s.DueKey(next) == s.DueKey(now)) {
			t.Fatalf("%q: next run %s", text, next)
		}
	})
}
