package check

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"clawa/home"
	"clawa/memory/git"
	"clawa/memory/plain"
)

// gitExposure reports private files that git tracks, or that `git add` would take.
func gitExposure(h *home.Home) []home.Finding {
	findings, err := exposed(h)
	if err != nil && !errors.Is(err, git.ErrNoRepository) {
		cause, _, _ := strings.Cut(err.Error(), "\n")
		findings = append(findings, home.Finding{
			Rule: RuleGitFailed, Severity: home.Warning, Path: ".git",
			Message: "could not be checked for private files: " + cause, Fix: "run `git status` in the home to see what is wrong",
		})
	}
	return findings
}

func exposed(h *home.Home) ([]home.Finding, error) {
	repo, err := git.Open(h.Root)
	if err != nil {
		return nil, err
	}
	remotes, err := repo.Remotes()
	if err != nil {
		return nil, err
	}
	// Without the ledger, no remote is known to be private.
	public := remotes
	if len(remotes) > 0 {
		if ledger, err := h.PeekLedger(); err == nil {
			public = slices.DeleteFunc(slices.Clone(remotes), ledger.RemoteIsPrivate)
		}
	}
	list := []string{"ls-files", "-z", "-t", "--cached"}
	if len(remotes) > 0 {
		list = append(list, "--others", "--exclude-standard")
	}
	records, err := repo.List(nil, list...)
	if err != nil {
		return nil, err
	}

	type group struct {
		privacy
		tracked bool
	}
	files := map[group][]string{}
	for _, record := range records {
		tag, file, _ := strings.Cut(record, " ")
		if p := privacyOf(h, file); p.secret || p.place != "" && len(public) > 0 {
			g := group{p, tag != "?"}
			files[g] = append(files[g], file)
		}
	}
	var findings []home.Finding
	for g, held := range files {
		f := home.Finding{
			Rule: RuleGitExposed, Severity: home.Warning, Path: held[0], Key: g.place,
			Message: "would be added by git", Fix: "`clawa check --fix` tells git to ignore it",
		}
		if g.tracked {
			f.Severity, f.Message = home.Error, "is tracked by git"
			f.Fix = fmt.Sprintf("run `clawa check --fix`, then `git rm -r --cached %s`; past commits still hold it", g.place)
		}
		if len(held) > 1 {
			f.Message += fmt.Sprintf(", with %s in %s", plain.Count(len(held)-1, "more file"), g.place)
		}
		f.Message += ": " + g.what
		if !g.secret {
			f.Message += ", and " + public[0] + " may be public"
			f.Fix += "; or say that the remote is private, with `clawa review commit`"
		}
		findings = append(findings, f)
	}
	return findings, nil
}

// looseModes reports secret files that other users of the machine can reach.
func looseModes(h *home.Home) (findings []home.Finding) {
	paths := []string{home.StateDir}
	for _, c := range h.Crew {
		paths = append(paths, c.Path(home.DiscordDir), c.Path(home.DiscordDir+"/bot.env"), c.Path(".env"), c.Path(".pi/auth.json"))
	}
	for _, file := range paths {
		info, err := os.Stat(h.Store.Abs(file))
		if err != nil || info.Mode().Perm()&0o077 == 0 {
			continue
		}
		f := home.Finding{
			Rule: RuleFileMode, Severity: home.Error, Path: file,
			Message: fmt.Sprintf("is open to other users of this machine (mode %04o)", info.Mode().Perm()),
			Fix:     "`clawa check --fix` closes it to all but you",
		}
		if info.IsDir() {
			f.Severity = home.Warning
		}
		findings = append(findings, f)
	}
	return findings
}
