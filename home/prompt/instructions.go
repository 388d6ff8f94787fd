package prompt

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"clawa/home"
	"clawa/home/pi"
)

// instructions keeps the instruction files that really lie in the home. They
// are read afresh, since Pi holds them as they were when it started.
func (a *assembly) instructions() []Part {
	if a.Turn != nil && a.Turn.NoInstructions {
		return nil
	}
	var parts []Part
	for _, file := range a.instructionFiles() {
		if file.outside != "" {
			part := unsentPart(KindInstructions, file.path, Withheld, file.outside)
			part.Title = file.title
			parts = append(parts, part)
		} else if s := a.read(file.path); s != nil {
			parts = append(parts, a.whole(KindInstructions, s))
			if !s.refused {
				a.call.ContextFiles = append(a.call.ContextFiles, ContextFile{a.home.Store.Abs(s.path), a.enclosed(s.text)})
			}
		}
	}
	return parts
}

type instructionFile struct {
	path, title string
	outside     string // why it is kept out, if it is
}

// instructionFiles lists what Pi would load: its global file, then one from
// each folder down to the Clawa's.
func (a *assembly) instructionFiles() []instructionFile {
	var names []string
	for dir := a.home.Dir(); ; dir = filepath.Dir(dir) {
		names = append(names, a.instructionFileIn(dir))
		if dir == filepath.Dir(dir) {
			break
		}
	}
	global := a.instructionFileIn(pi.AgentDir())
	names = append(names, global)
	slices.Reverse(names)
	if a.Turn != nil {
		for _, file := range a.Turn.ContextFiles { // Another extension may have added one.
			names = append(names, file.Path)
		}
	}

	var files []instructionFile
	seen := map[string]bool{}
	for _, name := range names {
		real, err := filepath.EvalSymlinks(name)
		_, inside := a.home.Store.Rel(real)
		if name == "" || err != nil || seen[name] || seen[real] && inside {
			continue
		}
		file := instructionFile{path: a.relative(name), title: a.relative(name)}
		_, namedInside := a.home.Store.Rel(name)
		switch {
		case name == global:
			file.title, file.outside = "Pi's global "+filepath.Base(name), "outside the home"
		case !inside && namedInside:
			file.outside = "a link to a file outside the home"
		case !inside:
			file.outside = "outside the home"
		case !namedInside:
			file.path = a.relative(real)
		}
		seen[name], seen[real] = true, file.outside == ""
		files = append(files, file)
	}
	return files
}

// instructionFileIn returns the one file that Pi takes from a folder, or "".
func (a *assembly) instructionFileIn(dir string) string {
	for _, name := range []string{"AGENTS.override.md", home.Instructions, "AGENTS.MD", "CLAUDE.md", "CLAUDE.MD"} {
		if _, inside := a.home.Store.Rel(dir); inside && name == home.Instructions && !a.foreign {
			name = agentsName(dir)
		}
		if info, err := os.Stat(filepath.Join(dir, name)); err == nil && !info.IsDir() {
			return filepath.Join(dir, name)
		}
	}
	return ""
}

// agentsName is AGENTS.md in the letter case that it has in dir.
func agentsName(dir string) string {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries { // Sorted, so capitals come first.
		if name := entry.Name(); strings.EqualFold(name, home.Instructions) {
			return name
		}
	}
	return home.Instructions
}

// promptFiles keeps the user's own changes to Pi's prompt, masked.
func (a *assembly) promptFiles() (custom, appended []Part) {
	var given Turn
	if a.Turn != nil {
		given = *a.Turn
	}
	a.call.CustomPrompt, custom = a.promptFile("SYSTEM.md", given.CustomPrompt, "replaces Pi's introduction")
	a.call.AppendPrompt, appended = a.promptFile("APPEND_SYSTEM.md", given.AppendPrompt, "added to Pi's prompt")
	return custom, appended
}

func (a *assembly) promptFile(name, given, effect string) (string, []Part) {
	var s *source
	title := ""
	if given != "" {
		s, title = a.guard(&source{text: given}), "Prompt from the command line"
	} else if s = a.read(a.home.Clawa.Path(".pi/" + name)); s != nil {
		title = s.path
	} else if s = a.read(a.relative(filepath.Join(pi.AgentDir(), name))); s != nil {
		title = "Pi's global " + name
	}
	if s == nil {
		return "", nil
	}
	part := a.whole(KindInstructions, s)
	if part.Title = title; !s.refused {
		part.because(effect)
	}
	return a.enclosed(s.text), []Part{part}
}
