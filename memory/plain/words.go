package plain

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// Number writes n with thousands separators: 9,412.
func Number(n int) string {
	s := strconv.Itoa(n)
	for i := len(s) - 3; i > 0 && s[i-1] != '-'; i -= 3 {
		s = s[:i] + "," + s[i:]
	}
	return s
}

// Count writes n with a noun whose plural ends in s: "1 page", "1,200 pages".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Number(n) + " " + noun
}

// And writes a list: "a, b and c".
func And(parts []string) string {
	if last := len(parts) - 1; last > 0 {
		return strings.Join(parts[:last], ", ") + " and " + parts[last]
	}
	return strings.Join(parts, "")
}

// Some writes the first three names, and counts the rest: "a, b, c and 2 more".
func Some(names []string) string {
	const most = 3
	if len(names) > most {
		names = append(names[:most:most], Number(len(names)-most)+" more")
	}
	return And(names)
}

// Size writes a number of bytes in decimal units: "1.5 MB".
func Size(bytes int64) string {
	switch {
	case bytes < 1000:
		return fmt.Sprintf("%d B", bytes)
	case bytes < 999_500:
		return fmt.Sprintf("%.0f KB", float64(bytes)/1e3)
	}
	return fmt.Sprintf("%.1f MB", float64(bytes)/1e6)
}

// When writes t in local time, leaving out what it shares with now: "14:02", "3 Jan 14:02", "3 Jan 2025".
func When(t, now time.Time) string {
	t, now = t.Local(), now.Local()
	switch {
	case t.Year() != now.Year():
		return t.Format("2 Jan 2006")
	case t.YearDay() != now.YearDay():
		return t.Format("2 Jan 15:04")
	}
	return t.Format("15:04")
}
