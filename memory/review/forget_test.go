package review

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"clawa/memory/store"
)

func TestForgetLeavesNoTrace(t *testing.T) {
	const word = "marzipan"
	scrub := func(text string) string { return strings.ReplaceAll(text, word, "") }
	wide := store.Encode("a "+word+"\n", []byte("\xff\xfe"))
	f := start(t, files{"a.md": "likes " + word + "\n", "wide.md": string(wide), word + ".md": "1\n"})
	for n := range 10 {
		f.ok(f.Write("wrote of "+word, f.change("a.md", strings.Repeat(fmt.Sprintln(n, word), 1+n*200))))
	}
	_, err := f.Propose(Proposal{Title: "on " + word}, Edit{Path: "new.md", Data: []byte("sweet " + word + "\n")})
	f.ok(err)
	f.edit(word+".md", none)
	f.edit("other.md", "stays undoable\n")
	f.ok(f.Write("forget", f.change("a.md", scrub(show(f.read("a.md")))), f.change("wide.md", string(store.Encode("a \n", wide)))))

	copies, err := f.Copies(scrub)
	f.ok(err)
	if want := []Copy{{"a.md", 11, false}, {"new.md", 1, true}, {"wide.md", 1, false}}; !slices.Equal(copies, want) {
		t.Errorf("copies are %v", copies)
	}
	f.ok(f.Forget(scrub))
	raw, err := os.ReadFile(f.dir + "/.state/state.sqlite")
	f.ok(err)
	if bytes.Contains(raw, []byte(word)) || bytes.Contains(raw, wide[6:len(wide)-2]) {
		t.Error("the text is still in the database file")
	}
	f.undo()
	f.want("other.md", none, none)
	if q := f.queue("a.md", "new.md"); q[1].AfterText != "sweet \n" {
		t.Errorf("the proposal is now %q", q[1].AfterText)
	}
}

func TestTheNextCommitRemovesForgottenText(t *testing.T) {
	scrub := func(text string) string { return strings.ReplaceAll(text, "marzipan\n", "") }
	const text = "1\nmarzipan\n3\n4\n5\n"
	f := repository(t, files{"plain.md": text, "edited.md": text, "deleted.md": text})
	f.put("untracked.md", text)
	f = f.open()
	f.edit("edited.md", text+"6\n")
	f.edit("deleted.md", none)
	for _, path := range []string{"plain.md", "edited.md", "untracked.md"} {
		f.ok(f.Write("forget", f.change(path, scrub(show(f.read(path))))))
	}
	f.ok(f.Forget(scrub))
	f.put("plain.md", scrub(text)+"not reviewed\n")

	f.mustCommit()
	f.wantGit("edited.md\nplain.md\n", "ls-tree", "--name-only", "HEAD")
	f.wantGit(scrub(text), "show", "HEAD:./plain.md")
	f.wantGit(scrub(text)+"6\n", "show", "HEAD:./edited.md")
	if p := f.mustCommit(); len(p.Files) > 0 {
		t.Errorf("%d files are still due", len(p.Files))
	}
}
