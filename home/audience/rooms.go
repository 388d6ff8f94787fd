package audience

import (
	"cmp"
	"fmt"
	"slices"

	"clawa/home"
	"clawa/home/trust"
	"clawa/memory/plain"
)

// PiClawaNotice is what to tell the owner of a home that pi-clawa runs.
const PiClawaNotice = "pi-clawa runs this home, and its own Discord adapter does not pass through these tiers: " +
	"whoever it answers gets every document and tool. `clawa adopt` puts the home behind them."

// Listed is a room of the trust list, as the owner is shown it.
type Listed struct {
	trust.Entry            // With the tier in force.
	Waiting     trust.Tier `json:"waiting,omitempty"` // What the file asks for, until that is reviewed.
	Problem     string     `json:"problem,omitempty"` // Why it is refused although it is listed.
}

// Rooms returns the trust list in the file's order.
func Rooms(s home.Settings) []Listed {
	rooms := make([]Listed, len(s.Trust))
	for i, e := range s.Trust {
		rooms[i].Entry = e
		if _, _, err := s.Trust.Find(e.Key); err != nil {
			rooms[i].Tier, rooms[i].Problem = trust.T5, err.Error()
		} else if asked, waits, _ := s.Waiting.Find(e.Key); waits {
			rooms[i].Waiting = asked.Tier
		}
	}
	return rooms
}

// Describe counts rooms by kind, as in "2 groups and 1 pulse".
func Describe(keys []string) string { return plain.And(byKind(keys)) }

func byKind(keys []string) []string {
	counts := map[string]int{}
	for _, key := range keys {
		switch k, err := trust.ParseKey(key); {
		case err != nil:
			counts["pulse"]++
		case k.Kind == trust.Direct:
			counts["direct room"]++
		default:
			counts[cmp.Or(string(k.Kind), "other room")]++
		}
	}
	var parts []string
	for _, noun := range []string{"group", "channel", "direct room", "other room", "pulse"} {
		if counts[noun] > 0 {
			parts = append(parts, plain.Count(counts[noun], noun))
		}
	}
	return parts
}

// Name is Describe with the first few rooms called by their names, as in
// "Book club, Family and 2 pulses".
func Name(list trust.List, keys []string) string {
	const most = 3
	named := map[string]string{}
	for _, e := range list {
		named[e.Key] = e.Name
	}
	var names, others []string
	for _, key := range keys {
		if named[key] != "" && len(names) < most {
			names = append(names, named[key])
		} else {
			others = append(others, key)
		}
	}
	return plain.And(append(names, byKind(others)...))
}

// Gets says in words what a tier is given.
type Gets struct {
	Sees   string `json:"sees"`
	Tools  string `json:"tools"`
	Limits string `json:"limits"`

	// Misses says why the tier gets less than the files seem to share.
	Misses []string `json:"misses,omitempty"`
}

// Explain words what a room at a tier gets of the surveyed home.
func Explain(survey []Shared, tier trust.Tier) Gets {
	limits := tier.Limits()
	size := plain.Number(limits.MessageBytes>>10) + " KiB a message"
	switch {
	case !tier.Heard():
		return Gets{Sees: "nothing: no model call is made", Tools: "none", Limits: "every message is refused"}
	case tier == trust.T1:
		return Gets{Sees: "everything, private memory included", Tools: "all, the shell included", Limits: size}
	}
	gets := Gets{Sees: "nothing: no line is shared yet", Tools: "none", Limits: fmt.Sprintf("%s, %d a minute", size, limits.PerMinute)}
	waiting := 0
	for _, row := range survey {
		if waiting += row.waiting[tier]; len(row.Problems) > 0 {
			gets.Misses = append(gets.Misses, fmt.Sprintf("%s:%d: %s", row.Path, row.Problems[0].Line, row.Problems[0].Message))
		}
	}
	if waiting > 0 {
		gets.Sees = "nothing: its sharing is waiting for review"
		gets.Misses = slices.Insert(gets.Misses, 0, plain.Count(waiting, "line")+" that you have yet to accept: see clawa review")
	}
	if lines, files := Total(survey, tier); lines > 0 {
		gets.Sees = plain.Count(lines, "shared line") + " in " + plain.Count(files, "file")
	}
	if len(trust.Room{Tier: tier}.Tools()) > 0 {
		gets.Tools = "shared memory, and its own history"
	}
	return gets
}
