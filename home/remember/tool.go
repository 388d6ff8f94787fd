package remember

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"clawa/home/bridge/tool"
	"clawa/home/tools/shelf"
	"clawa/memory"
	"clawa/memory/store"
)

const (
	maxListed = 300
	// maxRepeats is how often one call may be made before the model counts as stuck.
	maxRepeats = 8
)

// memoryFile is the consolidator's only tool, for one session.
type memoryFile struct {
	draft     *draft
	readBytes int
	step      func(string)

	mu    sync.Mutex // a model's calls run side by side
	seen  map[string]store.Version
	calls map[string]int // since the last write to a new file
	stuck bool
}

type arguments struct {
	Action    string       `json:"action"`
	Path      string       `json:"path"`
	Query     string       `json:"query"`
	Text      *string      `json:"text"`
	Expect    shelf.Expect `json:"expected_version"`
	StartLine int          `json:"start_line"`
}

type object = map[string]any

// newMemoryFile bounds each read by about a quarter of the model's window.
func newMemoryFile(d *draft, window int, step func(string)) *memoryFile {
	return &memoryFile{draft: d, readBytes: min(shelf.ResultBytes, window), step: step, seen: map[string]store.Version{}, calls: map[string]int{}}
}

func (*memoryFile) Spec() tool.Spec {
	return tool.Spec{
		Name:        "memory_file",
		Description: "List, search, read and edit the living documents and the pages of the vault. Edits go into a proposal, and later calls see them.",
		Parameters: json.RawMessage(`{"type": "object", "required": ["action"], "properties": {
			"action": {"type": "string", "enum": ["list", "search", "read", "write", "append"]},
			"path": {"type": "string", "description": "read, write, append: a file, named as list names it. list, search: only paths that start with this"},
			"query": {"type": "string", "description": "search: words that must all occur, in any case, or \"a phrase\""},
			"text": {"type": "string", "description": "write: the whole new file. append: the lines to add at its end"},
			"expected_version": {"type": ["string", "null"], "description": "write: the version that you last read or wrote, or null for a new file"},
			"start_line": {"type": "integer", "description": "read: where to go on in a long file"}}}`),
	}
}

func (t *memoryFile) Call(ctx context.Context, call tool.Call) (tool.Result, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.calls[string(call.Arguments)]++
	t.stuck = t.stuck || t.calls[string(call.Arguments)] >= maxRepeats

	var args arguments
	if json.Unmarshal(call.Arguments, &args) != nil {
		return tool.Result{}, errors.New("the arguments must be one JSON object, as the tool's schema describes")
	}
	files := &shelf.Shelf{Files: t.draft, Scanner: t.draft.scanner}
	answer, doing, err := t.use(ctx, files, args)
	if err != nil {
		t.step("refused: " + doing)
		return tool.Result{}, err
	}
	t.step(doing)
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false) // a model would write the escapes back
	err = encoder.Encode(answer)
	return tool.Result{Text: text.String(), Holds: files.Holds}, err
}

func (t *memoryFile) use(ctx context.Context, files *shelf.Shelf, args arguments) (answer any, doing string, err error) {
	file := t.draft.resolve(args.Path)
	if file == "." {
		file = ""
	}
	switch args.Action {
	case "list":
		paths := append([]string{}, files.List(file)...)
		listing := object{"paths": paths[:min(len(paths), maxListed, t.readBytes/50)], "total": len(paths)}
		return listing, "listing the files", nil
	case "search":
		found, err := files.Search(ctx, args.Query, file, memory.SearchOptions{Limit: 10, Lines: 3})
		return object{"files": found}, "searching for " + args.Query, err
	case "read":
		excerpt, err := files.ReadWithin(file, args.StartLine, 0, t.readBytes)
		t.seen[file] = excerpt.Version
		return excerpt, "reading " + file, err
	case "write", "append":
		answer, err = t.write(files, file, args)
		return answer, "drafting " + file, err
	}
	return nil, "an unknown action", errors.New("the action must be list, search, read, write or append")
}

func (t *memoryFile) write(files *shelf.Shelf, file string, args arguments) (object, error) {
	if args.Text == nil {
		return nil, fmt.Errorf("%s needs a text", args.Action)
	}
	write := files.Append
	if args.Action == "write" {
		if write = files.Write; !args.Expect.Given { // never replace what was not read
			args.Expect = shelf.Expect{Given: true, Version: t.seen[file]}
		}
	}
	version, err := write(file, *args.Text, args.Expect)
	if err != nil {
		return nil, err
	}
	if _, known := t.seen[file]; !known {
		clear(t.calls) // progress: reading the index again for each new page is no loop
		t.seen[file] = store.Absent
	}
	if args.Action == "write" || t.seen[file] != store.Absent {
		t.seen[file] = version
	}
	answer := object{"path": file, "version": version}
	if i := slices.Index(t.draft.documents, file); i >= 0 {
		left, _ := t.draft.budgets()
		answer["room_left"] = roomLeft(left[i])
	}
	return answer, nil
}

// report is a step that does not come from a call.
func (t *memoryFile) report(what string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.step(what)
}

// runaway stops a model that is going round in circles.
func (t *memoryFile) runaway() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.stuck {
		return fmt.Errorf("the model was stuck in a loop: it made the same call %d times", maxRepeats)
	}
	return nil
}
