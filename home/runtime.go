package home

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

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

const piClawaPackage = "@howaboua/pi-clawa"

func (h *Home) loadRuntime() {
	h.Runtime = RuntimeClawa
	settings, err := h.Store.Text(PiSettingsPath)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		h.Findings = append(h.Findings, FileFinding(PiSettingsPath, err))
	}
	for _, entry := range gjson.Get(settings, "packages").Array() {
		source := entry.String()
		if entry.IsObject() {
			if extensions := entry.Get("extensions"); extensions.IsArray() && len(extensions.Array()) == 0 {
				continue
			}
			source = entry.Get("source").String()
		}
		if packageName(source, h.Store.Abs(".pi")) == piClawaPackage {
			h.Runtime = RuntimePiClawa
		}
	}
}

// packageName reads a checkout's name from its package.json, since its folder may be called anything.
func packageName(source, base string) string {
	if rest, ok := strings.CutPrefix(source, "~/"); ok {
		user, _ := os.UserHomeDir()
		source = filepath.Join(user, rest)
	} else if !filepath.IsAbs(source) {
		source = filepath.Join(base, source)
	}
	manifest, _ := store.ReadFile(filepath.Join(source, "package.json"))
	return gjson.GetBytes(manifest, "name").String()
}
