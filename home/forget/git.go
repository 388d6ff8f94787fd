package forget

import (
	"errors"
	"fmt"
	"strings"

	"clawa/memory/git"
	"clawa/memory/plain"
)

// searchGit reads the history itself, where `git log -S` would put the text on a
// command line for every user of the machine to see.
func (p *Plan) searchGit() {
	repo, err := git.Open(p.h.Root)
	if errors.Is(err, git.ErrNoRepository) {
		return
	}
	var log, staged []byte
	if err == nil {
		log, err = repo.Run(nil, "log", "--all", "--reflog", "--full-history", "--date-order", "--format=%x00%h%n%B", "--patch",
			"--unified=0", "--no-color", "--no-ext-diff", "--no-textconv", "--", ".")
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
