// Package setup creates a home from the templates and a newcomer's answers.
package setup

import (
	"cmp"
	"encoding/json"
	"io/fs"
	"slices"
	"strings"
	"text/template"

	"clawa/assets/templates"
)

// unknown stands in a document for an answer that was skipped. AGENTS.md tells
// the agent to ask about such lines, so the asking survives any restart.
const unknown = "not known yet"

// ignorePath is written only for a home that uses git.
const ignorePath = ".gitignore"

// Answers shape a new home. Any of them may be blank.
type Answers struct {
	Name, Voice string // The agent's.
	Human       string // What to call the owner.
	PrivateChat string // What may be said in private chat.
	LocalNotes  string // What may go into local notes.
	Approvals   string // Which outside actions need approval.
	Git         bool
}

// Incomplete reports whether the agent has anything left to ask.
func (a Answers) Incomplete() bool {
	return slices.Contains([]string{a.Name, a.Voice, a.Human, a.PrivateChat, a.LocalNotes, a.Approvals}, "")
}

// Files returns the files of a new home, by path.
func (a Answers) Files() (map[string][]byte, error) {
	// An answer stays on its own line, so it can open no section and share nothing.
	for _, answer := range []*string{&a.Name, &a.Voice, &a.Human, &a.PrivateChat, &a.LocalNotes, &a.Approvals} {
		*answer = strings.ReplaceAll(strings.Join(strings.Fields(*answer), " "), "<!--", "<! --")
	}
	funcs := template.FuncMap{
		"known": func(answer string) string { return cmp.Or(answer, unknown) },
		"json":  func(s string) (string, error) { quoted, err := json.Marshal(s); return string(quoted), err },
	}
	files := map[string][]byte{}
	err := fs.WalkDir(templates.FS, "home", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		t, err := template.New(entry.Name()).Funcs(funcs).ParseFS(templates.FS, name)
		if err != nil {
			return err
		}
		var out strings.Builder
		err = t.Execute(&out, a)
		files[strings.TrimSuffix(strings.TrimPrefix(name, "home/"), ".tmpl")] = []byte(out.String())
		return err
	})
	if !a.Git {
		delete(files, ignorePath)
	}
	return files, err
}
