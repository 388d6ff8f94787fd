package roomlog

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"clawa/home"
	"clawa/home/audience"
	"clawa/home/bridge/tool"
	"clawa/home/pi"
	"clawa/home/trust"
	"clawa/memory/store"
)

// ErrUnshared says that a session holds text that its room may no longer see.
var ErrUnshared = errors.New("text that this room was sent is no longer shared with it")

// Session is the conversation that a room's next turn belongs to.
type Session struct {
	Past

	// Since is how far back the room's history may reach. It is zero until the
	// room first loses access to something.
	Since time.Time `json:"since,omitzero"`

	Access string              `json:"access"` // What the room was entitled to.
	Sent   map[string][]string `json:"sent"`   // For each file, a hash of each line that it could see.
	Noted  []tool.File         `json:"noted"`  // The versions that those lines were taken from.

	home    *home.Home
	room    trust.Room
	dir     string
	version store.Version // Of the record; Absent for a session not yet begun.
}

// Next returns the session for a room's next turn, and writes nothing. It is a
// new one if the room's tier has changed, or if the room can no longer see a
// line that the last one was sent: replies may quote it anywhere.
func Next(h *home.Home, room trust.Room) *Session {
	folder, number := Folder(h, room.Key), 1
	next := &Session{Access: access(room), Sent: map[string][]string{}, home: h, room: room}
	next.Past = Past{Key: room.Key, Clawa: h.Clawa.ID, Tier: room.Tier, Start: time.Now()}
	if dirs := sessionFolders(h, folder); len(dirs) > 0 {
		last := load(h, dirs[0])
		if last.room = room; last.Access == next.Access && last.Sent != nil && !damaged(last.File) && last.stillShared() {
			return last
		}
		previous, _ := strconv.Atoi(path.Base(dirs[0]))
		number, next.Since = previous+1, next.Start
	}
	next.dir = fmt.Sprintf("%s/%08d", folder, number)
	next.File = h.Store.Abs(next.dir + "/" + sessionName)
	return next
}

// damaged reports whether Pi would refuse a session, and so every later turn.
func damaged(session string) bool {
	file, err := os.Open(session)
	if err != nil {
		return false // Pi makes it with the first turn.
	}
	defer file.Close()
	var header struct{ Type string }
	err = json.NewDecoder(file).Decode(&header)
	return !errors.Is(err, io.EOF) && header.Type != "session"
}

// Current returns the file that a room's next turn would continue, or "".
func Current(h *home.Home, room trust.Room) string {
	file := Next(h, room).File
	if _, err := os.Stat(file); err != nil {
		return ""
	}
	return file
}

// Continued returns the session that the next turn would continue, or "": at
// the terminal the latest chat, and elsewhere the room's own.
func Continued(h *home.Home, room trust.Room) (string, error) {
	if room.Key == trust.TerminalKey {
		return pi.Latest(h.Dir())
	}
	return Current(h, room), nil
}

// access sums up what a room is entitled to, apart from which lines are shared.
func access(room trust.Room) string {
	switch {
	case room.Tier == trust.T1:
		return fmt.Sprintf("T1 %q", room.Sender)
	case room.IsPulse():
		// Words taken out of a task would live on in the runs that it was sent to.
		return fmt.Sprintf("T2 %q %q %s", room.Grants.Tools, room.Grants.Channels, room.Task)
	}
	return room.Tier.String()
}

// Begin makes the session's folder and record. Hold the room's turn first.
func (s *Session) Begin() error {
	if s.version != store.Absent {
		return nil
	}
	if err := os.MkdirAll(s.home.Store.Abs(s.dir), 0o700); err != nil {
		return err
	}
	return s.save()
}

// Sending is called before each request, with the files whose text is in it. It
// records their lines, and returns ErrUnshared if the request must not go.
func (s *Session) Sending(files []tool.File) error {
	if s.room.Tier == trust.T1 {
		return nil
	}
	noted := map[tool.File]bool{}
	for _, file := range s.Noted {
		noted[file] = true
	}
	view, grown, sure := audience.For(s.home, s.room), false, true
	for _, file := range files {
		text, _ := view.Read(file.Path) // Below T1 it cannot fail.
		if string(text.Version) != file.Version {
			// If it changed before it could be noted, nobody knows what it showed.
			sure = sure && noted[file]
			continue
		}
		if !noted[file] {
			s.Noted, noted[file], grown = append(s.Noted, file), true, true
		}
		// A version that was noted shows more once more of it is reviewed.
		before := len(s.Sent[file.Path])
		s.Sent[file.Path] = slices.Compact(slices.Sorted(slices.Values(append(hashes(text.Text), s.Sent[file.Path]...))))
		grown = grown || len(s.Sent[file.Path]) > before
	}
	if !sure || !s.stillShared() {
		s.Access = "" // It ends here, even if the text is shared again.
		return errors.Join(ErrUnshared, s.save())
	}
	if grown {
		return s.save()
	}
	return nil
}

func (s *Session) stillShared() bool {
	view := audience.For(s.home, s.room)
	for file, sent := range s.Sent {
		text, _ := view.Read(file)
		now := hashes(text.Text)
		for _, hash := range sent {
			if _, found := slices.BinarySearch(now, hash); !found {
				return false
			}
		}
	}
	return true
}

func hashes(text string) (sorted []string) {
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" {
			sorted = append(sorted, digest(line))
		}
	}
	slices.Sort(sorted)
	return sorted
}

func (s *Session) save() error {
	data, err := json.Marshal(s)
	if err != nil {
		return err
	}
	if err := s.home.Store.Write(store.Change{Path: s.dir + "/" + recordName, Expect: s.version, Data: data, Mode: 0o600}); err != nil {
		return err
	}
	s.version = store.VersionOf(data)
	return nil
}
