// Package trust decides who is heard, what they see and which tools they get.
//
// It is pure: keys, lists and texts go in, and decisions come out. Every zero
// value and everything that cannot be read fails closed: an unknown room is
// refused, and unmarked text is private.
package trust

import (
	"errors"
	"fmt"
	"strings"
)

// Tier is how far a room is trusted. As the audience of a line it is the
// lowest tier that the line reaches: T3 reaches T1, T2 and T3.
type Tier int

// The tiers, most trusted first. Any other value counts as T5.
const (
	T1 Tier = iota + 1 // the owner, in private
	T2                 // small trusted rooms, and pulses
	T3                 // trusted groups
	T4                 // public rooms
	T5                 // everything else: no model call is made
)

// ParseTier reads "T1" to "T5", in either letter case.
func ParseTier(s string) (Tier, error) {
	s = strings.TrimSpace(s)
	if len(s) != 2 || s[0] != 'T' && s[0] != 't' || s[1] < '1' || s[1] > '5' {
		return T5, errors.New("a tier is one of T1, T2, T3, T4 and T5")
	}
	return Tier(s[1] - '0'), nil
}

// Heard reports whether a room at this tier gets a model call at all.
func (t Tier) Heard() bool { return t >= T1 && t <= T4 }

// Sees reports whether a room at this tier sees a line with that audience.
func (t Tier) Sees(audience Tier) bool {
	return t == T1 || t.Heard() && audience.Heard() && t <= audience
}

func (t Tier) String() string {
	if !t.Heard() {
		t = T5
	}
	return fmt.Sprintf("T%d", int(t))
}

// Name says in a few words who is at this tier.
func (t Tier) Name() string {
	switch t {
	case T1:
		return "you, in private"
	case T2:
		return "small trusted room"
	case T3:
		return "trusted group"
	case T4:
		return "public room"
	}
	return "refused"
}

// MarshalText makes a tier "T3" in JSON.
func (t Tier) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// UnmarshalText is ParseTier.
func (t *Tier) UnmarshalText(text []byte) (err error) {
	*t, err = ParseTier(string(text))
	return err
}

// Limits bound what one room may ask of the model.
type Limits struct {
	MessageBytes int // the size of one message
	PerMinute    int // messages accepted in any minute; 0 is no limit
	Requests     int // to the model, in one turn
}

// Limits returns the size and rate limits of the tier.
func (t Tier) Limits() Limits {
	switch t {
	case T1:
		return Limits{MessageBytes: 1 << 20, Requests: 100}
	case T2:
		return Limits{MessageBytes: 128 << 10, PerMinute: 60, Requests: 100}
	case T3:
		return Limits{MessageBytes: 32 << 10, PerMinute: 30, Requests: 40}
	case T4:
		return Limits{MessageBytes: 8 << 10, PerMinute: 10, Requests: 20}
	}
	return Limits{}
}
