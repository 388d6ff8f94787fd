package importer

import (
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"
	"sync"

	"clawa/home"
	"clawa/memory"
	"clawa/memory/store"
)

const (
	clawPath   = "CLAW.md"
	humanPath  = "HUMAN.md"
	toolsPath  = "TOOLS.md"
	indexPath  = "memory/index.md"
	privateDir = "memory/private"
	longTerm   = privateDir + "/long-term.md"
	pulsePath  = "pulses/heartbeat/PULSE.md"
)

// source is a file to import.
type source struct {
	from, to string
	data     []byte
	text     string // Set for Markdown that could be decoded.
	isText   bool
}

// owner returns where a file with a known role goes, or "".
func owner(file string) string {
	switch strings.ToLower(file) {
	case "identity.md", "soul.md":
		return clawPath
	case "user.md", "memories/user.md":
		return humanPath
	case "memory.md", "memories/memory.md":
		return longTerm
	case "agents.md":
		return home.Instructions
	case "tools.md":
		return toolsPath
	case "heartbeat.md":
		return pulsePath
	case "memory/index.md":
		return indexPath
	}
	return ""
}

// leftFolder says why a folder is not entered, or "" if it is.
func leftFolder(files *store.Store, dir string) string {
	if _, err := os.Lstat(files.Abs(dir + "/.git")); err == nil && dir != home.MemoryDir {
		return "a repository of its own"
	}
	if home.Skipped(dir) {
		return "belongs to another tool"
	}
	switch strings.ToLower(dir) {
	case "credentials", "secrets", "auth", "pairing":
		return "credentials are never copied"
	case "sessions", "logs", "cache", "image_cache", "audio_cache", "sandboxes":
		return "the old runtime's records"
	case "skills", "plugins", "hooks":
		return "written for the old runtime"
	}
	return ""
}

// destination returns where a file goes, or else why it stays.
func destination(file string) (to, reason string) {
	name := strings.ToLower(path.Base(file))
	ext := path.Ext(name)
	picture := slices.Contains([]string{".png", ".jpg", ".jpeg", ".webp", ".gif"}, ext)
	switch {
	case owner(file) != "":
		return owner(file), ""
	case picture && path.Dir(file) == "." && slices.Contains([]string{"portrait", "avatar"}, strings.TrimSuffix(name, ext)):
		return "CLAWA" + ext, ""
	case strings.HasPrefix(name, ".") || slices.Contains([]string{".json", ".json5", ".yaml", ".yml", ".toml", ".env", ".pem", ".key"}, ext):
		return "", "settings and credentials are never copied"
	case !memory.IsPage(name) && !picture && ext != ".pdf":
		return "", "not Markdown or a picture"
	}
	return path.Join(home.MemoryDir, strings.TrimPrefix(strings.TrimPrefix(file, "memories/"), "memory/")), ""
}

// gather reads what is to be imported, and lists the rest in m.Left.
func (m *Mapping) gather(files *store.Store) ([]source, error) {
	var mu sync.Mutex
	entries, failures := files.Walk(".", func(file string, folder bool) bool {
		if !folder {
			return true
		}
		reason := leftFolder(files, file)
		if reason != "" {
			mu.Lock()
			defer mu.Unlock()
			m.Left = append(m.Left, Left{file + "/", reason})
		}
		return reason == ""
	})
	if len(failures) > 0 {
		return nil, errors.Join(failures...)
	}
	var sources []source
	taken := map[string]bool{strings.ToLower(longTerm): true, indexPath: true}
	for _, e := range entries {
		to, reason := destination(e.Path)
		var file store.File
		if info, err := os.Stat(files.Abs(e.Path)); e.Link && (err != nil || info.IsDir()) {
			reason = "a link to a folder, or to nothing"
		} else if reason == "" {
			if file, err = files.Read(e.Path); err != nil {
				return nil, err
			}
		}
		if reason != "" {
			m.Left = append(m.Left, Left{e.Path, reason})
			continue
		}
		s := source{from: e.Path, to: to, data: file.Data}
		if owner(e.Path) == "" {
			s.to = unused(to, taken)
		}
		if memory.IsPage(e.Path) {
			text, err := store.Decode(file.Data)
			if err != nil && owner(e.Path) != "" { // It has to be joined or split, which needs text.
				return nil, fmt.Errorf("%s: %w", e.Path, err)
			}
			s.text, s.isText = text, err == nil
		}
		sources = append(sources, s)
	}
	slices.SortFunc(m.Left, func(a, b Left) int { return strings.Compare(a.Path, b.Path) })
	return sources, nil
}

// unused returns file, numbered if need be to differ from those taken, and takes it.
func unused(file string, taken map[string]bool) string {
	ext := path.Ext(file)
	stem := strings.TrimSuffix(file, ext)
	for n := 2; taken[strings.ToLower(file)]; n++ {
		file = fmt.Sprintf("%s-%d%s", stem, n, ext)
	}
	taken[strings.ToLower(file)] = true
	return file
}
