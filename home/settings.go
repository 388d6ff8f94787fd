package home

import (
	"fmt"
	"slices"

	"clawa/home/budget"
	"clawa/home/trust"
	"clawa/memory/store"
)

// Settings is what .clawa/config.jsonc says.
type Settings struct {
	Budgets        budget.Limits
	Masking        bool // Secrets are masked before they are sent.
	ApplyUnflagged bool // The consolidator's unflagged proposals are written at once.
	ParallelRooms  int  // How many rooms below T1 may have a turn running.

	Trust   trust.List // The rooms, at the tiers in force.
	Waiting trust.List // Entries of the file that take effect only once reviewed.

	Findings []Finding

	unreadable bool // The trust list or the state could not be read.
}

// Settings returns the settings in force, read afresh. Each safety setting is
// the stricter of its reviewed and its current value, so the agent cannot loosen
// one by editing the file. It never fails: what cannot be read is a finding, and
// leaves the safe default.
func (h *Home) Settings() Settings {
	file, err := h.Store.Read(ConfigPath)
	var text string
	if err == nil {
		text, err = store.Decode(file.Data)
	}
	if err != nil {
		s := ParseSettings("")
		s.fail(err)
		return s
	}
	s := ParseSettings(text)
	if h.Runtime == RuntimePiClawa {
		s.Budgets = budget.Default() // pi-clawa does not read our config.
	}
	if s.Masking && !s.ApplyUnflagged && len(s.Trust) == 0 {
		return s // Nothing is loosened, so the state need not be opened.
	}
	reviewed, err := h.ReviewedText(ConfigPath)
	s.tighten(ParseSettings(reviewed), text)
	if err != nil {
		// Nothing is known to wait: it may all have been accepted.
		s.unreadable, s.Waiting = true, nil
		s.Findings = slices.DeleteFunc(s.Findings, func(f Finding) bool { return f.Rule == "trust-waiting" })
		s.report(Error, "trust-unreadable", 0, "its reviewed version cannot be read, so every room but the terminal is refused", "restore "+StatePath+" from a backup, or move it aside and accept the list again")
	}
	return s
}

func (s *Settings) tighten(reviewed Settings, text string) {
	waits := func(key, what string) {
		s.report(Warning, "trust-waiting", lineOf(text, key), what+" is waiting for review, and is not in force", "accept or reject it with clawa review")
	}
	if !s.Masking && reviewed.Masking {
		s.Masking = true
		waits(maskingKey, "turning masking off")
	}
	if s.ApplyUnflagged && !reviewed.ApplyUnflagged {
		s.ApplyUnflagged = false
		waits(applyKey, "applying proposals at once")
	}
	s.Waiting = trust.Widened(reviewed.Trust, s.Trust)
	s.Trust = trust.Stricter(reviewed.Trust, s.Trust)
	for _, e := range s.Waiting {
		waits(e.Key, fmt.Sprintf("admitting %q as %v", e.Key, e.Tier))
	}
}

// Decide returns the room that a gateway's key and sender get.
func (s Settings) Decide(key, sender string) trust.Room {
	room := s.Trust.Decide(key, sender)
	if asked := s.Waiting.Decide(key, sender); asked.Tier < room.Tier {
		if room.Tier == trust.T5 {
			room.Reason = "not admitted yet"
		}
		room.Reason += fmt.Sprintf("; a change to %v is waiting for review", asked.Tier)
	}
	return s.Confirm(room)
}

// Confirm returns the room as it is, or refused if the trust list cannot be read.
// It is for a pulse, which the list does not name.
func (s Settings) Confirm(room trust.Room) trust.Room {
	if s.unreadable {
		return trust.Refused(room.Key, room.Sender, "the trust list cannot be read: see clawa check")
	}
	return room
}

// Fault says why the trust list cannot be read, if it cannot.
func (s Settings) Fault() error {
	if !s.unreadable {
		return nil
	}
	f := s.Findings[len(s.Findings)-1]
	return fmt.Errorf("%s: %s; %s", f.Path, f.Message, f.Fix)
}

// ReviewedText returns the reviewed version of a file, and writes nothing. It is
// empty if there is none.
func (h *Home) ReviewedText(file string) (string, error) {
	ledger, err := h.PeekLedger()
	if err != nil {
		return "", err
	}
	reviewed, err := ledger.Reviewed(file)
	if err != nil {
		return "", err
	}
	text, err := store.Decode(reviewed.Data)
	if err != nil {
		return "", nil // Bytes that are not text approve nothing.
	}
	return text, nil
}
