package shelf

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"clawa/memory/scan"
	"clawa/memory/store"
)

// MaxWrite bounds the text of one write.
const MaxWrite = 4 << 20

// Expect is a model's expected_version: left out, the write is unconditional;
// null, the file must not exist; otherwise it must be that version.
type Expect struct {
	Given   bool
	Version store.Version
}

// UnmarshalJSON is called for null too, which is how that differs from nothing.
func (e *Expect) UnmarshalJSON(data []byte) error {
	e.Given = true
	return json.Unmarshal(data, &e.Version)
}

// Write replaces or creates a file, and returns its new version.
func (s *Shelf) Write(path, text string, expect Expect) (store.Version, error) {
	return s.write(path, text, expect, false)
}

// Append adds text to a file on a line of its own, creating the file if need be.
func (s *Shelf) Append(path, text string, expect Expect) (store.Version, error) {
	return s.write(path, text, expect, true)
}

func (s *Shelf) write(path, text string, expect Expect, appending bool) (store.Version, error) {
	if len(text) > MaxWrite || strings.ContainsRune(text, 0) {
		return store.Absent, fmt.Errorf("%s: the text must be at most %d MB, with no NUL character", path, MaxWrite>>20)
	}
	// Losing a race means that another writer won, so this ends.
	for {
		file, err := s.Files.Read(path)
		switch {
		case err != nil:
			return store.Absent, err
		case expect.Given && expect.Version == store.Absent && file.Exists():
			return store.Absent, fmt.Errorf("%s already exists; read it, and pass its version to change it", path)
		case expect.Given && expect.Version != file.Version:
			return store.Absent, fmt.Errorf("%s is no longer that version; read it again, and redo the change", path)
		}
		data, err := s.compose(file, text, appending)
		if err != nil {
			return store.Absent, fmt.Errorf("%s: %w", path, err)
		}
		err = s.Files.Write(store.Change{Path: path, Expect: file.Version, Data: data})
		if _, raced := errors.AsType[*store.StaleError](err); !raced {
			return store.VersionOf(data), err
		}
	}
}

// compose gives the file's new bytes, in its own encoding and line ends, and with its secrets back.
func (s *Shelf) compose(file store.File, text string, appending bool) ([]byte, error) {
	original, err := store.Decode(file.Data)
	if err != nil {
		return nil, err
	}
	eol := "\n"
	if first, _, _ := strings.Cut(original, "\n"); strings.HasSuffix(first, "\r") && !strings.Contains(text, "\r") {
		eol = "\r\n"
		text = strings.ReplaceAll(text, "\n", eol)
	}
	if appending {
		if original != "" && text != "" && !strings.HasSuffix(original, "\n") && !strings.HasPrefix(text, eol) {
			text = eol + text
		}
		text = s.Mask(original) + text
	}
	// Masks from before masking was turned off must still not reach the file.
	text, err = cmp.Or(s.Scanner, new(scan.Scanner)).Unmask(text, original)
	return store.Encode(text, file.Data), err
}
