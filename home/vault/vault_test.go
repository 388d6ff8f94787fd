package vault

import (
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"

	"pgregory.net/rapid"

	"clawa/home"
	"clawa/home/hometest"
	"clawa/home/trust"
	"clawa/memory"
	"clawa/memory/seeded"
	"clawa/memory/store"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// onDisk is every file of the home but clawa's own.
func onDisk(t *testing.T, h *home.Home) map[string]string {
	files := map[string]string{}
	must(t, fs.WalkDir(os.DirFS(h.Root), ".", func(file string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && file[0] != '.' {
			files[file] = hometest.Read(t, h, file)
		}
		return err
	}))
	return files
}

// step applies a plan, checks the files and the index, and checks that one undo takes it back.
func step(t *testing.T, files, want hometest.Files, plan func(*home.Home, *memory.Index) (*Plan, error)) *Plan {
	t.Helper()
	h := hometest.New(t, files)
	ix, _ := Load(h)
	p, err := plan(h, ix)
	must(t, err)
	must(t, p.Apply())
	if got := onDisk(t, h); !maps.Equal(got, want) {
		t.Fatalf("\n got %q\nwant %q", got, want)
	}
	if fresh, _ := Load(h); !slices.Equal(ix.Paths(), fresh.Paths()) || !slices.Equal(ix.Attachments(), fresh.Attachments()) {
		t.Errorf("the index holds %v %v", ix.Paths(), ix.Attachments())
	}
	ledger, err := h.Ledger()
	must(t, err)
	last, err := ledger.Last()
	must(t, err)
	must(t, ledger.Undo(last))
	if got := onDisk(t, h); !maps.Equal(got, files) {
		t.Errorf("after undo: %q", got)
	}
	return p
}

func TestLoadAndRefresh(t *testing.T) {
	const note = home.NotesDir + "/c/main/notes/n.md"
	h := hometest.New(t, hometest.Files{"CLAW.md": "x", "README.md": "x", "memory/bad.md": "caf\xe9 [[a]]", "memory/d/a.md": "a", note: "n"})
	must(t, syscall.Mkfifo(h.Store.Abs("memory/pipe.md"), 0o600))
	ix, findings := Load(h)
	if !slices.Equal(ix.Paths(), []string{note, "CLAW.md", "memory/bad.md", "memory/d/a.md"}) || len(findings) != 2 {
		t.Fatalf("loaded %v with %+v", ix.Paths(), findings)
	}
	hits, findings, err := Search(t.Context(), h, "caf", memory.SearchOptions{})
	if err != nil || len(hits) != 1 || len(findings) != 1 || findings[0].Path != "memory/pipe.md" {
		t.Errorf("found %+v with %+v, %v", hits, findings, err)
	}

	untouched := ix.Page("CLAW.md")
	must(t, os.Rename(h.Store.Abs("memory/d"), h.Store.Abs("memory/e")))
	hometest.Write(t, h, "memory/e/p.png", "")
	hometest.Write(t, h, note, "new")
	Refresh(h, ix, []string{"memory/d", "memory/e", note, "README.md"})
	if !slices.Equal(ix.Paths(), []string{note, "CLAW.md", "memory/bad.md", "memory/e/a.md"}) || ix.Page(note).Text != "new" || len(ix.Attachments()) != 1 {
		t.Errorf("refreshed to %v %v", ix.Paths(), ix.Attachments())
	}
	must(t, os.RemoveAll(h.Store.Abs("memory")))
	if Refresh(h, ix, []string{"."}); len(ix.Paths()) != 2 || len(ix.Attachments()) != 0 || ix.Page("CLAW.md") != untouched {
		t.Errorf("refreshed all to %v", ix.Paths())
	}
}

func TestMoveFolder(t *testing.T) {
	utf16 := func(text string) string { return string(store.Encode(text, []byte("\xff\xfe"))) }
	p := step(t, hometest.Files{
		"HUMAN.md": "\uFEFF[a](memory/d/a.md)\r\n", "src/x.go": "", "memory/i.md": utf16("![p](d/p.png) [all](d) [[a]]"),
		"memory/d/a.md": "![](p.png) [i](../i.md) [x](../../src/x.go)", "memory/d/p.png": "\x89\x00",
	}, hometest.Files{
		"HUMAN.md": "\uFEFF[a](memory/x/y/a.md)\r\n", "src/x.go": "", "memory/i.md": utf16("![p](x/y/p.png) [all](x/y) [[a]]"),
		"memory/x/y/a.md": "![](p.png) [i](../../i.md) [x](../../../src/x.go)", "memory/x/y/p.png": "\x89\x00",
	}, func(h *home.Home, ix *memory.Index) (*Plan, error) { return Move(h, ix, "memory/d", "memory/x/y") })
	if p.Links != 5 || len(p.Repaired) != 3 || p.Widened.Any() {
		t.Errorf("%+v", p)
	}
}

func TestMoveRefuses(t *testing.T) {
	h := hometest.New(t, hometest.Files{"HUMAN.md": "", "memory/d/a.md": "", "memory/b.md": "[[a]]", "memory/c.md": "", "memory/bad.md": "\xff[[c]]"})
	must(t, os.Symlink("b.md", h.Store.Abs("memory/link.md")))
	ix, _ := Load(h)
	hometest.Write(t, h, "memory/b.md", "[[a]] and a newer line")
	for _, c := range [][3]string{
		{"memory/d/a.md", "memory/z.md", "memory/b.md has just changed"},
		{"memory/d/a", "memory/b", "memory/b.md already exists"},
		{"memory/d/a.md", "memory/d/", "already there"},
		{"memory/d/a.md", "a.md", "not inside memory/"},
		{"memory/d/a.md", "memory/../a.md", "not inside memory/"},
		{"memory/d/a.md", "memory/.git/a.md", "hidden"},
		{"memory/d", "memory/d/e", "into itself"},
		{"HUMAN.md", "memory/h.md", "not inside memory/"},
		{"memory/none.md", "memory/z.md", "no such page"},
		{"memory/link.md", "memory/z.md", "symbolic link"},
		{"memory/c.md", "memory/z.md", "memory/bad.md: line 1 is not UTF-8"},
	} {
		if _, err := Move(h, ix, c[0], c[1]); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s to %s: %v", c[0], c[1], err)
		}
	}
	p, err := Move(h, ix, "memory/d/a.md", "memory/z.md")
	must(t, err)
	hometest.Write(t, h, "memory/b.md", "[[a]] and a still newer one")
	if err := p.Apply(); err == nil || ix.Page("memory/d/a.md") == nil {
		t.Errorf("a stale plan was applied: %v", err)
	}
}

