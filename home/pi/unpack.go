package pi

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"clawa/assets/bridge"
	"clawa/assets/skills"
	"clawa/memory/store"
)

// unpack makes sure that the bridge and the skills are on disk exactly as they
// are in this binary, and returns their folder. It is named for its content,
// so that two releases of clawa can run side by side.
func unpack() (string, error) {
	files := map[string][]byte{}
	sum := sha256.New()
	for _, source := range []struct {
		dir   string
		files fs.FS
	}{{".", bridge.Files}, {"skills", skills.Files}} {
		err := fs.WalkDir(source.files, ".", func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			data, err := fs.ReadFile(source.files, name)
			files[path.Join(source.dir, name)] = data
			sum.Write(data)
			return err
		})
		if err != nil {
			return "", err
		}
	}
	cache, err := cacheDir()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(cache, fmt.Sprintf("%.4x", sum.Sum(nil)))
	for name, want := range files {
		name = filepath.Join(dir, name)
		if have, _ := store.ReadFile(name); bytes.Equal(have, want) {
			continue
		}
		if err := replace(name, want); err != nil {
			return "", fmt.Errorf("cannot write the bridge: %w; make that folder writable, or set XDG_CACHE_HOME", err)
		}
	}
	return dir, nil
}

func cacheDir() (string, error) {
	cache, err := os.UserCacheDir()
	return filepath.Join(cache, "clawa", "pi"), err
}

// replace writes a private file of Pi's or of the cache in one step. Unlike the
// home's write path it replaces a link, and has no limit on size.
func replace(name string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
		return err
	}
	temp, err := os.CreateTemp(filepath.Dir(name), store.TempPrefix)
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	_, err = temp.Write(data)
	if err := errors.Join(err, temp.Sync(), temp.Close()); err != nil {
		return err
	}
	return os.Rename(temp.Name(), name)
}
