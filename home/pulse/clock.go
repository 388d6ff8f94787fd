package pulse

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"time"

	"clawa/home"
	"clawa/home/jsonc"
	"clawa/memory/store"
)

// StatePath is pi-clawa's record of when pulses ran. We keep it as pi-clawa
// does, so a home can move between the two without a run being repeated.
const StatePath = ".pi/pulses.json"

// A mark is one pulse's entry there. Times are in milliseconds since 1970.
type mark struct {
	FirstSeenAt int64  `json:"firstSeenAt,omitempty"`
	LastRunAt   int64  `json:"lastRunAt,omitempty"`
	LastDueKey  string `json:"lastDueKey,omitempty"`
	DeferUntil  int64  `json:"deferUntil,omitempty"`
}

type stateFile struct {
	Pulses map[string]mark `json:"pulses"`
}

func readMarks(h *home.Home) (map[string]mark, store.Version, error) {
	file, err := h.Store.Read(StatePath)
	if err != nil {
		return nil, "", err
	}
	var state stateFile
	text, _ := store.Decode(file.Data) // bad bytes are no JSON either
	if err := jsonc.Decode(text, &state); err != nil {
		return nil, "", fmt.Errorf("%s: %w; delete it to start every schedule afresh", StatePath, err)
	}
	return state.Pulses, file.Version, nil
}

// next returns when the pulse should start, which is never before now. However
// many slots were missed, there is one late run. The zero time means never.
func (p Pulse) next(m mark, now time.Time) time.Time {
	since := now
	if at := max(m.FirstSeenAt, m.LastRunAt); at > 0 {
		since = time.UnixMilli(at).In(now.Location())
	}
	slot := p.Schedule.After(since)
	if slot.IsZero() {
		return slot
	}
	return p.Quiet.Over(time.UnixMilli(max(slot.UnixMilli(), now.UnixMilli(), m.DeferUntil)).In(now.Location()))
}

// Claim returns the pulses that are due and not busy, and when the next one will
// be. It records them as run first: a pulse may act on the world, so after a
// crash it is better missed than repeated.
func Claim(h *home.Home, now time.Time, busy func(key string) bool) (due []Pulse, next time.Time, err error) {
	pulses, unlisted := List(h)
	before, version, err := readMarks(h)
	if err != nil {
		return nil, next, err
	}
	marks := map[string]mark{}
	if unlisted != nil {
		maps.Copy(marks, before) // unreadable is not removed
	}
	for _, p := range pulses {
		m, seen := before[p.Key()]
		if p.Status() == Invalid && seen {
			marks[p.Key()] = m // a slip of the editor should not cost a run
		}
		if p.Status() == Invalid || p.Status() == Off || p.Schedule.Manual() {
			continue
		}
		// A mark from the far future was made while the clock was wrong.
		if at := max(m.FirstSeenAt, m.LastRunAt); at == 0 || at > now.Add(24*time.Hour).UnixMilli() {
			m = mark{FirstSeenAt: now.UnixMilli(), LastDueKey: p.Schedule.DueKey(now)}
		}
		switch at := p.next(m, now); {
		case p.Held, busy(p.Key()), at.IsZero():
		case !at.After(now):
			m.LastRunAt, m.LastDueKey, m.DeferUntil = now.UnixMilli(), p.Schedule.DueKey(now), 0
			due = append(due, p)
		case next.IsZero() || at.Before(next):
			next = at
		}
		marks[p.Key()] = m
	}
	if !maps.Equal(before, marks) {
		data, _ := json.MarshalIndent(stateFile{marks}, "", "  ") // numbers and strings always encode
		if err := h.Store.Write(store.Change{Path: StatePath, Expect: version, Data: append(data, '\n')}); err != nil {
			return nil, next, errors.Join(unlisted, err)
		}
	}
	return due, next, unlisted
}
