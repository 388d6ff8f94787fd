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
