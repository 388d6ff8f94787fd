// Package shelf is how a model lists, searches, reads and writes Markdown files:
// with secrets masked on the way out and restored on the way back, versions
// checked, and results bounded. Which files those are, and where a write lands,
// is up to the Files behind it.
package shelf

import (
	"cmp"
	"fmt"
	"strings"

	"clawa/home/bridge/tool"
	"clawa/memory/diff"
	"clawa/memory/scan"
	"clawa/memory/store"
)

// ResultBytes bounds the text in one result. The rest takes another call.
const ResultBytes = 48 << 10

// Files is a set of files that a model may use. It refuses any other path.
type Files interface {
	// Paths lists the files in order.
	Paths() []string
	// Text is a memory.Reader of the listed paths, called concurrently.
	Text(path string, buf *[]byte) (string, bool)
	// Read returns the zero File for one that is missing.
	Read(path string) (store.File, error)
	Write(change store.Change) error
}

// Shelf serves one call. Only its Search uses other goroutines.
type Shelf struct {
	Files   Files
	Scanner *scan.Scanner // nil when masking is off

	// Holds lists the versions whose text the results have held.
	Holds []tool.File
}

// Mask returns a whole text as the model may see it.
func (s *Shelf) Mask(text string) string {
	if s.Scanner == nil {
		return text
	}
	return s.Scanner.Mask(text)
}

// Excerpt is some or all of a file's lines.
type Excerpt struct {
	Path       string        `json:"path"`
	Version    store.Version `json:"version,omitempty"`
	TotalLines int           `json:"total_lines"`
	StartLine  int           `json:"start_line"`
	StopLine   int           `json:"stop_line"`
	Note       string        `json:"note,omitempty"`
	Text       string        `json:"text"`
}

// Read returns lines start to stop, counted from 1 or, if negative, from the
// end. Zero means the first and the last.
func (s *Shelf) Read(path string, start, stop int) (Excerpt, error) {
	return s.ReadWithin(path, start, stop, ResultBytes)
}

// ReadWithin is Read with a bound of its own on the bytes of text.
func (s *Shelf) ReadWithin(path string, start, stop, bound int) (Excerpt, error) {
	text, version, err := s.masked(path)
	if err != nil {
		return Excerpt{}, err
	}
	lines := diff.Split(text)
	place := func(line, otherwise int) int {
		if line < 0 {
			return max(1, len(lines)+1+line)
		}
		return cmp.Or(line, otherwise)
	}
	start, stop = place(start, 1), min(len(lines), place(stop, len(lines)))
	if start > max(1, stop) {
		return Excerpt{}, fmt.Errorf("%s has %d lines, and none in that range", path, len(lines))
	}
	e := Excerpt{Path: path, Version: version, TotalLines: len(lines), StartLine: start, StopLine: start - 1}
	for size := 0; e.StopLine < stop; e.StopLine++ {
		// A first line always goes, or a long one could never be read.
		if size += len(lines[e.StopLine]); size > bound && e.StopLine >= start {
			e.Note = fmt.Sprintf("not the whole file: read on from start_line %d", e.StopLine+1)
			break
		}
	}
	if e.Text = strings.Join(lines[start-1:e.StopLine], ""); len(e.Text) > 4*bound {
		e.Text = strings.ToValidUTF8(e.Text[:4*bound], "")
		e.Note = fmt.Sprintf("line %d is too long and is cut: search it instead, and do not write this text back", start)
	}
	s.Holds = append(s.Holds, tool.File{Path: path, Version: string(version)})
	return e, nil
}

func (s *Shelf) masked(path string) (string, store.Version, error) {
	file, err := s.Files.Read(path)
	if err != nil {
		return "", store.Absent, err
	}
	if !file.Exists() {
		return "", store.Absent, fmt.Errorf("%s: no such file; list or search to find the right path", path)
	}
	text, _ := store.Decode(file.Data) // a few bad bytes are shown as such, and only stop a write
	return s.Mask(text), file.Version, nil
}
