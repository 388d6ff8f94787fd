package check

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"clawa/home"
	"clawa/home/portrait"
	"clawa/memory/scan"
	"clawa/memory/store"
)

// Remedy is what clawa itself can do about a finding.
type Remedy struct {
	Label string // a few words for a key hint, such as "ignore in git"
	// Safe remedies change nothing that the owner wrote; `clawa check --fix` applies only these.
	Safe  bool
	apply func(*home.Home, home.Finding) (done string, err error)
}

// RemedyFor returns the remedy for a finding, if it has one.
func RemedyFor(f home.Finding) (Remedy, bool) {
	switch f.Rule {
	case RuleGitExposed:
		return Remedy{"ignore in git", true, ignore}, true
	case RuleFileMode:
		return Remedy{"make private", true, tighten}, true
	case RuleHiddenText:
		return Remedy{"remove hidden text", false, removeHidden}, true
	case portrait.RuleOversized:
		// The same rule reports an image in a conversation, which is Pi's file.
		if path.Ext(f.Path) != ".jsonl" {
			return Remedy{"shrink the portrait", false, shrink}, true
		}
	}
	return Remedy{}, false
}

// Fix applies a finding's remedy, and says what it did, or "" if that had been done
// before. A change to a file's content can be undone.
func Fix(h *home.Home, f home.Finding) (done string, err error) {
	remedy, ok := RemedyFor(f)
	if !ok {
		return "", fmt.Errorf("clawa cannot fix %s itself: %s", f.Path, f.Fix)
	}
	return remedy.apply(h, f)
}

// Dismissible reports whether h.Dismiss(f.Key) would put a finding away for good.
func Dismissible(f home.Finding) bool {
	return f.Key != "" && (f.Rule == RuleSecret || f.Rule == RuleHiddenText || f.Rule == RuleAccountID)
}

// edit saves a change to the text of a file, which need not exist.
func edit(h *home.Home, label, file string, change func(text string) string) (changed bool, err error) {
	old, err := h.Store.Read(file)
	if err != nil {
		return false, err
	}
	before, err := store.Decode(old.Data)
	if err != nil {
		return false, &store.FileError{Path: file, Err: err}
	}
	after := change(before)
	if after == before {
		return false, nil
	}
	return true, h.Save(label, store.Change{Path: file, Expect: old.Version, Data: store.Encode(after, old.Data)})
}

// appendLine adds a line to text, in the line endings that text has.
func appendLine(text, line string) string {
	eol := "\n"
	if strings.Contains(text, "\r\n") {
		eol = "\r\n"
	}
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += eol
	}
	return text + line + eol
}

func ignore(h *home.Home, f home.Finding) (string, error) {
	if strings.ContainsAny(f.Key, "\r\n") {
		return "", fmt.Errorf("no ignore rule can name %q; rename its folder", f.Key)
	}
	rule := "/" + strings.NewReplacer(`\`, `\\`, `*`, `\*`, `?`, `\?`, `[`, `\[`).Replace(f.Key)
	changed, err := edit(h, "ignore "+f.Key+" in git", ".gitignore", func(text string) string {
		if slices.Contains(strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n"), rule) {
			return text
		}
		return appendLine(text, rule)
	})
	if !changed || err != nil {
		return "", err
	}
	return "added " + rule + " to .gitignore", nil
}

func tighten(h *home.Home, f home.Finding) (string, error) {
	info, err := os.Stat(h.Store.Abs(f.Path))
	if err != nil {
		return "", err
	}
	mode := info.Mode() &^ fs.FileMode(0o077)
	if err := os.Chmod(h.Store.Abs(f.Path), mode); err != nil {
		return "", err
	}
	return fmt.Sprintf("set %s to mode %04o", f.Path, mode.Perm()), nil
}

func removeHidden(h *home.Home, f home.Finding) (string, error) {
	changed, err := edit(h, "remove hidden text from "+f.Path, f.Path, func(text string) string {
		var kept strings.Builder
		done := 0
		for _, m := range new(scan.Scanner).Find(text) {
			if m.Kind == scan.Hidden && m.Fingerprint(text) == f.Key {
				kept.WriteString(text[done:m.Start])
				done = m.End
			}
		}
		return kept.String() + text[done:]
	})
	if err == nil && !changed {
		err = errors.New(f.Path + " has changed since it was checked; check it again")
	}
	if err != nil {
		return "", err
	}
	return "removed the hidden text from " + f.Path, nil
}

func shrink(h *home.Home, f home.Finding) (string, error) {
	owner, err := h.As(h.Owner(f.Path).ID)
	if err != nil {
		return "", err
	}
	p, err := portrait.Shrink(owner)
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("shrank %s to %v", p.Path, p.Size), nil
}
