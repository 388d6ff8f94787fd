package importer_test

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"clawa/home"
	"clawa/home/check"
	"clawa/home/hometest"
	"clawa/home/importer"
	"clawa/home/prompt"
	"clawa/home/setup"
	"clawa/home/vault"
	"clawa/memory/seeded"
	"clawa/memory/store"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func lay(t *testing.T, files hometest.Files) string {
	dir := t.TempDir()
	for path, text := range files {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, path)), 0o755))
		must(t, os.WriteFile(filepath.Join(dir, path), []byte(text), 0o644))
	}
	return dir
}

// contents returns every file but our own state.
func contents(t *testing.T, dir string) hometest.Files {
	files := hometest.Files{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, e fs.DirEntry, err error) error {
		if err == nil && !e.IsDir() && !home.Within(path, home.StateDir) {
			data, _ := os.ReadFile(filepath.Join(dir, path))
			files[path] = string(data)
		}
		return err
	}))
	return files
}

func plan(t *testing.T, source, dir string) (*importer.Mapping, setup.Plan) {
	t.Helper()
	mapping, err := importer.Read(source)
	must(t, err)
	p, err := mapping.Plan(dir)
	must(t, err)
	return mapping, p
}

func workspace() hometest.Files {
	return hometest.Files{
		"IDENTITY.md": "- **Name:** Pip\n", "SOUL.md": "# Soul\n\nBe kind. See [you](USER.md).\n", "USER.md": "Name: Ada\n",
		"MEMORY.md": "Private fact. [Monday](memory/2026-01-05.md)\n", "HEARTBEAT.md": "Check the post.\n",
		"memory/2026-01-05.md": "# Monday\n", "notes/ideas.md": "# Ideas\n",
		".env": "TOKEN=canary", "config.yaml": "key: canary", "credentials/a.md": "canary",
	}
}

func TestAWorkspaceBecomesAHealthyHome(t *testing.T) {
	source, dir := lay(t, workspace()), t.TempDir()
	mapping, p := plan(t, source, dir)
	_, err := setup.Create(p)
	must(t, err)

	got := contents(t, dir)
	for path, want := range map[string]string{
		"CLAW.md": "Pip\n\n# Soul\n\nBe kind. See [you](HUMAN.md).", "HUMAN.md": "Ada",
		"memory/private/long-term.md": "[Monday](../2026-01-05.md)", "pulses/heartbeat/PULSE.md": "enabled: false",
		"memory/index.md": "(notes/ideas.md)",
	} {
		if !strings.Contains(got[path], want) {
			t.Errorf("%s lacks %q:\n%s", path, want, got[path])
		}
	}
	if strings.Contains(fmt.Sprint(got), "canary") || len(mapping.Left) != 3 {
		t.Errorf("credentials were copied, or not listed: %v", mapping.Left)
	}
	if !maps.Equal(contents(t, source), workspace()) {
		t.Error("the source was changed")
	}
	h := hometest.Open(t, dir)
	index, unread := vault.Load(h)
	if findings := new(check.Checker).Run(h, index, unread...); len(findings) > 0 || h.Clawa.Name != "Pip" || h.Human != "Ada" {
		t.Errorf("%s and %s: %v", h.Clawa.Name, h.Human, findings)
	}
}

// Each file is written atomically, so a kill leaves some of them and none in part.
func TestAnImportCutShortIsFinishedByTheNext(t *testing.T) {
	source, whole := lay(t, workspace()), t.TempDir()
	_, p := plan(t, source, whole)
	_, err := setup.Create(p)
	must(t, err)
	want, some := contents(t, whole), hometest.Files{}
	for _, path := range slices.Sorted(maps.Keys(want)) {
		some[path] = want[path]
		dir := lay(t, some)
		_, p := plan(t, source, dir)
		if _, err := setup.Create(p); err != nil || !maps.Equal(contents(t, dir), want) {
			t.Errorf("cut short after %s: %v", path, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	source := lay(t, workspace())
	mapping, err := importer.Read(source)
	must(t, err)
	_, inside := mapping.Plan(filepath.Join(source, "new"))
	_, taken := mapping.Plan(lay(t, hometest.Files{"CLAW.md": "mine"}))
	_, empty := importer.Read(t.TempDir())
	_, garbled := importer.Read(lay(t, hometest.Files{"SOUL.md": "caf\xe9"}))
	for want, err := range map[string]error{"never changed": inside, "already has a CLAW.md": taken, "has no SOUL.md": empty, "SOUL.md: line 1": garbled} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestNoLineIsLostAndNothingIsCut(outer *testing.T) {
	seeded.Check(outer, func(t *rapid.T) {
		files, lines := hometest.Files{}, []string{}
		eol := rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "eol")
		mark := rapid.SampledFrom([]string{"", "\xef\xbb\xbf", "\xff\xfe"}).Draw(t, "mark")
		for _, name := range []string{"SOUL.md", "IDENTITY.md", "memories/USER.md", "TOOLS.md", "memories/MEMORY.md"} {
			text := ""
			for range rapid.IntRange(1, 14).Draw(t, "lines") {
				line := rapid.SampledFrom([]string{"## ", "### ", "- ", ""}).Draw(t, "start") + fmt.Sprintf("line%d.", len(lines)) +
					strings.Repeat(" é🦀", rapid.SampledFrom([]int{0, 5, 400, 2500}).Draw(t, "length"))
				lines, text = append(lines, line), text+line+eol
			}
			files[name] = string(store.Encode(text, []byte(mark)))
		}
		_, p := plan(outer, lay(outer, files), outer.TempDir())
		made, err := p.Answers.Files()
		must(outer, err)
		maps.Copy(made, p.Brought)
		all, texts := "\n", hometest.Files{}
		for path, data := range made {
			all, texts[path] = all+string(data)+"\n", string(data)
		}
		for _, line := range lines {
			if strings.Count(all, "\n"+line+eol) != 1 {
				t.Fatalf("%.20q does not stand exactly once", line)
			}
		}
		if _, findings := prompt.Documents(hometest.Open(outer, lay(outer, texts)), nil); len(findings) > 0 {
			t.Fatalf("%v", findings)
		}
	})
}