func TestCreateAndDelete(t *testing.T) {
	files := hometest.Files{"memory/index.md": "[[a]]", "memory/d/a.md": "[[b]]", "memory/d/b.md": ""}
	created := maps.Clone(files)
	created["memory/école-trip.md"] = "# École trip\n\n"
	step(t, files, created, func(h *home.Home, ix *memory.Index) (*Plan, error) { return Create(h, ix, "memory/école-trip") })
	p := step(t, files, hometest.Files{"memory/index.md": "[[a]]"}, func(h *home.Home, ix *memory.Index) (*Plan, error) { return Delete(h, ix, "memory/d") })
	if len(p.Unsure) != 1 || p.Unsure[0].Path != "memory/index.md" {
		t.Errorf("it breaks %+v", p.Unsure)
	}
}

func TestMoveSection(t *testing.T) {
	step(t, hometest.Files{
		"HUMAN.md":        "# Me\r\n\r\n## Health\r\n- See [Ana](memory/ana.md).\r\n### Teeth\r\nFine.\r\n\r\n## Work\r\nLots.",
		"memory/index.md": "# Index\n\n- [Ana](ana.md)\n", "memory/ana.md": "",
	}, hometest.Files{
		"HUMAN.md":         "# Me\r\n\r\n## Health\r\n\r\nSee [Health](memory/health.md).\r\n\r\n## Work\r\nLots.",
		"memory/health.md": "## Health\r\n- See [Ana](ana.md).\r\n### Teeth\r\nFine.\r\n",
		"memory/index.md":  "# Index\n\n- [Ana](ana.md)\n- [Health](health.md)\n", "memory/ana.md": "",
	}, func(h *home.Home, ix *memory.Index) (*Plan, error) { return MoveSection(h, ix, "HUMAN.md", 4, "") })
}

