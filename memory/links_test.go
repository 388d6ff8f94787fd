package memory

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"clawa/memory/seeded"
)

func blank(paths ...string) map[string]string {
	texts := map[string]string{}
	for _, path := range paths {
		texts[path] = ""
	}
	return texts
}

func TestResolve(t *testing.T) {
	texts := blank("HUMAN.md", "memory/index.md", "memory/a/index.md", "memory/a/dup.md", "memory/b/dup.md", "memory/Cafe\u0301 🦞.md",
		"memory/case.md", "memory/CASE.md", "memory/site/only/here.md", ".pi/context/notes/c/main/notes/ana.md")
	texts["memory/people/ana.md"] = "---\naliases: [Annie]\n---\n"
	ix := NewIndex("memory", texts)
	ix.Attach("memory/img/p.png")
	ix.Exists = func(file string) bool { return file == "src/main.go" }
	for link, want := range map[string]string{
		"[x](../people/ana.md#a)":   "memory/people/ana.md",
		"[x](../PEOPLE/Ana)":        "memory/people/ana.md",
		"[x](/people/ana)":          "memory/people/ana.md",
		"[x](/HUMAN.md)":            "HUMAN.md",
		"[x](/a)":                   "memory/a/index.md",
		"[x](/)":                    "memory/index.md",
		"[x](/only/here)":           "memory/site/only/here.md",
		"[x](<../café 🦞.md>)":       "memory/Cafe\u0301 🦞.md",
		"[x](../case.md)":           "memory/case.md",
		"[x](../Case.md)":           "memory/CASE.md memory/case.md",
		"[x](../../src/main.go)":    "src/main.go",
		"[x](#top)":                 "memory/site/from.md",
		"[x](ana.md)":               "",
		"[x](mailto:a@example.org)": "",
		"[[ANA]]":                   "memory/people/ana.md",
		"[[annie]]":                 "memory/people/ana.md",
		"[[dup]]":                   "memory/a/dup.md memory/b/dup.md",
		"[[b/dup.md]]":              "memory/b/dup.md",
		"[[../a/dup]]":              "memory/a/dup.md",
		"[[index]]":                 "memory/index.md",
		"![[p.png]]":                "memory/img/p.png",
		"[[nobody]]":                "",
	} {
		if got := strings.Join(ix.Resolve("memory/site/from.md", Links(link)[0]), " "); got != want {
			t.Errorf("%s leads to %q, want %q", link, got, want)
		}
	}
	if got := ix.WikiName("HUMAN.md", "memory/a/dup.md") + " " + ix.WikiName("HUMAN.md", "memory/people/ana.md"); got != "a/dup ana" {
		t.Errorf("wiki names %q", got)
	}
}

func TestIndexFollowsChanges(t *testing.T) {
	ix := NewIndex("memory", map[string]string{"memory/a.md": "x\n[[Bee]] [[b]] #one", "memory/b.md": "[[b]] #one #two"})
	if got := ix.Backlinks("memory/b.md"); len(got) != 1 || got[0].Path != "memory/a.md" || got[0].Link.Line != 2 {
		t.Errorf("backlinks %+v", got)
	}
	if got := fmt.Sprint(ix.Tags()); got != "[{one [memory/a.md memory/b.md]} {two [memory/b.md]}]" {
		t.Errorf("tags %s", got)
	}
	ix.Put("memory/b.md", "---\nalias: Bee\n---\n")
	ix.Put("memory/0.md", "[b](b.md)")
	if got := ix.Backlinks("memory/b.md"); len(got) != 3 || got[0].Path != "memory/0.md" {
		t.Errorf("backlinks after edits %+v", got)
	}
	if ix.Remove("memory/b.md"); len(ix.Broken()) != 3 || !slices.Equal(ix.Paths(), []string{"memory/0.md", "memory/a.md"}) {
		t.Errorf("after a removal: %v %+v", ix.Paths(), ix.Broken())
	}
}

func TestLocate(t *testing.T) {
	page := Parse("a.md", "# Café & Co\n## Setup\nA fact. ^b1\n## Setup\n")
	for anchor, want := range map[string]int{"café--co": 1, "Cafe & Co": 1, "setup": 2, "setup-1": 4, "Café#Setup": 2, "^b1": 3, "none": 0, "": 0} {
		if got := page.Locate(anchor); got != want {
			t.Errorf("%q is on line %d, want %d", anchor, got, want)
		}
	}
}

func TestHealth(t *testing.T) {
	texts := blank("memory/three.md", "memory/AGENTS.md", "memory/private/p.md")
	texts["memory/INDEX.md"] = "[[one]]\n- [A long label for a link](one.md)"
	texts["memory/one.md"] = "[[two]] [[gone]]\n- [A long label for a link](one.md)"
	texts["memory/two.md"] = "[[three]]\n\n1. allergic to PENICILLIN\n```\nPrefers trains to planes.\n```\nSee also"
	texts["HUMAN.md"] = "See also\n- Allergic to penicillin.\n- Prefers trains to planes.\n- [A long label for a link](memory/one.md)"
	ix := NewIndex("memory", texts)
	if got := ix.Unreachable(); !slices.Equal(got, []string{"memory/three.md"}) {
		t.Errorf("unreachable: %v", got)
	}
	if got := ix.Broken(); len(got) != 1 || got[0].Link.Target != "gone" {
		t.Errorf("broken: %+v", got)
	}
	if got := fmt.Sprint(ix.Repeats(ix.Page("HUMAN.md"))); got != "[{{HUMAN.md 2} [{memory/two.md 3}]}]" {
		t.Errorf("repeats: %s", got)
	}
}

