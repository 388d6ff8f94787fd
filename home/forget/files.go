package forget

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"slices"
	"strings"

	"clawa/home"
	"clawa/home/pi"
	"clawa/home/room/roomlog"
	"clawa/home/trust"
	"clawa/memory"
	"clawa/memory/diff"
	"clawa/memory/git"
	"clawa/memory/plain"
	"clawa/memory/scan"
	"clawa/memory/store"
)

// searchFiles looks in every file of the home, whatever its type.
func (p *Plan) searchFiles() {
	entries, failures := p.h.Store.Walk(".", func(file string, folder bool) bool {
		if name := path.Base(file); folder {
			return name != ".git" && name != "node_modules" && file != roomlog.Dir && !strings.HasSuffix(file, ".pi/sessions")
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
		p.searchFile(entry.Path)
		if p.phrase.in(strings.NewReplacer("-", " ", "_", " ").Replace(entry.Path)) || p.phrase.in(entry.Path) {
			p.add(Copy{Kind: InName, Path: entry.Path, Note: "in its name", How: "rename it with `clawa mv`, then forget the text again"})
		}
	}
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
	case name != home.ConfigPath && !memory.IsPage(name) && !home.InVault(name):
		c.How = "clawa does not know this file's format: edit it yourself"
	case p.widens(text, scrubbed):
		p.widened = name
	default:
		p.changes = append(p.changes, store.Change{Path: name, Expect: file.Version, Data: store.Encode(scrubbed, file.Data)})
		for _, m := range new(scan.Scanner).Secrets(text) {
			if !strings.Contains(scrubbed, text[m.Start:m.End]) {
				p.noteSecret(text[m.Start:m.End])
			}
		}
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

// searchSessions looks in the conversations of every Clawa and room. Pi owns those
// files and may be writing to them, so they are only listed.
func (p *Plan) searchSessions() {
	var files []string
	for _, c := range p.h.Crew {
		sessions, err := pi.List(p.h.Store.Abs(c.Dir))
		if err != nil {
			p.unsearched(InSession, c.Dir, err)
		}
		for _, s := range sessions {
			files = append(files, s.Path)
		}
	}
	for _, past := range roomlog.All(p.h) {
		files = append(files, past.File)
	}
	slices.Sort(files)
	for _, file := range slices.Compact(files) {
		name := file
		if rel, inside := p.h.Store.Rel(file); inside {
			name = rel
		}
		if holds, err := p.inSession(file); holds {
			p.add(Copy{Kind: InSession, Path: name, Note: "a conversation", How: "delete the file while no Pi has it open; until then, continuing it sends the text again"})
		} else if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, os.ErrNotExist) {
			p.unsearched(InSession, name, err)
		}
	}
}

func (p *Plan) inSession(file string) (bool, error) {
	f, err := os.Open(file)
	if err != nil {
		return false, err
	}
	defer f.Close()
	for entries := bufio.NewReader(f); ; {
		entry, err := entries.ReadString('\n')
		if holds := p.phrase.in(entry); holds || err != nil {
			return holds, err
		}
	}
}

// searchGit reads the history itself, where `git log -S` would put the text on a
// command line for every user of the machine to see.
func (p *Plan) searchGit() {
	repo, err := git.Open(p.h.Root)
	if errors.Is(err, git.ErrNoRepository) {
		return
	}
	var log, staged []byte
	if err == nil {
		log, err = repo.Run(nil, "log", "--all", "--reflog", "--full-history", "--format=%x00%h%n%B", "--patch", "--unified=0",
			"--no-color", "--no-ext-diff", "--no-textconv", "--", ".")
	}
	if err == nil {
		staged, err = repo.Run(nil, "diff", "--cached", "--unified=0", "--no-color", "--no-ext-diff", "--no-textconv", "--", ".")
	}
	if err != nil {
		p.unsearched(InGit, ".git", err)
		return
	}
	unmarked := strings.NewReplacer("\n+", "\n", "\n-", "\n")
	var commits []string
	for commit := range strings.SplitSeq(unmarked.Replace(string(log)), "\x00") {
		if id, body, _ := strings.Cut(commit, "\n"); p.phrase.in(body) {
			commits = append(commits, id)
		}
	}
	if len(commits) > 0 {
		p.add(Copy{
			Kind: InGit, Path: ".git", Note: fmt.Sprintf("%s, the first %s", plain.Count(len(commits), "commit"), commits[len(commits)-1]),
			How: "rewrite the history with `git filter-repo --replace-text`, then force-push; other clones keep their copy",
		})
	} else if p.phrase.in(unmarked.Replace(string(staged))) {
		p.add(Copy{Kind: InGit, Path: ".git", Note: "staged", How: "`git add` the file again, then run `git gc --prune=now`"})
	}
}