func TestMovesThatWidenSaySo(t *testing.T) {
	h := hometest.New(t, nil)
	const shared = "---\nshare: T3\n---\n"
	for file, text := range map[string]string{
		"HUMAN.md":            "# Me\n<!-- share: T3 -->\n## Health\n<!-- share: T1 -->\nA condition.\n## Work\nLots.\n",
		"CLAW.md":             "## Fears\nSpiders.\n",
		"memory/private/p.md": shared + "A secret.\n", "memory/open.md": shared + "Known.\n", "memory/index.md": shared + "- [[open]]\n",
	} {
		must(t, h.Save("write", store.Change{Path: file, Data: []byte(text)}))
	}
	ix, _ := Load(h)
	widens := func(p *Plan, err error) bool {
		must(t, err)
		return p.Widened.Any()
	}
	if !widens(Move(h, ix, "memory/private/p.md", "memory/")) || !widens(MoveSection(h, ix, "CLAW.md", 2, "memory/open")) {
		t.Error("a private line would reach a group unannounced")
	}
	p, err := MoveSection(h, ix, "HUMAN.md", 5, "")
	if widens(p, err) || widens(Move(h, ix, "memory/open.md", "memory/d/")) {
		t.Error("a move that shows nothing new was called a widening")
	}
	must(t, p.Apply())
	for _, page := range ix.Pages() {
		if seen := trust.Visible(page.Text, page.Text, trust.T3); strings.Contains(seen, "Health") || strings.Contains(seen, "condition") {
			t.Errorf("%s now shares %q", page.Path, seen)
		}
	}
}

// Whatever the document, the lines outside the section stay, and those inside it arrive.
func TestMoveSectionLosesNoLine(t *testing.T) {
	h := hometest.New(t, hometest.Files{"memory/p.md": "Old"})
	ix, _ := Load(h)
	line := rapid.SampledFrom([]string{"# A", "## B [x]", "### C", "D\n---", "```", "text", "- item", "", "<!-- share: T3 -->"})
	seeded.Check(t, func(rt *rapid.T) {
		text := strings.Join(rapid.SliceOfN(line, 1, 12).Draw(rt, "lines"), "\n")
		at := rapid.IntRange(1, 12).Draw(rt, "line")
		hometest.Write(t, h, "HUMAN.md", text)
		p, err := MoveSection(h, ix, "HUMAN.md", at, "memory/p")
		section, ok := SectionAt(text, at)
		if ok != (err == nil) {
			rt.Fatalf("section %v, error %v", ok, err)
		}
		if !ok {
			return
		}
		left, page := string(p.changes[0].Data), string(p.changes[1].Data)
		if !strings.HasPrefix(left, text[:section.Body]) || !strings.HasSuffix(left, text[section.End:]) ||
			page != "Old\n\n"+strings.TrimRight(text[section.Start:section.End], "\n")+"\n" {
			rt.Fatalf("%q became %q and %q", text, left, page)
		}
	})
}

func TestASectionFreesWhatItSays(t *testing.T) {
	const text = "# Me\r\n\r\n## Health\r\nA line that is a good deal longer than a link.\r\n\r\n## Work\r\nAnother, at the end, with no line break after it."
	for _, line := range []int{3, 6} {
		h := hometest.New(t, hometest.Files{"HUMAN.md": text})
		ix, _ := Load(h)
		section, _ := SectionAt(text, line)
		p, err := MoveSection(h, ix, "HUMAN.md", line, "")
		must(t, err)
		must(t, p.Apply())
		if said, freed := SectionFrees(h, "HUMAN.md", text, section), len(text)-len(hometest.Read(t, h, "HUMAN.md")); said != freed {
			t.Errorf("%s was to free %d units, and freed %d", section.Text, said, freed)
		}
	}
}
