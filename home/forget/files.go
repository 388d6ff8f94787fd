package forget

import (
	"errors"
	"path"
	"slices"
	"strings"

	"clawa/home"
	"clawa/home/trust"
	"clawa/memory"
	"clawa/memory/diff"
	"clawa/memory/scan"
	"clawa/memory/store"
)

// searchFiles looks in every file of the home, whatever its type, but for the
// conversations, which it returns by their absolute names.
func (p *Plan) searchFiles() (sessions []string) {
	entries, failures := p.h.Store.Walk(".", func(file string, folder bool) bool {
		if name := path.Base(file); folder {
			return name != ".git" && name != "node_modules"
		}
		return !strings.HasPrefix(file, home.StatePath)
	})
	for _, err := range failures {
		p.unsearched(InFile, home.FileFinding(".", err).Path, err)
	}
	// Other links lead to a file that is listed anyway, or out of the home.
	entries = slices.DeleteFunc(entries, func(e store.Entry) bool { return e.Link })
	known, _ := p.h.Files()
	entries = append(entries, known...)
	store.SortEntries(entries)
	for _, entry := range slices.CompactFunc(entries, func(a, b store.Entry) bool { return a.Path == b.Path }) {
		if path.Ext(entry.Path) == ".jsonl" && (strings.Contains(entry.Path, ".pi/sessions/") || home.Within(entry.Path, home.StateDir)) {
			sessions = append(sessions, p.h.Store.Abs(entry.Path))
			continue
		}
		p.searchFile(entry.Path)
		if p.phrase.in(strings.NewReplacer("-", " ", "_", " ").Replace(entry.Path)) || p.phrase.in(entry.Path) {
			p.add(Copy{Kind: InName, Path: entry.Path, Note: "in its name", How: "rename it with `clawa mv`, then forget the text again"})
		}
	}
	return sessions
}

func (p *Plan) searchFile(name string) {
	file, err := p.h.Store.Read(name)
	if err != nil {
		p.unsearched(InFile, name, err)
		return
	}
	text, undecodable := store.Decode(file.Data)
	copies := p.phrase.find(text)
	if len(copies) == 0 {
		return
	}
	c := Copy{Kind: InFile, Path: name}
	line, counted := 1, 0
	for _, at := range copies {
		line, counted = line+strings.Count(text[counted:at[0]], "\n"), at[0]
		c.Lines = append(c.Lines, line)
	}
	c.Lines = slices.Compact(c.Lines)
	scrubbed := p.phrase.scrub(text)
	switch {
	case undecodable != nil && memory.IsPage(name):
		c.How = "save the file as UTF-8, then forget the text again"
	case undecodable != nil:
		c.Lines, c.How = nil, "it is not text: remove it with the program that wrote it, or delete the file"
	case name == home.ConfigPath && len(home.ParseSettings(scrubbed).Findings) > len(home.ParseSettings(text).Findings):
		c.How = "the settings would break without it: change them with `clawa trust` or an editor, then forget the text again"
	case name != home.ConfigPath && home.Within(name, home.StateDir) && !memory.IsPage(name):
		c.How = "it is a record that clawa needs whole: stop `clawa serve`, then delete the file"
	case name != home.ConfigPath && !memory.IsPage(name) && !home.InVault(name):
		c.How = "clawa does not know this file's format: edit it yourself"
	case p.widens(text, scrubbed):
		p.widened = name
	default:
		p.changes = append(p.changes, store.Change{Path: name, Expect: file.Version, Data: store.Encode(scrubbed, file.Data)})
		secrets := new(scan.Scanner).Secrets(text)
		for _, m := range secrets {
			if !strings.Contains(scrubbed, text[m.Start:m.End]) {
				p.noteSecret(text[m.Start:m.End])
			}
		}
		p.onlySecret[name] = !slices.ContainsFunc(copies, func(at []int) bool {
			return !slices.ContainsFunc(secrets, func(m scan.Match) bool { return m.Start <= at[0] && at[1] <= m.End })
		})
	}
	p.add(c)
}

// widens reports whether scrubbing a file would share a line more widely, as losing
// a heading does to the private lines under it.
func (p *Plan) widens(text, scrubbed string) bool {
	if !trust.MayShare(scrubbed) {
		return false
	}
	before := map[string]trust.Tier{}
	lines := diff.Split(text)
	for i, tier := range trust.Audiences(text) {
		line := p.phrase.scrub(lines[i])
		before[line] = max(before[line], tier)
	}
	lines = diff.Split(scrubbed)
	for i, tier := range trust.Audiences(scrubbed) {
		if was, known := before[lines[i]]; known && tier > was && strings.TrimSpace(lines[i]) != "" {
			return true
		}
	}
	return false
}

// noteSecret notes a fingerprint to drop, since a weak secret can be guessed from one.
func (p *Plan) noteSecret(secret string) {
	p.fingerprints = append(p.fingerprints, scan.Match{Kind: scan.Secret, End: len(secret)}.Fingerprint(secret))
}

func (p *Plan) unsearched(kind Kind, name string, err error) {
	if file, ok := errors.AsType[*store.FileError](err); ok {
		err = file.Err
	}
	cause, _, _ := strings.Cut(err.Error(), "\n")
	p.add(Copy{Kind: kind, Path: name, Note: "not searched: " + cause, How: "search it yourself"})
}
