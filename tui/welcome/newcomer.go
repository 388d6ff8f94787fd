package welcome

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/user"
	"path/filepath"
	"strings"

	"mvdan.cc/sh/v3/shell"

	"clawa/home"
)

// newcomer is what the machine knows of its user, for suggestions.
type newcomer struct {
	dir, name string
	oldHomes  []string // Of other agents' runtimes.
}

func meet() (n newcomer) {
	n.dir, _ = os.UserHomeDir() // Without one, paths are simply shown whole.
	if u, err := user.Current(); err == nil && u.Name != u.Username {
		n.name, _, _ = strings.Cut(u.Name, " ")
	}
	for _, old := range []string{".openclaw", ".hermes"} {
		if _, err := os.Stat(filepath.Join(n.dir, old)); err == nil {
			n.oldHomes = append(n.oldHomes, "~/"+old)
		}
	}
	return n
}

// newFolder reads a typed place for a home. A bare name goes in the user's own
// folder, so that no home lands in the current one by accident.
func (n newcomer) newFolder(typed string) string {
	return home.PiPath(typed, n.dir)
}

// existing reads the typed path of something that is there already. Dropping a
// file on a terminal types its path quoted as for a shell.
func existing(typed string) (string, error) {
	if words, err := shell.Fields(typed, nil); err == nil && len(words) == 1 && strings.ContainsAny(typed, `'"\`) {
		typed = words[0]
	}
	path, err := filepath.Abs(home.PiPath(typed, "."))
	if _, absent := os.Stat(path); errors.Is(absent, fs.ErrNotExist) {
		return "", fmt.Errorf("there is nothing at %s", home.Tilde(path))
	}
	return path, err
}
