package home_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"clawa/home"
	"clawa/home/hometest"
	"clawa/memory/store"
)

const crewWithQuill = `{
	// As pi-clawa's owners write it.
	"clawa": {"MainClawName": "Moss"},
	"clawas": {"workers": [{"id": "quill", "title": "Quill", "cwd": "clawas/quill"},]},
}`

func TestAHomeOpensFromAnyFolderInIt(t *testing.T) {
	h := hometest.New(t, hometest.Files{home.CrewPath: crewWithQuill, "memory/a/b.md": "", "clawas/quill/CLAW.md": "", "clawas/quill/work/x": ""})
	for dir, name := range map[string]string{".": "Moss", "memory/a": "Moss", "clawas/quill/work": "Quill"} {
		t.Chdir(h.Store.Abs(dir))
		t.Setenv("CLAWA_HOME", "")
		if got, err := home.Open(home.Options{}); err != nil || got.Root != h.Root || got.Clawa.Name != name {
			t.Errorf("from %s: %+v, %v", dir, got, err)
		}
	}
	if _, err := home.Open(home.Options{Dir: t.TempDir()}); !errors.Is(err, home.ErrNoHome) {
		t.Errorf("an empty folder: %v", err)
	}
	if _, err := os.Stat(h.Store.Abs(home.StateDir)); err == nil {
		t.Error("opening wrote to the home")
	}
}

func TestTheCrewFileAsPeopleSaveIt(t *testing.T) {
	for _, mark := range []string{"\xef\xbb\xbf", "\xff\xfe", "\xfe\xff"} {
		saved := store.Encode(strings.ReplaceAll(crewWithQuill, "\n", "\r\n"), []byte(mark))
		if h := hometest.New(t, hometest.Files{home.CrewPath: string(saved)}); len(h.Crew) != 2 || h.Clawa.Name != "Moss" || len(h.Findings) > 0 {
			t.Errorf("%q: %+v", mark, h)
		}
	}
}

func TestABrokenCrewFileIsAFinding(t *testing.T) {
	for text, cause := range map[string]string{
		"{\n\"clawa\": {": "not valid JSON",
		`{"clawas": {"workers": [{"id": "x", "cwd": "../out"}]}}`: "inside the home",
		`{"clawas": {"workers": [{"id": "../x", "cwd": "x"}]}}`:   "cannot start with a dot",
		`{"clawas": {"workers": [{"id": "Main", "cwd": "x"}]}}`:   "taken",
	} {
		h := hometest.New(t, hometest.Files{home.CrewPath: text})
		if len(h.Crew) != 1 || len(h.Findings) != 1 || h.Findings[0].Path != home.CrewPath || !strings.Contains(h.Findings[0].Message, cause) {
			t.Errorf("%s: %+v", text, h.Findings)
		}
	}
}

func TestFilesListsEachFileOfTheHomeOnce(t *testing.T) {
	want := []string{
		".pi/APPEND_SYSTEM.md", ".pi/context/notes/chat/n.md", "AGENTS.md", "clawas/quill/CLAW.md",
		"human.md", "pulses/daily/PULSE.md", "src/AGENTS.md", "vault/index.md",
	}
	files := hometest.Files{home.CrewPath: crewWithQuill, "README.md": "", "node_modules/x/AGENTS.md": "", "vault/.obsidian/a.md": ""}
	for _, path := range want {
		files[path] = ""
	}
	h := hometest.New(t, files)
	for link, target := range map[string]string{"clawas/quill/HUMAN.md": "../../human.md", "vault/loop": "."} {
		if err := os.Symlink(target, filepath.Join(h.Root, link)); err != nil {
			t.Fatal(err)
		}
	}
	entries, findings := h.Files()
	var got []string
	for _, e := range entries {
		got = append(got, e.Path)
	}
	if !slices.Equal(got, want) || len(findings) > 0 {
		t.Errorf("got %v, %v", got, findings)
	}
	if h.Vault != home.OldVaultDir || h.Documents()[1] != "human.md" {
		t.Errorf("vault %s, documents %v", h.Vault, h.Documents())
	}
}
