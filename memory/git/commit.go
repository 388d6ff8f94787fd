package git

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"clawa/memory/diff"
)

// Idle returns an error while git is in the middle of something that a commit
// of ours would disturb.
func (r *Repo) Idle() error {
	dir, err := r.line("rev-parse", "--absolute-git-dir")
	if err != nil {
		return err
	}
	for _, busy := range []struct{ marker, work string }{
		{"MERGE_HEAD", "merge"},
		{"rebase-merge", "rebase"},
		{"rebase-apply", "rebase"},
		{"CHERRY_PICK_HEAD", "cherry-pick"},
		{"REVERT_HEAD", "revert"},
	} {
		if _, err := os.Stat(filepath.Join(dir, busy.marker)); err == nil {
			return fmt.Errorf("a git %s is in progress; finish or abort it, then commit again", busy.work)
		}
	}
	if _, err := os.Stat(filepath.Join(dir, "index.lock")); err == nil {
		return errors.New("another git command holds index.lock; let it finish, then commit again")
	}
	if unmerged, _ := r.line("ls-files", "--unmerged"); unmerged != "" {
		return errors.New("git has unresolved conflicts in this home; resolve them, then commit again")
	}
	return nil
}

// KnowsAuthor reports whether git has a name and an address to commit under.
func (r *Repo) KnowsAuthor() bool {
	_, author := r.line("var", "GIT_AUTHOR_IDENT")
	_, committer := r.line("var", "GIT_COMMITTER_IDENT")
	return author == nil && committer == nil
}

// Commit commits head's tree with the given files changed, and nothing else.
// It goes through `git commit` and a temporary index, so hooks and signing
// apply and staged work stays staged. An id with an error means that the commit
// was made but the user's index could not follow it.
func (r *Repo) Commit(head string, files map[string]Blob, message string) (id string, err error) {
	if !r.KnowsAuthor() {
		return "", errors.New("nothing was committed, as git does not know who you are; set user.name and user.email with `git config --global`, then commit again")
	}
	dir, err := os.MkdirTemp("", "clawa-index-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(dir)
	scratch := *r
	scratch.index = filepath.Join(dir, "index")
	if head != "" {
		if _, err := scratch.Run(nil, "read-tree", head); err != nil {
			return "", err
		}
	}
	if err := scratch.stage(files); err != nil {
		return "", err
	}
	// From here on git itself refuses if the branch moves.
	if now, err := r.Head(); err != nil || now != head {
		return "", errors.Join(err, errors.New("another commit was made meanwhile; commit again"))
	}
	if _, err := scratch.Run([]byte(message), "commit", "--quiet", "--file=-"); err != nil {
		return "", fmt.Errorf("nothing was committed, as git or one of its hooks refused: %w", err)
	}
	if id, err = r.Head(); err != nil {
		return "", err
	}
	if err := r.follow(head, id); err != nil {
		return id, fmt.Errorf("committed, but git's index still has the old files; run `git reset` on them: %w", err)
	}
	return id, nil
}

// follow carries a new commit into the user's index, where it would otherwise
// look as if its reversal were staged.
func (r *Repo) follow(from, to string) error {
	before, err1 := r.Tree(from)
	after, err2 := r.Tree(to)
	staged, err3 := r.blobs(1, "ls-files", "--stage", "-z")
	if err := errors.Join(err1, err2, err3); err != nil {
		return err
	}
	files := map[string]Blob{}
	for _, tree := range []map[string]Blob{before, after} {
		for path := range tree {
			was, now, own := before[path], after[path], staged[path]
			switch {
			case was == now:
			case own == was:
				files[path] = now
			case was.Regular() && now.Regular() && own.Regular():
				if id := r.merge(path, was, own, now); id != "" {
					files[path] = Blob{own.Mode, id}
				}
			}
		}
	}
	return r.stage(files)
}

// merge returns the id of a clean merge, or "" if there is none.
func (r *Repo) merge(path string, base, a, b Blob) string {
	var texts [3]string
	for i, blob := range []Blob{base, a, b} {
		data, err := r.Checkout(path, blob, nil)
		if err != nil || bytes.IndexByte(data, 0) >= 0 {
			return ""
		}
		texts[i] = string(data)
	}
	merged, ok := diff.Merge(texts[0], texts[1], texts[2])
	if !ok {
		return ""
	}
	id, _ := r.Store(path, []byte(merged)) // on failure the staged file stays as it is
	return id
}

func (r *Repo) stage(files map[string]Blob) error {
	empty, err := r.line("hash-object", "--stdin") // gives the length of an id in this repository
	if err != nil {
		return err
	}
	var records bytes.Buffer
	for path, blob := range files {
		if blob == (Blob{}) {
			blob = Blob{"0", strings.Repeat("0", len(empty))}
		}
		fmt.Fprintf(&records, "%s %s\t%s\x00", blob.Mode, blob.ID, r.prefix+path)
	}
	_, err = r.Run(records.Bytes(), "update-index", "-z", "--index-info")
	return err
}
