package pulse

import (
	"database/sql"
	"errors"
	"time"

	"clawa/home"
	"clawa/home/pulse/spec"
)

// A Summary is a pulse with its past and its future.
type Summary struct {
	Pulse
	Next   time.Time // zero if no run is planned
	Last   time.Time // zero if it has not run
	Failed bool
	Result string // of the last run, or why it failed
	Risks  []spec.Risk
}

// Runs returns the planned runs before a time, if none is held up.
func (s Summary) Runs(before time.Time) (runs []time.Time) {
	for at := s.Next; !at.IsZero() && at.Before(before); at = s.next(mark{LastRunAt: at.UnixMilli()}, at) {
		runs = append(runs, at)
	}
	return runs
}

// Overview describes every pulse and writes nothing. With an error it still
// returns what is known.
func Overview(h *home.Home, now time.Time) ([]Summary, error) {
	pulses, unlisted := List(h)
	marks, _, unmarked := readMarks(h)
	db, err := h.PeekState()
	var all []Summary
	for _, p := range pulses {
		s, m := Summary{Pulse: p, Risks: p.Risks(h.Settings().Trust.TierOf)}, marks[p.Key()]
		if p.Status() == On {
			s.Next = p.next(m, now)
		}
		var started int64
		if err == nil {
			err = db.QueryRow(`SELECT started_at, failed, result FROM pulse_runs WHERE key = ?`, p.Key()).Scan(&started, &s.Failed, &s.Result)
			if errors.Is(err, sql.ErrNoRows) {
				err = nil
			}
		}
		if m.LastRunAt > started { // under way, cut short, or run by pi-clawa
			started, s.Failed, s.Result = m.LastRunAt, false, ""
		}
		if started > 0 {
			s.Last = time.UnixMilli(started)
		}
		all = append(all, s)
	}
	return all, errors.Join(unlisted, unmarked, err)
}
