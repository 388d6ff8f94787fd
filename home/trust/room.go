package trust

import (
	"path"
	"slices"
	"strings"
)

// Room is where one turn comes from, and what that entitles it to. It survives
// a round trip through JSON. The zero Room is refused.
type Room struct {
	Key    string `json:"key"` // as it was given
	Tier   Tier   `json:"tier"`
	Reason string `json:"reason"` // why it has that tier
	Sender string `json:"sender,omitempty"`
	Grants Grants `json:"grants,omitzero"`
	Task   string `json:"task,omitempty"` // the version of a pulse's task
}

// Grants is what a pulse's reviewed PULSE.md gives it beyond its tier. Any other
// room can be granted only the Discord tools, which act on the room itself.
type Grants struct {
	Tools    []string `json:"tools,omitempty"`
	Read     []string `json:"read,omitempty"`     // files or folders, from the home's root
	Channels []string `json:"channels,omitempty"` // where it may post
}

// Terminal is the owner's own room.
func Terminal() Room {
	return Room{Key: TerminalKey, Tier: T1, Reason: "the terminal is always T1"}
}

// Pulse is the room of one pulse. The grants must come from reviewed text.
func Pulse(clawa, id string, grants Grants) Room {
	return Room{Key: "pulse:" + clawa + ":" + id, Tier: T2, Reason: "a pulse runs at T2", Grants: grants}
}

// Refused is a room at T5.
func Refused(key, sender, reason string) Room {
	return Room{Key: key, Tier: T5, Sender: sender, Reason: reason}
}

// IsPulse reports whether the room is a pulse's.
func (r Room) IsPulse() bool { return r.Tier == T2 && strings.HasPrefix(r.Key, "pulse:") }

// Granted reports whether a pulse's read grant covers the whole of a file.
func (r Room) Granted(file string) bool {
	if file = path.Clean(file); !r.IsPulse() || Private(file) {
		return false
	}
	return slices.ContainsFunc(r.Grants.Read, func(grant string) bool {
		grant = path.Clean(grant)
		return file == grant || strings.HasPrefix(file, grant+"/")
	})
}

// Private reports whether a path is under memory/private/ (or an older
// vault/private/), in any letter case. Such a page is T1 whatever it says.
func Private(file string) bool {
	inVault := false
	for part := range strings.SplitSeq(path.Clean(file), "/") {
		if inVault && strings.EqualFold(part, "private") {
			return true
		}
		inVault = strings.EqualFold(part, "memory") || strings.EqualFold(part, "vault")
	}
	return false
}
