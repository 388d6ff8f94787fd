package trust

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Kind is the sort of room that a key says it names.
type Kind string

// The kinds of room that a gateway can name.
const (
	Unstated Kind = "" // as in agent:main:main
	Direct   Kind = "direct"
	Group    Kind = "group"
	Channel  Kind = "channel"
)

// TerminalKey is the key of the owner's terminal.
const TerminalKey = "terminal"

// maxID bounds keys and senders, which are stored and shown.
const maxID = 512

// Key is a gateway's name for a room, taken apart.
type Key struct {
	Platform string
	Kind     Kind
	ID       string

	// Canonical is the whole key with dm spelled direct and room spelled
	// channel. Two keys name one room exactly when these are equal.
	Canonical string
}

// ParseKey reads <platform>:<kind>:<id>, or the same after agent:<name>:. A key
// of any other shape is valid, and its kind is Unstated. The keys that only
// clawa gives out, terminal and pulse:…, are errors.
func ParseKey(key string) (Key, error) {
	if err := checkID("room key", key); err != nil {
		return Key{}, err
	}
	first, _, _ := strings.Cut(key, ":")
	if strings.EqualFold(first, TerminalKey) || strings.EqualFold(first, "pulse") {
		return Key{}, errors.New("terminal and pulse: are clawa's own rooms, and no gateway can claim them")
	}
	at := 0
	if first == "agent" {
		at = 2
	}
	parts := strings.SplitN(key, ":", at+3)
	if len(parts) < at+3 {
		return Key{Canonical: key}, nil
	}
	platform, kind, id := parts[at], kindOf(parts[at+1]), parts[at+2]
	// With a kind in the platform's place, as in agent:main:group:dm:7, what
	// follows is part of an id, and an id must never be read as a kind.
	if kind == Unstated || id == "" || platform == "" || kindOf(strings.ToLower(platform)) != Unstated {
		return Key{Canonical: key}, nil
	}
	parts[at+1] = string(kind)
	return Key{Platform: platform, Kind: kind, ID: id, Canonical: strings.Join(parts, ":")}, nil
}

// Canonical returns the one spelling of any room's key, clawa's own included.
func Canonical(key string) string {
	if k, err := ParseKey(key); err == nil {
		return k.Canonical
	}
	return key
}

func kindOf(word string) Kind {
	switch word {
	case "direct", "dm":
		return Direct
	case "group":
		return Group
	case "channel", "room":
		return Channel
	}
	return Unstated
}

// CheckSender reports why id cannot be a sender's or an owner's id.
func CheckSender(id string) error { return checkID("sender id", id) }

func checkID(what, id string) error {
	switch {
	case id == "":
		return fmt.Errorf("the %s is empty", what)
	case len(id) > maxID:
		return fmt.Errorf("the %s is longer than %d bytes", what, maxID)
	case !utf8.ValidString(id) || strings.ContainsFunc(id, func(r rune) bool { return !unicode.IsPrint(r) }):
		return fmt.Errorf("the %s holds a control or invisible character", what)
	case id != strings.TrimSpace(id):
		return fmt.Errorf("the %s starts or ends with a space", what)
	}
	return nil
}
