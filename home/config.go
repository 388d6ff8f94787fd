package home

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"clawa/home/budget"
	"clawa/home/jsonc"
	"clawa/home/trust"
	"clawa/memory/store"
)

// The keys of the config, which match in any letter case.
const (
	budgetsKey  = "budgets"
	maskingKey  = "masking"
	applyKey    = "applyUnflagged"
	parallelKey = "parallelRooms"
	trustKey    = "trust"
)

const (
	maxBudget   = 1_000_000
	maxParallel = 64
)

// ParseSettings reads one version of the config on its own. What is missing or
// wrong keeps its safe default, and what is wrong is in Findings.
func ParseSettings(text string) Settings {
	s := Settings{Budgets: budget.Default(), Masking: true, ParallelRooms: 4}
	var top object
	if err := jsonc.Decode(text, &top); err != nil {
		s.fail(err)
		return s
	}
	seen := map[string]bool{}
	for _, m := range top {
		if seen[strings.ToLower(m.key)] {
			s = ParseSettings("")
			s.fail(&jsonc.Error{Line: lineOf(text, m.key), Cause: fmt.Sprintf("%q is there twice", m.key)})
			return s
		}
		seen[strings.ToLower(m.key)] = true
		if err := s.read(text, m); err != nil {
			s.report(Error, "config-invalid", lineOf(text, m.key), fmt.Sprintf("%q %v", m.key, err), "correct it; until then its default holds")
		}
	}
	return s
}

func (s *Settings) read(text string, m member) error {
	switch {
	case m.is(maskingKey):
		return m.boolean(&s.Masking)
	case m.is(applyKey):
		return m.boolean(&s.ApplyUnflagged)
	case m.is(parallelKey):
		return m.number(&s.ParallelRooms, maxParallel)
	case m.is(budgetsKey):
		return s.readBudgets(m)
	case m.is(trustKey):
		var rooms object
		if json.Unmarshal(m.value, &rooms) != nil {
			s.unreadable = true
			return errors.New("must be an object with a member for each room")
		}
		s.readRooms(text, rooms)
	default:
		s.report(Warning, "config-unknown", lineOf(text, m.key), fmt.Sprintf("%q is not a setting", m.key),
			"use budgets, masking, applyUnflagged, parallelRooms or trust")
	}
	return nil
}

func (s *Settings) readBudgets(m member) error {
	wrong := fmt.Errorf(`takes "document" and "total", each a whole number from 1 to %d`, maxBudget)
	var budgets object
	if json.Unmarshal(m.value, &budgets) != nil {
		return wrong
	}
	limits := s.Budgets
	for _, b := range budgets {
		limit := map[string]*int{"document": &limits.Document, "total": &limits.Total}[strings.ToLower(b.key)]
		if limit == nil || b.number(limit, maxBudget) != nil {
			return wrong
		}
	}
	s.Budgets = limits
	return nil
}

func (s *Settings) readRooms(text string, rooms object) {
	listed := map[string]bool{}
	for _, m := range rooms {
		entry, err := readEntry(m)
		key := trust.Canonical(m.key)
		switch {
		case err != nil:
			entry.Tier = 0 // Invalid, and so refused.
		case listed[key]:
			err = errors.New("it is listed more than once")
		default:
			err = entry.Check()
		}
		if err != nil {
			s.report(Error, "trust-invalid", lineOf(text, m.key), fmt.Sprintf("the room %q is refused: %v", m.key, err), "correct it with clawa trust set, or remove it")
		}
		s.Trust, listed[key] = append(s.Trust, entry), true
	}
}

// readEntry is strict: a mistyped "owner" must not open a room to everyone.
func readEntry(m member) (trust.Entry, error) {
	entry := trust.Entry{Key: m.key}
	var fields object
	if json.Unmarshal(m.value, &fields) != nil {
		return entry, errors.New(`write it as {"tier": "T3"}`)
	}
	targets := map[string]any{"tier": &entry.Tier, "owner": &entry.Owner, "name": &entry.Name}
	for _, f := range fields {
		name := strings.ToLower(f.key)
		if targets[name] == nil {
			return entry, fmt.Errorf("%q is repeated, or is not tier, owner or name", f.key)
		}
		if json.Unmarshal(f.value, targets[name]) != nil {
			return entry, fmt.Errorf(`%q must be in quotes, and a tier one of "T1" to "T5"`, f.key)
		}
		delete(targets, name)
	}
	return entry, nil
}

func (s *Settings) fail(err error) {
	finding := ConfigFinding(ConfigPath, err)
	finding.Fix += "; until then the defaults hold and every room but the terminal is refused"
	s.Findings, s.unreadable = append(s.Findings, finding), true
}

func (s *Settings) report(severity Severity, rule string, line int, message, fix string) {
	s.Findings = append(s.Findings, Finding{Rule: rule, Severity: severity, Path: ConfigPath, Line: line, Message: message, Fix: fix})
}

// StripSettings returns the config as a baseline may approve it: without its
// rooms, and without any safety setting that it loosens.
func StripSettings(data []byte) []byte {
	nothing := []byte("{}\n")
	text, err := store.Decode(data)
	s := ParseSettings(text)
	// Repairing a comma in a broken baseline would approve all that it holds.
	if err != nil || s.unreadable {
		return nothing
	}
	var top object
	_ = jsonc.Decode(text, &top) // It was just parsed.
	for _, m := range top {
		if m.is(trustKey) && len(s.Trust) > 0 || m.is(maskingKey) && !s.Masking || m.is(applyKey) && s.ApplyUnflagged {
			if text, err = jsonc.Remove(text, m.key); err != nil {
				return nothing
			}
		}
	}
	return store.Encode(text, data)
}

// object is a JSON object in order and with its repeats, which a map would hide.
type object []member

type member struct {
	key   string
	value json.RawMessage
}

func (o *object) UnmarshalJSON(data []byte) error {
	dec := json.NewDecoder(bytes.NewReader(data))
	if open, err := dec.Token(); err != nil || open != json.Delim('{') {
		return errors.New("expected an object")
	}
	for dec.More() {
		key, err := dec.Token()
		if err != nil {
			return err
		}
		m := member{key: fmt.Sprint(key)}
		if err := dec.Decode(&m.value); err != nil {
			return err
		}
		*o = append(*o, m)
	}
	return nil
}

func (m member) is(key string) bool { return strings.EqualFold(m.key, key) }

func (m member) boolean(to *bool) error {
	if json.Unmarshal(m.value, to) != nil {
		return errors.New("must be true or false")
	}
	return nil
}

func (m member) number(to *int, most int) error {
	var n int
	if json.Unmarshal(m.value, &n) != nil || n < 1 || n > most {
		return fmt.Errorf("must be a whole number from 1 to %d", most)
	}
	*to = n
	return nil
}

// lineOf finds the last line that names key, or 0. Examples in comments come first.
func lineOf(text, key string) int {
	at := strings.LastIndex(text, `"`+key+`"`)
	if at < 0 {
		return 0
	}
	return 1 + strings.Count(text[:at], "\n")
}
