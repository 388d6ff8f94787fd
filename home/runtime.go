package home

import (
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"clawa/home/jsonc"
	"clawa/memory/store"
)

// Runtime is what puts the home into Pi's calls.
type Runtime string

// The runtimes.
const (
	RuntimeClawa   Runtime = "clawa"
	RuntimePiClawa Runtime = "pi-clawa"
)

// PiSettingsPath is the file in which Pi lists a home's packages.
const PiSettingsPath = ".pi/settings.json"

const (
	piClawaPackage = "@howaboua/pi-clawa"
	piClawaDiscord = piClawaPackage + "-discord"
)

// An Install is an entry in Pi's settings that loads pi-clawa or its Discord adapter.
type Install struct {
	Name   string
	Source string // As a home's own settings would have to write it.
	Global bool   // In Pi's global settings, and not the home's.
	Index  int    // In that file's list of packages.

	identity string // Pi loads one entry for each, and prefers the home's.
	off      bool
}

// PiAgentDir is Pi's global folder.
func PiAgentDir() string {
	return PiPath(cmp.Or(os.Getenv("PI_CODING_AGENT_DIR"), "~/.pi/agent"), "")
}

// PiPath resolves a path from Pi's settings against base.
func PiPath(name, base string) string {
	if name == "~" || strings.HasPrefix(name, "~/") {
		user, _ := os.UserHomeDir()
		return filepath.Join(user, name[1:])
	}
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(base, name)
}

func (h *Home) loadRuntime() {
	h.Runtime = RuntimeClawa
	installs, err := h.PiClawa(h.Crew[0])
	if err != nil {
		h.Findings = append(h.Findings, ConfigFinding(PiSettingsPath, err))
	}
	if slices.ContainsFunc(installs, func(i Install) bool { return i.Name == piClawaPackage }) {
		h.Runtime = RuntimePiClawa
	}
}

// PiClawa lists what makes Pi load pi-clawa in a Clawa's folder. The error is
// about that folder's settings; Pi reports its global ones itself.
func (h *Home) PiClawa(c Clawa) ([]Install, error) {
	found, err := installsIn(h.Store.Abs(c.Path(path.Dir(PiSettingsPath))), false)
	global, _ := installsIn(PiAgentDir(), true)
	for _, install := range global {
		if !slices.ContainsFunc(found, func(own Install) bool { return own.identity == install.identity }) {
			found = append(found, install)
		}
	}
	return slices.DeleteFunc(found, func(i Install) bool { return i.off }), err
}

func installsIn(dir string, global bool) (found []Install, err error) {
	data, err := store.ReadFile(filepath.Join(dir, path.Base(PiSettingsPath)))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	text, _ := store.Decode(data) // A bad byte that matters fails below.
	var settings struct{ Packages []json.RawMessage }
	if err := jsonc.Decode(text, &settings); err != nil {
		return nil, err
	}
	for i, raw := range settings.Packages {
		entry := gjson.ParseBytes(raw)
		install := identify(cmp.Or(entry.Str, entry.Get("source").Str), dir)
		extensions := entry.Get("extensions")
		install.Global, install.Index, install.off = global, i, extensions.IsArray() && len(extensions.Array()) == 0
		if install.Name == piClawaPackage || install.Name == piClawaDiscord {
			found = append(found, install)
		}
	}
	return found, nil
}

// identify names the package that a source in dir's settings stands for.
func identify(source, dir string) Install {
	if name, ok := strings.CutPrefix(source, "npm:"); ok {
		if at := strings.LastIndex(name, "@"); at > 0 {
			name = name[:at]
		}
		return Install{Name: name, Source: source, identity: "npm:" + name}
	}
	if strings.HasPrefix(source, "git:") || strings.Contains(source, "://") {
		repo := source[strings.LastIndex(source, "/")+1:]
		repo, _, _ = strings.Cut(strings.ReplaceAll(repo, "#", "@"), "@")
		name := path.Join(path.Dir(piClawaPackage), strings.TrimSuffix(repo, ".git"))
		return Install{Name: name, Source: source, identity: "git:" + name}
	}
	// A checkout's folder may be called anything.
	folder := PiPath(source, dir)
	manifest, _ := store.ReadFile(filepath.Join(folder, "package.json"))
	return Install{Name: gjson.GetBytes(manifest, "name").Str, Source: folder, identity: folder}
}
