package tools

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"clawa/home"
	"clawa/home/bridge/tool"
	"clawa/home/tools/shelf"
	"clawa/memory"
	"clawa/memory/store"
)

type memoryArguments struct {
	Action, Scope string
	ChatID        string `json:"chat_id"`

	Prefix      string
	MaxResults  int `json:"max_results"`
	Offset      int
	FileOrder   string `json:"file_order"`
	FileOrderBy string `json:"file_order_by"`

	Path      string
	StartLine int `json:"start_line"`
	StopLine  int `json:"stop_line"`

	Query           string
	PathPrefix      string `json:"path_prefix"`
	MaxFiles        int    `json:"max_files"`
	MaxMatches      int    `json:"max_matches_per_file"`
	RecentFileFirst bool   `json:"recent_file_first"`

	Text     *string
	Expected shelf.Expect `json:"expected_version"`
}

// scope turns the model's paths into the home's, and back.
type scope struct {
	dir   string
	notes string // the caller's own folder in dir, for notes
	crew  []home.Clawa
}

// enter points the shelf at the vault, or at one chat's notes.
func (r *request) enter(name, chatID string) (scope, error) {
	s := scope{dir: r.home.Vault}
	switch name = cmp.Or(name, "memory"); {
	case name == "memory" && !r.private():
		r.shelf.Files = sharedWith(r)
		return s, nil
	case !r.private():
		return s, errReadOnly
	case name == "notes":
		if chatID == "" || chatID == "current" {
			chatID = r.SessionID
		}
		if !isChatID(chatID) {
			return s, errors.New("notes need a chat_id of letters, digits, - and _; clawa_history's list_chats gives them")
		}
		s = scope{dir: path.Join(home.NotesDir, chatID), notes: r.home.Clawa.ID + "/notes/", crew: r.home.Crew}
	case name != "memory":
		return s, errors.New("scope must be memory or notes")
	}
	r.shelf.Files = folder{r.home, s.dir}
	return s, nil
}

func isChatID(id string) bool {
	return id != "" && len(id) <= 128 && !strings.ContainsFunc(id, func(r rune) bool {
		return r != '-' && r != '_' && (r < '0' || r > '9') && (r < 'a' || r > 'z') && (r < 'A' || r > 'Z')
	})
}

// full is the home's path for a model's path or prefix. It is not cleaned, so that ".." is refused.
func (s scope) full(name string) string {
	if s.notes == "" {
		return s.dir + "/" + strings.TrimPrefix(name, s.dir+"/")
	}
	if slices.ContainsFunc(s.crew, func(c home.Clawa) bool { return strings.HasPrefix(name+"/", c.ID+"/notes/") }) {
		return s.dir + "/" + name
	}
	return s.dir + "/" + s.notes + name
}

// shown is the path that the model is given, which full takes back.
func (s scope) shown(file string) string {
	if s.notes == "" {
		return file
	}
	return strings.TrimPrefix(file, s.dir+"/")
}

func useMemory(ctx context.Context, r *request) (any, error) {
	var a memoryArguments
	if err := r.decode(&a); err != nil {
		return nil, err
	}
	s, err := r.enter(a.Scope, a.ChatID)
	if err != nil {
		return nil, err
	}
	switch a.Action {
	case "list_files_by_prefix":
		return r.listFiles(s, a), nil
	case "search_contents":
		found, err := r.searchFiles(ctx, s, s.full(a.PathPrefix), a)
		return object{"files": found}, err
	case "read_file":
		excerpt, err := r.shelf.Read(s.full(a.Path), a.StartLine, a.StopLine)
		if excerpt.Path = s.shown(excerpt.Path); !r.private() {
			excerpt.Version = store.Absent // it changes with the withheld lines too
		}
		return object{"file": excerpt}, err
	case "write_file", "append_to_file":
		return r.writeFile(s, a)
	}
	return nil, fmt.Errorf("action must be one of %s", strings.Join(memoryActions(r.private()), ", "))
}

type listedFile struct {
	Path    string    `json:"path"`
	Size    int64     `json:"size,omitempty"`
	Updated time.Time `json:"updated_at,omitzero"`
}

// described adds sizes and times, which below T1 would betray withheld lines and their edits.
func (r *request) described(paths []string) []listedFile {
	entries, files := make([]store.Entry, len(paths)), make([]listedFile, len(paths))
	for i, file := range paths {
		entries[i].Path = file
	}
	if r.private() {
		r.home.Store.Stat(entries)
	}
	for i, entry := range entries {
		files[i] = listedFile{entry.Path, entry.Size, entry.ModTime.Truncate(time.Millisecond)}
	}
	return files
}

func (r *request) listFiles(s scope, a memoryArguments) object {
	files := r.described(r.shelf.List(s.full(a.Prefix)))
	if a.FileOrderBy == "updated_at" || a.FileOrderBy == "created_at" { // an atomic write makes a new file
		slices.SortStableFunc(files, func(a, b listedFile) int { return a.Updated.Compare(b.Updated) })
	}
	if a.FileOrder == "descending" {
		slices.Reverse(files)
	}
	page, next := paged(files, a.Offset, bounded(a.MaxResults, 20, 1000))
	for i, file := range page {
		// In a room even a name is something sent, and must end the session if it is un-shared.
		if !r.private() {
			seen, _ := r.shelf.Files.Read(file.Path)
			r.shelf.Holds = append(r.shelf.Holds, tool.File{Path: file.Path, Version: string(seen.Version)})
		}
		page[i].Path = s.shown(file.Path)
	}
	return listing("files", page, len(files), next)
}

func (r *request) searchFiles(ctx context.Context, s scope, prefix string, a memoryArguments) ([]shelf.Found, error) {
	found, err := r.shelf.Search(ctx, a.Query, prefix, memory.SearchOptions{
		Limit: bounded(a.MaxFiles, 20, 200), Lines: bounded(a.MaxMatches, 5, 100),
	})
	if a.RecentFileFirst {
		updated := func(f shelf.Found) time.Time { return r.described([]string{f.Path})[0].Updated }
		slices.SortStableFunc(found, func(a, b shelf.Found) int { return updated(b).Compare(updated(a)) })
	}
	for i, file := range found {
		found[i].Path = s.shown(file.Path)
	}
	return found, err
}

func (r *request) writeFile(s scope, a memoryArguments) (any, error) {
	write := r.shelf.Write
	switch {
	case !r.private():
		return nil, errReadOnly
	case a.Text == nil:
		return nil, fmt.Errorf("%s needs text", a.Action)
	case a.Action == "append_to_file":
		write = r.shelf.Append
	}
	file := s.full(a.Path)
	version, err := write(file, *a.Text, a.Expected)
	return object{"file": object{"path": s.shown(file), "version": version}}, err
}
