// Package roomlog keeps what a home remembers of its rooms: each one's Pi
// sessions, what those were sent, and who knocked. It starts no turn, so the
// preview and the history tools can use it too.
package roomlog

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"clawa/home"
	"clawa/home/trust"
)

// Dir holds a folder for each room, and in that one for each of its sessions.
const Dir = home.StateDir + "/rooms"

const (
	sessionName = "session.jsonl"
	recordName  = "session.json"
)

// Folder returns the room's folder, from the home's root. It is named by a hash
// because a key is a stranger's text, and case matters in it.
func Folder(h *home.Home, key string) string {
	return Dir + "/" + digest(h.Clawa.ID+"\n"+trust.Canonical(key))
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:12])
}

// Past is one session of a room.
type Past struct {
	File  string     `json:"-"` // Absolute.
	Key   string     `json:"key"`
	Clawa string     `json:"clawa"`
	Tier  trust.Tier `json:"tier"`
	Start time.Time  `json:"start"`
}

// All lists the sessions of every room, the newest first.
func All(h *home.Home) []Past {
	var all []Past
	rooms, _ := os.ReadDir(h.Store.Abs(Dir)) // There is none before the first turn.
	for _, room := range rooms {
		all = append(all, pastIn(h, Dir+"/"+room.Name())...)
	}
	slices.SortFunc(all, func(a, b Past) int { return b.Start.Compare(a.Start) })
	return all
}

// Sessions returns the files of one room's sessions, the newest first.
func Sessions(h *home.Home, key string) (files []string) {
	for _, past := range pastIn(h, Folder(h, key)) {
		files = append(files, past.File)
	}
	return files
}

// Of returns the room and tier of a session file, if it is a room's.
func Of(h *home.Home, file string) (Past, bool) {
	if real, err := filepath.EvalSymlinks(file); err == nil {
		file = real
	}
	rel, inside := h.Store.Rel(file)
	if !inside || !home.Within(rel, Dir) {
		return Past{}, false
	}
	return load(h, path.Dir(rel)).Past, true
}

func pastIn(h *home.Home, folder string) (sessions []Past) {
	for _, dir := range sessionFolders(h, folder) {
		past := load(h, dir).Past
		if _, err := os.Stat(past.File); err == nil {
			sessions = append(sessions, past)
		}
	}
	return sessions
}

// sessionFolders lists a room's numbered folders, the newest first.
func sessionFolders(h *home.Home, folder string) (dirs []string) {
	entries, _ := os.ReadDir(h.Store.Abs(folder))
	entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return strings.Trim(e.Name(), "0123456789") != "" })
	for _, entry := range slices.Backward(entries) {
		dirs = append(dirs, folder+"/"+entry.Name())
	}
	return dirs
}

// load reads a session's record. One that cannot be read has no access, and so
// is never continued.
func load(h *home.Home, dir string) *Session {
	s := &Session{}
	file, err := h.Store.Read(dir + "/" + recordName)
	if err != nil || json.Unmarshal(file.Data, s) != nil {
		s = &Session{}
	}
	s.home, s.dir, s.version, s.File = h, dir, file.Version, h.Store.Abs(dir+"/"+sessionName)
	return s
}
