package crew

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"clawa/home"
)

// Tidy follows an undo that changed some files. If that took back an Add, it
// removes what the step could not hold: the two links, and the emptied folders.
func Tidy(h *home.Home, undone []string) error {
	if !slices.Contains(undone, home.CrewPath) {
		return nil
	}
	h = h.Reload()
	for _, file := range undone {
		dir := path.Dir(file)
		if path.Dir(dir) != path.Clean(h.CrewDir) || !h.Owner(file).IsMain() {
			continue
		}
		for _, name := range slices.Backward(leftovers(h.Store.Abs(dir))) {
			if err := os.Remove(name); err != nil {
				return err
			}
		}
		_ = os.Remove(h.Store.Abs(h.CrewDir)) // It stays while it holds another.
	}
	return nil
}

// leftovers lists a folder, parents first, if it holds only folders and our links.
func leftovers(dir string) (names []string) {
	err := filepath.WalkDir(dir, func(name string, e fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		linked := e.Type() == fs.ModeSymlink && slices.Contains([]string{"HUMAN.md", "CLAWAS.md"}, e.Name())
		if names = append(names, name); !e.IsDir() && !linked {
			return fs.ErrExist
		}
		return nil
	})
	if err != nil {
		return nil
	}
	return names
}
