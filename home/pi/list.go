package pi

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"clawa/home"
	"clawa/memory/store"
)

// Info describes a session without loading it.
type Info struct {
	Path     string // absolute
	ID       string
	Title    string // its name, or else the start of its first message
	Started  time.Time
	Modified time.Time
	Size     int64
}

// AgentDir is Pi's global folder.
func AgentDir() string { return home.PiAgentDir() }

// SessionDirs lists where the sessions of the Clawa living in dir are kept:
// Pi's store for that folder, then the folder's own, which specialists use.
// Neither need exist.
func SessionDirs(dir string) []string {
	if real, err := filepath.EvalSymlinks(dir); err == nil {
		dir = real // as Pi sees its working directory
	}
	folder := cmp.Or(
		os.Getenv("PI_CODING_AGENT_SESSION_DIR"),
		setting(filepath.Join(dir, ".pi"), "sessionDir"),
		setting(home.PiAgentDir(), "sessionDir"),
		filepath.Join(home.PiAgentDir(), "sessions", "--"+strings.NewReplacer("/", "-", `\`, "-", ":", "-").Replace(strings.TrimPrefix(dir, "/"))+"--"),
	)
	return slices.Compact([]string{home.PiPath(folder, dir), ownSessions(dir)})
}

func ownSessions(dir string) string { return filepath.Join(dir, ".pi", "sessions") }

// setting reads one string from the settings.json in dir. Pi reports a broken
// file itself, and goes on with its defaults.
func setting(dir, key string) string {
	data, _ := store.ReadFile(filepath.Join(dir, "settings.json"))
	return gjson.GetBytes(data, key).Str
}

// List lists the sessions of the Clawa living in dir, newest first.
func List(dir string) ([]Info, error) { return list(SessionDirs(dir), dir) }

// ListIn lists every session in one folder, such as a room's, newest first.
func ListIn(folder string) ([]Info, error) { return list([]string{folder}, "") }

// Latest is the path of the newest session of the Clawa living in dir, or ""
// if it has none. It reads only headers.
func Latest(dir string) (string, error) {
	infos, err := sessionFiles(SessionDirs(dir))
	for _, info := range infos {
		if info.read(dir, false); info.ID != "" {
			return info.Path, err
		}
	}
	return "", err
}

func list(folders []string, dir string) ([]Info, error) {
	infos, err := sessionFiles(folders)
	inParallel(len(infos), func(i int) { infos[i].read(dir, true) })
	return slices.DeleteFunc(infos, func(info Info) bool { return info.ID == "" }), err
}

func sessionFiles(folders []string) ([]Info, error) {
	var infos []Info
	var failed error
	for _, folder := range folders {
		entries, err := os.ReadDir(folder)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			failed = err
		}
		for _, entry := range entries {
			path := filepath.Join(folder, entry.Name())
			if file, err := os.Stat(path); err == nil && file.Mode().IsRegular() && filepath.Ext(path) == ".jsonl" {
				infos = append(infos, Info{Path: path, Modified: file.ModTime(), Size: file.Size()})
			}
		}
	}
	slices.SortFunc(infos, func(a, b Info) int {
		return cmp.Or(b.Modified.Compare(a.Modified), cmp.Compare(b.Path, a.Path))
	})
	return infos, failed
}

// read fills in the header, and the title if asked. It leaves ID empty for a
// file that is no session of dir's: one store can serve many folders.
func (info *Info) read(dir string, title bool) {
	file, err := os.Open(info.Path)
	if err != nil {
		return
	}
	defer file.Close()
	lines := bufio.NewReaderSize(file, 64<<10)
	header := gjson.ParseBytes(bytes.TrimPrefix(lineStart(lines), []byte("\ufeff")))
	if header.Get("type").Str != "session" {
		return
	}
	if dir != "" && !sameFile(header.Get("cwd").Str, dir) && !sameFile(filepath.Dir(info.Path), ownSessions(dir)) {
		return
	}
	info.ID, info.Started = header.Get("id").Str, header.Get("timestamp").Time()
	if title {
		info.Title = Title(readSubject(lines))
	}
}

// lineStart returns as much of the next line as the reader holds and skips the
// rest, or nil at the end. The bytes last until the next call.
func lineStart(r *bufio.Reader) []byte {
	line, err := r.ReadSlice('\n')
	if errors.Is(err, bufio.ErrBufferFull) {
		line = bytes.Clone(line)
		for errors.Is(err, bufio.ErrBufferFull) {
			_, err = r.ReadSlice('\n')
		}
	}
	if len(line) == 0 || err != nil && err != io.EOF {
		return nil
	}
	return line
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
