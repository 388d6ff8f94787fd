package review

import (
	"os"
	"slices"
	"strings"
	"testing"
)

func TestAnEditReviewsOnlyTheLinesItTouches(t *testing.T) {
	f := start(t, files{"a.md": "1\n2\n"})
	f.put("a.md", "1\nagent a\nagent b\n2\n")
	f.edit("a.md", "1\nagent a\nowner b\n2\n3\n")
	f.want("a.md", "1\nagent a\nowner b\n2\n3\n", "1\nowner b\n2\n3\n")
	f.undo()
	f.want("a.md", "1\nagent a\nagent b\n2\n", "1\n2\n")
}

func TestMovingTextDoesNotReviewIt(t *testing.T) {
	f := start(t, files{"a.md": "# A\nold\n", "index.md": "see a\n"})
	f.put("a.md", "# A\nold\nagent\n")
	f.put("index.md", "see a\nagent links a\n")
	f.ok(f.Edit("rename", f.change("a.md", none), f.change("b.md", "# A\nold\nagent\n"), f.change("index.md", "see b\nagent links b\n")))
	f.want("a.md", none, none)
	f.want("b.md", "# A\nold\nagent\n", "# A\nold\n")
	f.want("index.md", "see b\nagent links b\n", "see b\n")

	f.ok(f.Edit("move a section", f.change("b.md", "# A\n"), f.change("c.md", "old\nagent\n")))
	f.want("b.md", "# A\n", "# A\n")
	f.want("c.md", "old\nagent\n", "old\n")

	f.undo()
	f.undo()
	f.want("a.md", "# A\nold\nagent\n", "# A\nold\n")
	f.want("b.md", none, none)
}

func TestAnyFileCanBeEditedAndUndone(t *testing.T) {
	f := start(t, files{"CLAWA.png": "\x89PNG\x00large", ".pi/settings.json": "{}"})
	f.ok(os.Symlink("CLAWA.png", f.dir+"/link.png"))
	f.ok(os.Chmod(f.dir+"/.pi/settings.json", 0o600))
	f.ok(f.Edit("adopt", f.change("link.png", none), f.change(".pi/settings.json", none)))
	f.edit("CLAWA.png", "\x89PNG\x00small")
	f.queue()
	f = f.open()
	f.undo()
	f.undo()
	target, _ := os.Readlink(f.dir + "/link.png")
	if got := show(f.read("CLAWA.png")); got != "\x89PNG\x00large" || target != "CLAWA.png" || f.mode(".pi/settings.json") != 0o600 {
		t.Errorf("undo left %q, a link to %q and mode %v", got, target, f.mode(".pi/settings.json"))
	}
}

func TestHistoryAndRestore(t *testing.T) {
	f := start(t, files{"a.md": "1\n"})
	f.ok(f.Write("the memory tool", f.change("a.md", "2\n")))
	f.want("a.md", "2\n", "1\n")
	f.put("a.md", "3\n")
	f.ok(f.Keep("a turn"))
	f.put("a.md", "4\n")
	f.edit("a.md", "5\n")
	history, err := f.History("a.md")
	f.ok(err)
	var got []string
	for _, r := range history {
		file, err := f.Kept(r.Version)
		f.ok(err)
		got = append(got, strings.TrimSpace(show(file))+" "+r.Origin)
	}
	if want := []string{"5 edit a.md", "4 " + originOutside, "3 a turn", "2 the memory tool", "1 " + originReviewed}; !slices.Equal(got, want) {
		t.Fatalf("history is %q", got)
	}
	f.fails(f.Restore("a.md", history[1].Version, history[2]), "changed on disk")
	f.ok(f.Restore("a.md", history[0].Version, history[2]))
	f.want("a.md", "3\n", "3\n")
}

func TestOldVersionsGoButNotTheReviewedOne(t *testing.T) {
	f := start(t, files{"a.md": "reviewed\n"})
	f.keptSize = 1000
	for _, letter := range "abcdefghijklmnopqrst" {
		f.put("a.md", strings.Repeat(string(letter), 200))
		f.ok(f.Keep("a turn"))
	}
	var size int64
	f.ok(f.db.QueryRow(`SELECT sum(length(data)) FROM review_blobs`).Scan(&size))
	if size > f.keptSize+100 || size < f.keptSize/2 {
		t.Errorf("%d bytes are kept under a limit of %d", size, f.keptSize)
	}
	f.decide(f.queue("a.md")[0].Reject())
	f.want("a.md", "reviewed\n", "reviewed\n")
}
