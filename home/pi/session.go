// Package pi reads the sessions of Pi, the agent runtime, and starts Pi in a
// home with clawa's bridge. Reading needs neither Pi nor Node.
package pi

import (
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"
	"unsafe"

	"github.com/tidwall/gjson"
)

// maxSession is above what Pi itself can load with Node's default heap.
const maxSession = 2 << 30

// A Session is one of Pi's session files: a tree of entries, one to a line.
type Session struct {
	Path    string
	ID      string
	Cwd     string
	Started time.Time

	// Damaged numbers the lines that are not whole JSON, from 1. Pi skips
	// them, and so do we.
	Damaged []int

	entries []entry
	byID    func() map[string]int // made only for a session that has branched
}

// An entry is decoded only when a branch needs it.
type entry struct {
	kind, id, parent string
	role             Role // of a message
	raw              string
}

// Open reads a session file.
func Open(path string) (*Session, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s: not a regular file; name one of Pi's .jsonl sessions", path)
	}
	if info.Size() > maxSession {
		return nil, fmt.Errorf("%s: larger than %d GB; start a new conversation", path, maxSession>>30)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	// Nothing writes to data again, and a copy would double the memory.
	return parse(path, unsafe.String(unsafe.SliceData(data), len(data)))
}

func parse(path, text string) (*Session, error) {
	lines := strings.Split(strings.TrimPrefix(text, "\ufeff"), "\n")
	entries := make([]entry, len(lines))
	inParallel(len(lines), func(i int) { entries[i] = parseEntry(lines[i]) })

	s := &Session{Path: path, entries: entries[:0]}
	s.byID = sync.OnceValue(func() map[string]int {
		byID := make(map[string]int, len(s.entries))
		for i, e := range s.entries {
			byID[e.id] = i
		}
		return byID
	})
	for i, e := range entries {
		switch {
		case e.kind == "":
			if strings.TrimSpace(lines[i]) != "" {
				s.Damaged = append(s.Damaged, i+1)
			}
		case s.ID == "":
			if e.kind != "session" || e.id == "" {
				return nil, notSession(path)
			}
			if gjson.Get(e.raw, "version").Int() < 2 {
				return nil, fmt.Errorf("%s: in Pi's first session format; open it in Pi once to update it", path)
			}
			s.ID, s.Cwd, s.Started = e.id, gjson.Get(e.raw, "cwd").Str, gjson.Get(e.raw, "timestamp").Time()
		case e.kind != "session":
			s.entries = append(s.entries, e)
		}
	}
	if s.ID == "" {
		return nil, notSession(path)
	}
	return s, nil
}

func notSession(path string) error {
	return fmt.Errorf("%s: not a Pi session: it does not start with a session header", path)
}

func parseEntry(line string) entry {
	if !gjson.Valid(line) {
		return entry{}
	}
	e := entry{kind: gjson.Get(line, "type").Str, id: gjson.Get(line, "id").Str, parent: gjson.Get(line, "parentId").Str, raw: line}
	if e.kind == "message" {
		e.role = Role(gjson.Get(line, "message.role").Str)
	}
	return e
}

// Leaf is the id of the last entry, where Pi resumes. It is empty in a session
// with no entries.
func (s *Session) Leaf() string {
	if len(s.entries) == 0 {
		return ""
	}
	return s.entries[len(s.entries)-1].id
}

// path lists the entries from the root down to leaf.
func (s *Session) path(leaf string) ([]*entry, error) {
	i, ok := len(s.entries)-1, len(s.entries) > 0
	if leaf != "" {
		if i, ok = s.byID()[leaf]; !ok {
			return nil, fmt.Errorf("%s: no entry %q in this session", s.Path, leaf)
		}
	}
	path := make([]*entry, 0, len(s.entries))
	for ok {
		if len(path) == len(s.entries) {
			return nil, fmt.Errorf("%s: its entries form a loop; start a new conversation", s.Path)
		}
		e := &s.entries[i]
		path = append(path, e)
		switch {
		case e.parent == "":
			ok = false
		case i > 0 && s.entries[i-1].id == e.parent:
			i--
		default:
			i, ok = s.byID()[e.parent]
		}
	}
	slices.Reverse(path)
	return path, nil
}

// inParallel calls do for every index below n, on all cores.
func inParallel(n int, do func(i int)) {
	workers := min(runtime.GOMAXPROCS(0), n)
	var wg sync.WaitGroup
	for w := range workers {
		wg.Go(func() {
			for i := w * n / workers; i < (w+1)*n/workers; i++ {
				do(i)
			}
		})
	}
	wg.Wait()
}
