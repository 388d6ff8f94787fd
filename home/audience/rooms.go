package audience

import (
	"fmt"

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

// Gets says in words what a tier is given.
type Gets struct {
	Sees   string `json:"sees"`
	Tools  string `json:"tools"`
	Limits string `json:"limits"`
}

// Explain words what a room at a tier gets of the surveyed home.
func Explain(survey []Shared, tier trust.Tier) Gets {
	limits := tier.Limits()
	size := fmt.Sprintf("%d KiB a message", limits.MessageBytes>>10)
	switch {
	case !tier.Heard():
		return Gets{Sees: "nothing: no model call is made", Tools: "none", Limits: "every message is refused"}
	case tier == trust.T1:
		return Gets{Sees: "everything, private memory included", Tools: "all, the shell included", Limits: size}
	}
	gets := Gets{Sees: "nothing yet: no line is shared with " + tier.String(), Tools: "none", Limits: fmt.Sprintf("%s, %d a minute", size, limits.PerMinute)}
	if lines, files := Total(survey, tier); lines > 0 {
		gets.Sees = plain.Count(lines, "shared line") + " in " + plain.Count(files, "file")
	}
	if len(trust.Room{Tier: tier}.Tools()) > 0 {
		gets.Tools = "search and read shared memory; its own history"
	}
	return gets
}
