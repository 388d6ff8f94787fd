// Package git runs the user's own git, so that their filters, hooks and
// settings apply. Git is optional everywhere: callers carry on without it.
package git

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// ErrNoRepository means that git is not installed or the folder is in no repository.
var ErrNoRepository = errors.New("this home is not in a git repository; run `git init` in it to commit")

// A Repo is a repository as seen from one folder in it. Paths given to its
// methods, and returned by them, are relative to that folder.
type Repo struct {
	dir    string
	prefix string // dir's own path in the repository: empty, or ending in "/"
	index  string // a temporary index to use in place of the user's
}

// Open finds the repository that holds dir.
func Open(dir string) (*Repo, error) {
	r := &Repo{dir: dir}
	out, err := r.line("rev-parse", "--is-inside-work-tree", "--show-prefix")
	inside, prefix, _ := strings.Cut(out, "\n")
	if err != nil && strings.Contains(err.Error(), "safe.directory") {
		return nil, fmt.Errorf("%w (%w)", ErrNoRepository, err)
	}
	if err != nil || inside != "true" {
		return nil, ErrNoRepository
	}
	r.prefix = prefix
	return r, nil
}

// Run runs git in the folder and returns what it printed, even on failure. The
// error holds git's own words and wraps the *exec.ExitError.
func (r *Repo) Run(stdin []byte, args ...string) ([]byte, error) {
	cmd := exec.Command("git", args...)
	cmd.Dir = r.dir
	// Started from a hook, we would inherit another command's repository and index.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return name == "GIT_DIR" || name == "GIT_WORK_TREE" || name == "GIT_INDEX_FILE"
	})
	cmd.Env = append(cmd.Env, "GIT_OPTIONAL_LOCKS=0", "GIT_TERMINAL_PROMPT=0")
	if r.index != "" {
		cmd.Env = append(cmd.Env, "GIT_INDEX_FILE="+r.index)
	}
	var stderr bytes.Buffer
	cmd.Stdin, cmd.Stderr = bytes.NewReader(stdin), &stderr
	out, err := cmd.Output()
	if err != nil {
		said := strings.Join(strings.Fields(stderr.String()), " ")
		return out, fmt.Errorf("git %s: %.500s (%w)", args[0], cmp.Or(said, "failed"), err)
	}
	return out, nil
}

// List is Run for a command given -z: it returns the NUL-separated records.
func (r *Repo) List(stdin []byte, args ...string) ([]string, error) {
	out, err := r.Run(stdin, args...)
	return strings.FieldsFunc(string(out), func(r rune) bool { return r == 0 }), err
}

func (r *Repo) line(args ...string) (string, error) {
	out, err := r.Run(nil, args...)
	return strings.TrimSuffix(string(out), "\n"), err
}

// Head returns the current commit, or "" before the first.
func (r *Repo) Head() (string, error) {
	id, err := r.line("rev-parse", "--quiet", "--verify", "HEAD^{commit}")
	return id, unlessNone(err)
}

// Ignored returns those of the paths that git ignores and does not track.
func (r *Repo) Ignored(paths []string) ([]string, error) {
	ignored, err := r.List([]byte(strings.Join(paths, "\x00")), "check-ignore", "-z", "--stdin")
	return ignored, unlessNone(err)
}

// Remotes returns the addresses that the repository pushes to, without any
// user name or token in them.
func (r *Repo) Remotes() ([]string, error) {
	out, err := r.line("remote", "--verbose")
	var addresses []string
	for line := range strings.SplitSeq(out, "\n") {
		_, rest, _ := strings.Cut(line, "\t")
		address, push := strings.CutSuffix(rest, " (push)")
		if scheme, place, ok := strings.Cut(address, "://"); ok {
			host, _, _ := strings.Cut(place, "/")
			address = scheme + "://" + place[strings.LastIndex(host, "@")+1:]
		}
		if push && !slices.Contains(addresses, address) {
			addresses = append(addresses, address)
		}
	}
	return addresses, err
}

// unlessNone drops exit status 1, by which git's queries say "no match".
func unlessNone(err error) error {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == 1 {
		return nil
	}
	return err
}
