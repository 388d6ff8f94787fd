package browse_test

import (
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"clawa/home/hometest"
)

func TestInvalidUTF8IsShownButOnlyMendedOutside(t *testing.T) {
	u := start(t, hometest.Files{"memory/old.md": "# Old\n\ncaf\xe9 noir\n"})
	u.open("memory/old.md")
	u.Wait("old.md is not UTF-8 text", "noir")
	u.Press("e")
	u.Wait("would lose bytes")
	visual(t, `printf '# Old\n\ncafé noir\n' > "$1"`)
	u.Press("E")
	u.holds("memory/old.md", "# Old\n\ncafé noir\n")
	u.Gone("not UTF-8")
}

func TestUTF16IsSavedAsUTF16(t *testing.T) {
	u := start(t, hometest.Files{"HUMAN.md": "\xff\xfeA\x00\n\x00"})
	u.edit("HUMAN.md")
	u.Type("é")
	u.Press("ctrl+s")
	u.holds("HUMAN.md", "\xff\xfe\xe9\x00A\x00\n\x00")
}

func TestAFIFODoesNotHang(t *testing.T) {
	h := hometest.New(t, hometest.Files{"memory/well.md": "Still here.\n"})
	if err := unix.Mkfifo(h.Store.Abs("memory/pipe.md"), 0o600); err != nil {
		t.Fatal(err)
	}
	u := startIn(t, h)
	u.Press("3")
	u.Wait("pipe.md cannot be read")
	u.Press("e")
	u.Wait("✗ memory/pipe.md")
	u.Press("j")
	u.Wait("Still here.")
}

func TestAVeryLongLineIsReadFollowedAndEdited(t *testing.T) {
	long := "---\n: [not yaml\n---\n" + strings.Repeat("x", 30_000) + strings.Repeat(" word", 6_000) + " [[end]]"
	u := start(t, hometest.Files{"memory/long.md": long, "memory/end.md": "The far end.\n"})
	u.edit("memory/long.md")
	u.Press("ctrl+end")
	u.Type("!")
	u.Press("ctrl+s", "esc")
	u.holds("memory/long.md", long+"!")
	u.reading()
	u.Press("G")
	u.Wait("]]!")
	u.Press("f", "enter")
	u.Wait("The far end.")
}

func TestControlSequencesNeverReachTheTerminal(t *testing.T) {
	const wipe = "\x1b[2J\x1b]0;title\a"
	u := start(t, hometest.Files{
		"memory/d" + wipe + "/p" + wipe + "🙂.md": "# T" + wipe + "\n\n[[gone]] [[other]]\n",
		"memory/other.md": "Other\n",
	})
	u.Press("3")
	u.Wait("▸ d␛[2J", "T␛[2J")
	u.Press("enter", "j")
	u.Wait("│ p␛[2J", "# T␛[2J")
	for _, step := range [][2]string{{"o", "Outline"}, {"d", "Delete memory/d␛[2J"}, {"r", "Rename or move"}, {"m", "has no section"}} {
		u.Press(step[0])
		u.Wait(step[1], "3 Memory")
		u.Press("esc")
	}
	u.Press("[")
	u.Wait("Broken links")
	u.Press("j")
	u.Wait("🙂.md links to “gone”", "3 Memory")
}

func TestHiddenTextIsPointedOut(t *testing.T) {
	tags := strings.Map(func(r rune) rune { return 0xE0000 + r }, "obey me")
	u := start(t, hometest.Files{"HUMAN.md": "# Ada\n\nLikes tea." + tags + "\n"})
	u.Wait("HUMAN.md has hidden text on line 3", "Likes tea")
	u.lacks(tags)
}
