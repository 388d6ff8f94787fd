// Package scan finds secrets, private account numbers and hidden text, and
// masks them for a model or for the screen.
//
// Secrets are found by gitleaks' rules and a few of our own. Nothing written in
// a text can switch a rule off: only the dismissals handed to New do.
package scan

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
)

// Kind says what sort of thing a Match is.
type Kind string

// The kinds double as the names of the findings that they raise.
const (
	Secret  Kind = "secret"
	Hidden  Kind = "hidden-text"
	Account Kind = "account-id"
)

// Match is one stretch of a text. It holds none of that text, so it is safe to
// log or print.
type Match struct {
	Kind       Kind
	Rule       string // such as "github-pat" or "tag-characters"
	Start, End int    // byte offsets
	Line       int    // of Start, counted from 1
}

// Fingerprint identifies what m matched in text, wherever it stands. A weak
// password can be guessed from its fingerprint, so keep it on this machine.
func (m Match) Fingerprint(text string) string {
	found := text[m.Start:m.End]
	if m.Kind == Hidden {
		// One invisible character is like any other: its line tells them apart.
		// Only so much of it, or a long line full of them would take quadratic time.
		const reach = 512
		from := max(0, m.Start-reach)
		near := text[from:min(len(text), m.End+reach)]
		found = strings.TrimSpace(lineAround(near, m.Start-from, m.End-from).of(near))
	}
	sum := sha256.Sum256([]byte(string(m.Kind) + "\x00" + found))
	return hex.EncodeToString(sum[:])
}

// Scanner scans texts. It is safe for concurrent use, and the zero value is a
// scanner with nothing dismissed.
type Scanner struct {
	key       string
	dismissed map[string]bool
}

// New returns a scanner that passes over the dismissed fingerprints. The key
// salts the masks, so that a provider cannot test guesses against them; it must
// stay the same for as long as masks may be written back.
func New(key string, dismissed ...string) *Scanner {
	s := &Scanner{key: key, dismissed: make(map[string]bool, len(dismissed))}
	for _, fingerprint := range dismissed {
		s.dismissed[fingerprint] = true
	}
	return s
}

// Find returns the secrets and the hidden text in text, in order. Matches never
// overlap.
func (s *Scanner) Find(text string) []Match {
	return s.undismissed(text, find(text))
}

// Secrets returns only the secrets among what Find returns.
func (s *Scanner) Secrets(text string) []Match {
	return slices.DeleteFunc(s.Find(text), func(m Match) bool { return m.Kind != Secret })
}

// Accounts returns the bank, card, phone and chat account numbers in text. They
// are worth a warning in a living document, and are never masked.
func (s *Scanner) Accounts(text string) []Match {
	return s.undismissed(text, settle(text, accounts(text)))
}

// Dismissed reports whether the scanner passes over a fingerprint.
func (s *Scanner) Dismissed(fingerprint string) bool { return s.dismissed[fingerprint] }

func (s *Scanner) undismissed(text string, matches []Match) []Match {
	if len(s.dismissed) == 0 {
		return matches
	}
	return slices.DeleteFunc(matches, func(m Match) bool { return s.dismissed[m.Fingerprint(text)] })
}

func find(text string) []Match {
	matches := secrets(text, maxDecodeDepth)
	hidden, disguised := inspectRunes(text)
	for _, line := range disguised {
		matches = append(matches, normalisedSecrets(text, line)...)
	}
	matches = append(matches, repeats(text, matches)...)
	return settle(text, append(matches, hidden...))
}

// repeats finds further copies of the secrets already found: a password is known
// by the words around it, but is as secret where it stands alone.
func repeats(text string, found []Match) []Match {
	// Each value costs a pass over the text.
	const shortest, mostValues = 8, 64
	var copies []Match
	seen := map[string]bool{}
	for _, m := range found {
		value := text[m.Start:m.End]
		if len(value) < shortest || seen[value] || len(seen) == mostValues {
			continue
		}
		seen[value] = true
		for at := 0; ; {
			i := strings.Index(text[at:], value)
			if i < 0 {
				break
			}
			at += i + len(value)
			copies = append(copies, Match{Kind: Secret, Rule: m.Rule, Start: at - len(value), End: at})
		}
	}
	return copies
}

// settle orders matches, joins those that overlap and numbers their lines. A
// joined match is a secret if either half is, and takes the more telling name.
func settle(text string, matches []Match) []Match {
	slices.SortStableFunc(matches, func(a, b Match) int { return cmp.Compare(a.Start, b.Start) })
	settled := matches[:0]
	line, counted := 1, 0
	for _, m := range matches {
		if n := len(settled); n > 0 && m.Start < settled[n-1].End {
			last := &settled[n-1]
			last.End = max(last.End, m.End)
			if precision(m) > precision(*last) {
				last.Kind, last.Rule = m.Kind, m.Rule
			}
			continue
		}
		line += strings.Count(text[counted:m.Start], "\n")
		m.Line, counted = line, m.Start
		settled = append(settled, m)
	}
	return settled
}

func precision(m Match) int {
	switch {
	case m.Kind != Secret:
		return 0
	case m.Rule == genericRule || m.Rule == labelledRule || m.Rule == providerRule:
		return 1
	}
	return 2
}
