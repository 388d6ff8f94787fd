package assets

import (
	"embed"
	"strings"
)

//go:embed specialist
var specialist embed.FS

// Specialist returns the files that a new specialist starts with, by path from its folder.
func Specialist(name, purpose string) map[string]string {
	fill := strings.NewReplacer("{{name}}", name, "{{purpose}}", purpose)
	files := map[string]string{}
	for _, path := range []string{"AGENTS.md", "CLAW.md", "CURIOUS.md", "TOOLS.md", "pulses/AGENTS.md"} {
		data, _ := specialist.ReadFile("specialist/" + path) // embedded above
		files[path] = fill.Replace(string(data))
	}
	return files
}
