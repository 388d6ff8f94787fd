// Package touched works out which files and folders a tool call reached, from
// its input and its output. It runs nothing.
package touched

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// maxListed is how many lines of a listing are looked at.
const maxListed = 250

// Call is a finished tool call.
type Call struct {
	Tool   string
	Input  json.RawMessage
	Output string
	Cwd    string // absolute, as is Vault
	Vault  string
}

// Paths returns the absolute names that the call may have touched. Many of them
// are guesses, and count only if they exist.
func (c Call) Paths() []string {
	input := gjson.ParseBytes(c.Input)
	named := input.Get("path").Str
	switch c.Tool {
	case "read", "write", "edit":
		// Some versions of Pi drop a leading @.
		return []string{resolve(c.Cwd, named), resolve(c.Cwd, strings.TrimPrefix(named, "@"))}
	case "grep", "find", "ls":
		dir := resolve(c.Cwd, named)
		return append(listed(c.Output, dir), dir)
	case "bash", "exec", "exec_command", "shell":
		return shell(input.Get("command").Str+input.Get("cmd").Str, c.Output, resolve(c.Cwd, input.Get("workdir").Str))
	case "clawa_memory", "clawa_recall":
		if input.Get("scope").Str == "notes" {
			return nil
		}
		paths := []string{c.Vault}
		for _, page := range append(pathsIn(gjson.Parse(c.Output)), named, input.Get("prefix").Str, input.Get("path_prefix").Str) {
			paths = append(paths, filepath.Join(c.Vault, page), filepath.Join(filepath.Dir(c.Vault), page))
		}
		return slices.DeleteFunc(paths, func(name string) bool { return !strings.HasPrefix(name+"/", c.Vault+"/") })
	}
	return nil
}

// pathsIn finds every "path" in one of our tools' answers.
func pathsIn(value gjson.Result) (paths []string) {
	if !value.IsObject() && !value.IsArray() {
		return nil
	}
	for key, field := range value.ForEach {
		if key.Str == "path" {
			paths = append(paths, field.Str)
		}
		paths = append(paths, pathsIn(field)...)
	}
	return paths
}

// listed reads each line of a listing as a name in dir, or as grep's "name:line".
func listed(output, dir string) []string {
	var paths []string
	lines := strings.SplitN(output, "\n", maxListed+1)
	for _, line := range lines[:min(len(lines), maxListed)] {
		if name, _, _ := strings.Cut(strings.TrimSpace(line), ":"); name != "" {
			paths = append(paths, resolve(dir, name))
		}
	}
	return slices.Compact(paths)
}

func resolve(dir, name string) string {
	if name == "~" || strings.HasPrefix(name, "~/") {
		user, _ := os.UserHomeDir()
		return filepath.Join(user, name[1:])
	}
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(dir, name)
}