func TestRepairKeepsEachStyle(t *testing.T) {
	ix := NewIndex("memory", map[string]string{
		"memory/index.md": "[a](old.md#h \"t\") [b](<./old.md>) [c](/old) [[old#^b|x]] ![[old.md]] | [[Old\\|y]] | [[Nick]] `[[old]]` old.md\r\n[r]: old.md\r\n",
		"memory/old.md":   "---\nalias: Nick\n---\n[up](../HUMAN.md) [[index]] [me](old.md) [in](#h) [gone](gone.md)",
		"memory/other.md": "[[new (1)]] [x](index.md)", "memory/z/new (1).md": "", "HUMAN.md": "",
	})
	repair, err := ix.Repair(map[string]string{"memory/old.md": "memory/d/new (1).md"})
	want := map[string]string{
		"memory/index.md": "[a](d/new%20%281%29.md#h \"t\") [b](<./d/new %281%29.md>) [c](/d/new%20%281%29) [[d/new (1)#^b|x]] ![[d/new (1).md]] | [[d/new (1)\\|y]] | [[Nick]] `[[old]]` old.md\r\n[r]: d/new%20%281%29.md\r\n",
		"memory/old.md":   "---\nalias: Nick\n---\n[up](../../HUMAN.md) [[index]] [me](new%20%281%29.md) [in](#h) [gone](gone.md)",
		"memory/other.md": "[[z/new (1)]] [x](index.md)",
	}
	if err != nil || fmt.Sprintf("%q", repair.Texts) != fmt.Sprintf("%q", want) || repair.Links != 10 {
		t.Errorf("%d links, %v:\n got %q\nwant %q", repair.Links, err, repair.Texts, want)
	}
	if _, err := ix.Repair(map[string]string{"memory/old.md": "memory/c#.md"}); err == nil || !strings.Contains(err.Error(), "memory/index.md:1") {
		t.Errorf("a name that no wiki link can hold: %v", err)
	}
}

// After any move, every sound link leads where it did, and no byte outside an address has changed.
func TestRepairTouchesOnlyLinks(t *testing.T) {
	file := rapid.Custom(func(t *rapid.T) string {
		dir := rapid.SampledFrom([]string{"memory", "memory", "memory/d", "memory/d/e f", "memory/a", "."}).Draw(t, "dir")
		return path.Join(dir, rapid.SampledFrom([]string{"a", "A", "b", "index", "x y", "é(1", "50%", "a:b", "🦞\u200b", "t`k", "it's"}).Draw(t, "name")+".md")
	})
	seeded.Check(t, func(t *rapid.T) {
		files := rapid.SliceOfNDistinct(file, 3, 7, rapid.ID).Draw(t, "files")
		fresh, files := files[0], files[1:]
		texts := map[string]string{}
		for _, from := range files {
			for range rapid.IntRange(0, 6).Draw(t, "links") {
				to := rapid.SampledFrom(files).Draw(t, "to")
				way, name := Address(from, to), withoutExt(path.Base(to))
				texts[from] += rapid.SampledFrom([]string{
					"[l](" + way + "#h)", "[l](<" + way + "> 't')", "[l](" + withoutExt(way) + ")", "[l](./" + way + ")", "\n[r]: " + way + "\n",
					"[l](/" + escape(strings.TrimPrefix(to, "memory/"), false) + ")", "[l](" + escape(relative(from, path.Dir(to)), false) + ")",
					"[[" + name + "]]", "![[" + withoutExt(to) + "#h|l]]", "[[" + dotted(relative(from, to)) + "]]",
					"\n```\n[l](" + way + ")\n```\n", "``[[" + name + "]]``", to,
				}).Draw(t, "link") + rapid.SampledFrom([]string{" ", "\n", "\r\n\r\n"}).Draw(t, "gap")
			}
			texts[from] += ""
		}
		before := NewIndex("memory", texts)
		place := func(file string) string {
			if file == files[0] {
				return fresh
			}
			return file
		}
		repair, err := before.Repair(map[string]string{files[0]: fresh})
		if err != nil {
			return // refused, with nothing changed
		}
		after := NewIndex("memory", nil)
		for from, text := range texts {
			if repaired, ok := repair.Texts[from]; ok {
				text = repaired
			}
			after.Put(place(from), text)
		}
		for _, from := range files {
			old, now := before.Page(from), after.Page(place(from))
			if aroundLinks(old) != aroundLinks(now) {
				t.Fatalf("%s was %q and is %q", from, old.Text, now.Text)
			}
			for i, link := range old.Links() {
				was, is := before.Resolve(from, link), after.Resolve(now.Path, now.Links()[i])
				if len(was) == 1 && !slices.Equal(is, []string{place(was[0])}) || len(was) != 1 && link.Target != now.Links()[i].Target {
					t.Fatalf("in %s, %q led to %q and %q leads to %q", from, link.Target, was, now.Links()[i].Target, is)
				}
			}
		}
	})
}
