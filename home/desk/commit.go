package desk

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"clawa/home"
	"clawa/home/check"
	"clawa/memory/plain"
	"clawa/memory/review"
	"clawa/memory/scan"
)

// A Commit is the next commit, ready to be made.
type Commit struct {
	*review.Plan
	Private []string // left out until every one of Remotes is known to be private

	h *home.Home
}

// Prepare works out the next commit and changes nothing. It fails if that would
// put a secret into git.
func Prepare(h *home.Home) (*Commit, error) {
	ledger, err := owned(h, "commit")
	if err != nil {
		return nil, err
	}
	plan, err := ledger.Plan()
	if err != nil {
		return nil, err
	}
	c := &Commit{Plan: plan, h: h}
	scanner := h.Scanner()
	for _, file := range plan.Files {
		if len(plan.Remotes) > 0 && file.After.Exists() && check.Private(h, file.Path) {
			c.Private = append(c.Private, file.Path)
		} else if m, found := addedSecret(scanner, file); found {
			return nil, fmt.Errorf("%s:%d: holds a secret (%s), so nothing was committed; remove it, or dismiss the finding if it is none", file.Path, m.Line, m.Rule)
		}
	}
	plan.Leave(c.Private)
	return c, nil
}

// addedSecret finds a secret that git's copy of the file does not already hold.
func addedSecret(scanner *scan.Scanner, file review.Item) (scan.Match, bool) {
	before, after := file.BeforeText, file.AfterText
	if file.Binary {
		before, after = string(file.Before.Data), string(file.After.Data)
	}
	for _, m := range scanner.Secrets(after) {
		if !strings.Contains(before, after[m.Start:m.End]) {
			return m, true
		}
	}
	return scan.Match{}, false
}

// Unanswered reports whether the owner has yet to say if a remote is private,
// and the answer would change this commit.
func (c *Commit) Unanswered() bool {
	return len(c.Private) > 0 && slices.ContainsFunc(c.Remotes, func(r review.Remote) bool { return !r.Answered })
}

// Addresses lists the remotes that are not known to be private.
func (c *Commit) Addresses() string {
	var addresses []string
	for _, r := range c.Remotes {
		addresses = append(addresses, r.Address)
	}
	return plain.And(addresses)
}

// Answer records whether those remotes are private, and prepares the commit anew.
func (c *Commit) Answer(private bool) (*Commit, error) {
	ledger, err := owned(c.h, "commit")
	if err != nil {
		return nil, err
	}
	for _, r := range c.Remotes {
		if err := ledger.AnswerRemote(r.Address, private); err != nil {
			return nil, err
		}
	}
	return Prepare(c.h)
}

// Subject suggests the first line of the message: "Update HUMAN.md, add memory/lisbon.md".
func (c *Commit) Subject() string {
	const longest = 64
	byVerb := map[string][]string{}
	for _, file := range c.Files {
		state := Item{Item: file}.State()
		byVerb[state] = append(byVerb[state], plain.Line(file.Path))
	}
	phrase := func(name func(paths []string) string) string {
		var parts []string
		for _, v := range [][2]string{{"", "update"}, {"new", "add"}, {"deleted", "remove"}} {
			if paths := byVerb[v[0]]; len(paths) > 0 {
				parts = append(parts, v[1]+" "+name(paths))
			}
		}
		return strings.Join(parts, ", ")
	}
	subject := phrase(plain.And)
	if len(subject) > longest || len(c.Files) > 3 {
		subject = phrase(func(paths []string) string { return plain.Count(len(paths), "file") })
	}
	if subject == "" {
		return ""
	}
	return strings.ToUpper(subject[:1]) + subject[1:]
}

// Make makes the commit and returns its id, or "" if there was nothing to
// commit. A blank message means Subject.
func (c *Commit) Make(message string) (string, error) {
	if strings.TrimSpace(message) == "" {
		message = c.Subject()
	}
	if len(c.h.Scanner().Secrets(message)) > 0 {
		return "", errors.New("the commit message holds a secret, so nothing was committed; write another")
	}
	ledger, err := owned(c.h, "commit")
	if err != nil {
		return "", err
	}
	return ledger.Commit(c.Plan, message)
}
