package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// maxLinks is how many links Linux follows before it calls them a loop.
const maxLinks = 40

// Abs returns where path is on disk.
func (s *Store) Abs(path string) string { return filepath.Join(s.root, path) }

// Rel returns the path of an absolute name, and whether it lies in the store.
// Links are not followed.
func (s *Store) Rel(name string) (string, bool) {
	rel, err := filepath.Rel(s.root, name)
	return rel, err == nil && filepath.IsLocal(rel)
}

// Real follows every link in path, which need not exist yet. It returns where
// that leads, and whether that lies in the store.
func (s *Store) Real(path string) (string, bool) {
	name, err := Resolve(s.Abs(path))
	if err != nil {
		return "", false
	}
	return s.Rel(name)
}

// Confine checks a path that someone untrusted supplied: it must be plainly
// relative, and neither be a link nor pass through one.
func (s *Store) Confine(path string) error {
	if !fs.ValidPath(path) || path == "." || strings.ContainsAny(path, "\\\x00") {
		return fileError(path, errors.New(`must be a relative path with no empty, "." or ".." part`))
	}
	if real, inside := s.Real(path); !inside || real != path {
		return fileError(path, errors.New("leads through a link"))
	}
	return nil
}

// Resolve is filepath.EvalSymlinks for an absolute name whose end may not exist yet.
func Resolve(name string) (string, error) {
	for range maxLinks {
		real, err := filepath.EvalSymlinks(name)
		if !errors.Is(err, fs.ErrNotExist) {
			return real, err
		}
		dir, err := Resolve(filepath.Dir(name))
		if err != nil {
			return "", err
		}
		name = filepath.Join(dir, filepath.Base(name))
		target, err := os.Readlink(name)
		if err != nil {
			return name, nil // Not a dangling link, so simply a new name.
		}
		if !filepath.IsAbs(target) {
			target = filepath.Join(dir, target)
		}
		name = target
	}
	return "", errors.New("too many links")
}
