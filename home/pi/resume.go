package pi

import (
	"bufio"
	"bytes"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	"github.com/tidwall/gjson"
)

// Hold marks a session as open until the result is closed or the process ends.
// Pi takes no lock itself, and two writers would interleave their branches.
func Hold(session string) (io.Closer, error) {
	lock := flock.New(session, flock.SetFlag(os.O_RDONLY))
	return lock, lock.RLock()
}

// InUse reports whether a Pi that clawa started has the session open.
func InUse(session string) bool {
	lock := flock.New(session, flock.SetFlag(os.O_RDONLY))
	defer lock.Close()
	free, err := lock.TryLock()
	return err == nil && !free
}

// firstSessionID is the id of a Clawa's first conversation. Some APIs are sent
// the id, so a dry run must know it beforehand. It changes with the folders of
// sessions, so a deleted conversation's id is not used again.
func firstSessionID(dir string) string {
	seed := []byte(dir)
	for _, folder := range SessionDirs(dir) {
		if info, err := os.Stat(folder); err == nil {
			seed = fmt.Append(seed, info.ModTime().UnixNano())
		}
	}
	return sessionID(seed)
}

func sessionID(seed []byte) string {
	id := sha256.Sum256(seed)
	return fmt.Sprintf("%x-%x-%x-%x-%x", id[:4], id[4:6], id[6:8], id[8:10], id[10:16])
}

// beginSession creates a Clawa's first session in folder. Pi would take the id
// on its command line, but greets the owner with a warning if it is new.
func beginSession(folder, dir string) (string, error) {
	return createSession(folder, dir, firstSessionID(dir))
}

// After creates an empty session beside another. One that Pi began would have no
// file until its first message, and the next chat would resume the old one.
func After(session, dir string) (string, error) {
	return createSession(filepath.Dir(session), dir, sessionID([]byte(rand.Text())))
}

func createSession(folder, dir, id string) (string, error) {
	now := time.Now().UTC()
	header, err := json.Marshal(map[string]any{"type": "session", "version": 3, "id": id, "timestamp": now.Format("2006-01-02T15:04:05.000Z"), "cwd": dir})
	if err != nil {
		return "", err
	}
	session := filepath.Join(folder, now.Format("2006-01-02T15-04-05-000Z_")+id+".jsonl")
	return session, replace(session, append(header, '\n'))
}

// settle makes target the session at source, working in dir. Pi works in the
// folder that a session's header names, which is wrong once a home has been
// moved or copied.
func settle(source, target, dir string) error {
	file, err := os.Open(source)
	if err != nil {
		return err
	}
	defer file.Close()
	header := lineStart(bufio.NewReaderSize(file, 64<<10))
	cwd := gjson.GetBytes(header, "cwd")
	moved := cwd.Exists() && !sameFile(cwd.Str, dir)
	if !moved && source == target {
		return nil
	}
	data, err := os.ReadFile(source)
	if err != nil {
		return err
	}
	if moved {
		here, _ := json.Marshal(dir) // a string always marshals
		data = bytes.Join([][]byte{data[:cwd.Index], here, data[cwd.Index+len(cwd.Raw):]}, nil)
	}
	return replace(target, data)
}
