// Package store reads the files under one folder and is the only path by which
// they are written: lock, compare the version, replace atomically.
//
// Paths are relative to that folder and use forward slashes.
package store

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"syscall"
)

// MaxBytes is the size past which a file is refused without being read.
const MaxBytes = 64 << 20

// Version names a file's content: the hex SHA-256 of its bytes, as in pi-clawa.
type Version string

// Absent is the version of a file that does not exist.
const Absent Version = ""

// VersionOf returns the version of a file that holds data.
func VersionOf(data []byte) Version {
	sum := sha256.Sum256(data)
	return Version(hex.EncodeToString(sum[:]))
}

// File is a file as it was at one moment. The zero File is a missing one.
type File struct {
	Data    []byte
	Version Version
}

// Exists reports whether there was a file.
func (f File) Exists() bool { return f.Version != Absent }

// Store is a folder of files. It is safe for concurrent use.
type Store struct {
	root string
}

// New returns the store at root, an absolute path with no link in it.
func New(root string) *Store { return &Store{root: root} }

// Root returns the store's folder.
func (s *Store) Root() string { return s.root }

// Read returns the file at path, following links. A missing file is not an error.
func (s *Store) Read(path string) (File, error) {
	data, err := readRegular(s.Abs(path))
	if errors.Is(err, fs.ErrNotExist) {
		return File{}, nil
	}
	if err != nil {
		return File{}, fileError(path, err)
	}
	return File{Data: data, Version: VersionOf(data)}, nil
}

// Text reads and decodes the file at path, sparing the cost of its version.
// A missing file is an fs.ErrNotExist. See Decode for what is not text.
func (s *Store) Text(path string) (string, error) {
	data, err := readRegular(s.Abs(path))
	if err != nil {
		return "", fileError(path, err)
	}
	text, err := decodeOwned(data)
	return text, fileError(path, err)
}

// ReadFile reads a file outside any store, with the same refusals as Read.
func ReadFile(name string) ([]byte, error) {
	data, err := readRegular(name)
	return data, fileError(name, err)
}

func readRegular(name string) ([]byte, error) {
	// Without O_NONBLOCK, opening a FIFO waits for a writer for ever.
	f, err := os.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	info, err := f.Stat()
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, errors.New("is a folder, not a file")
	case !info.Mode().IsRegular():
		return nil, errors.New("is a pipe, socket or device, not a regular file")
	case info.Size() > MaxBytes:
		return nil, fmt.Errorf("is %d MB, over the limit of %d MB", info.Size()>>20, MaxBytes>>20)
	}
	buf := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	_, err = buf.ReadFrom(f)
	return buf.Bytes(), err
}

// FileError is a failure that belongs to one file.
type FileError struct {
	Path string
	Err  error
}

func (e *FileError) Error() string { return e.Path + ": " + e.Err.Error() }
func (e *FileError) Unwrap() error { return e.Err }

// fileError names the file as the user knows it, not by an absolute or temporary path.
func fileError(path string, err error) error {
	if err == nil {
		return nil
	}
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		err = errno
	}
	return &FileError{Path: path, Err: err}
}
