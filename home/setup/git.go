package setup

import (
	"bytes"
	"errors"
	"fmt"
	"os/exec"
	"slices"

	"clawa/home"
	"clawa/memory/git"
)

// track starts a repository and commits the templates to it. The owner's own files
// may hold secrets, so they are left for a commit through review. A repository that
// exists is its owner's to commit to.
func (c *Created) track(h *home.Home, templates map[string][]byte) error {
	untouched := func(path string) bool {
		file, err := h.Store.Read(path)
		return err == nil && bytes.Equal(file.Data, templates[path])
	}
	if !untouched(ignorePath) {
		return errors.New("your own .gitignore was kept; run `clawa check` to see what it should add")
	}
	if _, err := git.Open(c.Root); !errors.Is(err, git.ErrNoRepository) {
		return err
	}
	if out, err := exec.Command("git", "init", "--quiet", c.Root).CombinedOutput(); err != nil {
		return fmt.Errorf("git init: %w %s", err, out)
	}
	repo, err := git.Open(c.Root)
	if err != nil {
		return err
	}
	ledger, err := h.Ledger()
	if err != nil {
		return err
	}
	if err := ledger.OweAll(); err != nil {
		return err
	}
	paths := slices.DeleteFunc(slices.Concat(c.Written, c.Kept), func(path string) bool { return !untouched(path) })
	if err := c.firstCommit(repo, paths); err != nil {
		return err
	}
	if plan, err := ledger.Plan(); err == nil && len(plan.Files) > 0 {
		c.Notes = append(c.Notes, "your own files are not in git yet; `clawa review commit` commits them")
	}
	return nil
}

func (c *Created) firstCommit(repo *git.Repo, paths []string) error {
	ignored, err := repo.Ignored(paths)
	if err != nil {
		return err
	}
	paths = slices.DeleteFunc(paths, func(path string) bool { return slices.Contains(ignored, path) })
	if _, err := repo.Run(nil, append([]string{"add", "--"}, paths...)...); err != nil {
		return err
	}
	commit := []string{"commit", "--quiet", "--message", "Create the home"}
	if !repo.KnowsAuthor() { // The templates are clawa's work, so it can sign for this one.
		commit = append([]string{"-c", "user.name=clawa", "-c", "user.email=clawa@localhost"}, commit...)
		c.Notes = append(c.Notes, "git does not know who you are; before your own first commit, set user.name and user.email with `git config --global`")
	}
	_, err = repo.Run(nil, commit...)
	return err
}
