package store

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

const (
	fileMode   = 0o644
	folderMode = 0o755

	// TempPrefix starts the name of a file being written. pi-clawa's listings
	// skip the same prefix.
	TempPrefix = ".clawa-file-"
)

// Change replaces, creates or removes one file.
type Change struct {
	Path   string
	Expect Version     // What the file must still be; Absent creates it.
	Data   []byte      // The new content, unless Remove is set.
	Remove bool        // Of a link, removes the link and leaves its target.
	Mode   fs.FileMode // Zero keeps an existing file's mode.
}

// StaleError says that a file is no longer the version that a change expected.
type StaleError struct {
	Path   string
	Expect Version
}

func (e *StaleError) Error() string {
	if e.Expect == Absent {
		return e.Path + " already exists"
	}
	return e.Path + " changed on disk since it was read; nothing was written"
}

// Write makes the changes, writing through links. A stale version or a full
// disk changes nothing. Each file is replaced atomically, but a crash can fall
// between two of them; package review keeps a journal for that.
func (s *Store) Write(changes ...Change) error {
	for _, c := range changes {
		if !filepath.IsLocal(c.Path) {
			return fileError(c.Path, errors.New("is outside the home"))
		}
	}
	unlock, err := s.lock(changes)
	if err != nil {
		return err
	}
	defer unlock()

	staged := make([]stagedFile, len(changes))
	defer func() {
		for _, f := range staged {
			if f.temp != "" {
				os.Remove(f.temp)
			}
		}
	}()
	for i, c := range changes {
		if staged[i], err = s.stage(c); err != nil {
			return fileError(c.Path, err)
		}
	}
	// Compared last, since staging is slow and most editors ignore our lock.
	for _, c := range changes {
		now, err := s.Read(c.Path)
		if err != nil {
			return err
		}
		if now.Version != c.Expect {
			return &StaleError{Path: c.Path, Expect: c.Expect}
		}
	}
	folders := map[string]bool{}
	for i, c := range changes {
		if err := staged[i].commit(); err != nil {
			return fileError(c.Path, err)
		}
		folders[filepath.Dir(staged[i].target)] = true
	}
	for folder := range folders {
		if err := syncFolder(folder); err != nil {
			return fileError(filepath.Base(folder), err)
		}
	}
	return nil
}

// stagedFile is a change that lacks only its rename. With no temp it is a removal.
type stagedFile struct {
	temp, target string
}

func (s *Store) stage(c Change) (stagedFile, error) {
	if c.Remove {
		return stagedFile{target: s.Abs(c.Path)}, nil
	}
	if len(c.Data) > MaxBytes {
		return stagedFile{}, errors.New("would be too large to read back")
	}
	target, err := Resolve(s.Abs(c.Path))
	if err != nil {
		return stagedFile{}, err
	}
	mode := c.Mode
	if info, err := os.Stat(target); err == nil && mode == 0 {
		mode = info.Mode().Perm()
	}
	if err := os.MkdirAll(filepath.Dir(target), folderMode); err != nil {
		return stagedFile{}, err
	}
	temp := filepath.Join(filepath.Dir(target), TempPrefix+rand.Text())
	f, err := os.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, cmp.Or(mode, fileMode))
	if err != nil {
		return stagedFile{}, err
	}
	_, err = f.Write(c.Data)
	if err == nil && mode != 0 {
		err = f.Chmod(mode) // The umask applies to new files only.
	}
	return stagedFile{temp: temp, target: target}, cmp.Or(err, f.Sync(), f.Close())
}

func (f *stagedFile) commit() error {
	if f.temp == "" {
		if err := os.Remove(f.target); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	}
	if err := os.Rename(f.temp, f.target); err != nil {
		return err
	}
	f.temp = ""
	return nil
}

// syncFolder makes the renames in a folder survive a power cut.
func syncFolder(name string) error {
	dir, err := os.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	defer dir.Close()
	return dir.Sync()
}
