package crew

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"clawa/home/pulse"
	"clawa/memory/plain"
	"clawa/tui/ui"
)

// A week is the runs planned for seven days, starting with today.
type week struct {
	now  time.Time
	days [7]struct {
		hours [24]bool
		runs  int
		first time.Time
	}
}

// newWeek returns nil if none of the pulses runs within the week.
func newWeek(now time.Time, pulses ...pulse.Summary) (w *week) {
	var ends []time.Time
	for day := range len(w.days) {
		ends = append(ends, time.Date(now.Year(), now.Month(), now.Day()+day+1, 0, 0, 0, 0, now.Location()))
	}
	for _, p := range pulses {
		for _, at := range p.Runs(ends[len(ends)-1]) {
			if w == nil {
				w = &week{now: now}
			}
			day := &w.days[slices.IndexFunc(ends, at.Before)]
			if day.runs++; day.runs == 1 || at.Before(day.first) {
				day.first = at
			}
			day.hours[at.Hour()] = true
		}
	}
	return w
}

// week draws a row for each day and a cell for each hour.
func (d *sheet) week(w *week) {
	if w == nil {
		return
	}
	const label, note = 7, 12
	gap := ui.Spaces(min(max((d.width-label-note)/24, 1), 2) - 1)
	d.rule("The coming week")
	scale := ui.Spaces(label)
	for hour := 0; hour < 24; hour += 6 {
		scale += ui.Fit(strconv.Itoa(hour)+":00", 6*(1+len(gap)))
	}
	d.lines = append(d.lines, d.t.Muted.Render(scale))
	planned, free := d.t.Glow.Render("●"), d.t.Faint.Render("·")
	for i, day := range w.days {
		name := w.now.AddDate(0, 0, i).Format("Mon 2")
		if i == 0 {
			name = "Today"
		}
		var line strings.Builder
		line.WriteString(d.t.Muted.Render(ui.Fit(name, label)))
		for hour, runs := range day.hours {
			switch {
			case runs:
				line.WriteString(planned)
			case i == 0 && hour < w.now.Hour():
				line.WriteByte(' ')
			default:
				line.WriteString(free)
			}
			line.WriteString(gap)
		}
		if day.runs == 1 {
			line.WriteString("  " + day.first.Format("15:04"))
		} else if day.runs > 1 {
			line.WriteString("  " + plain.Count(day.runs, "run"))
		}
		d.lines = append(d.lines, line.String())
	}
}
