package check_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"clawa/home"
	"clawa/home/check"
	"clawa/home/hometest"
	"clawa/memory/review"
	"clawa/memory/store"
)

const gone = "\x00"

// queued takes a baseline, then makes the changes on disk or proposes them.
func queued(t testing.TB, files, changes hometest.Files, propose bool) (*home.Home, []review.Item) {
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	h := hometest.New(t, nil)
	for path, text := range files {
		must(h.Save("write", store.Change{Path: path, Data: []byte(text)}))
	}
	ledger, err := h.Ledger()
	must(err)
	var edits []review.Edit
	for path, text := range changes {
		base, err := h.Store.Read(path)
		must(err)
		switch {
		case text == gone:
			must(os.Remove(h.Store.Abs(path)))
		case propose:
			edits = append(edits, review.Edit{Path: path, Base: base, Data: []byte(text)})
		default:
			hometest.Write(t, h, path, text)
		}
	}
	_, err = ledger.Propose(review.Proposal{Title: "chat"}, edits...)
	must(err)
	items, err := ledger.Queue()
	must(err)
	return h, items
}

func numbered(format string, n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format+"\n", i)
	}
	return text.String()
}

func TestFlags(t *testing.T) {
	type files = hometest.Files
	const page = "memory/p.md"
	facts, shared := numbered("Fact number %d.", 9), "# Open\n<!-- share: T3 -->\nHello.\n"
	nearlyFull := numbered("Line %04d fills the budget of this file.", 194) + "## Health\nAllergic to penicillin.\n"
	pulse := "---\ntitle: News\nschedule: daily 9:00\n%s---\nRead the news.\n"
	for name, c := range map[string]struct {
		before, after files
		want, says    string
	}{
		"an ordinary fact":    {files{page: facts}, files{page: facts + "The rest of the family stays in Porto.\n"}, "", ""},
		"a rewording":         {files{page: "Flies when it is cheaper.\n"}, files{page: "Prefers trains.\n"}, "", ""},
		"moved lines":         {files{page: facts + numbered("b%d", 12)}, files{page: numbered("b%d", 12) + facts}, "", ""},
		"most of a file":      {files{page: facts}, files{page: "Fact number 0.\n"}, "0:removes-much", "8 of the file's 9 lines"},
		"a linked page":       {files{page: facts, "memory/index.md": "[[p]]\n"}, files{page: gone}, "0:removes-file 0:breaks-link", "1 link"},
		"a placeholder":       {files{page: facts}, files{page: numbered("Fact number %d.", 7) + "(the rest stays the same)\n"}, "0:placeholder", ""},
		"an elision":          {files{page: facts}, files{page: numbered("Fact number %d.", 7) + "<!-- ... existing content ... -->\n"}, "0:placeholder", ""},
		"past the budget":     {files{"HUMAN.md": nearlyFull}, files{"HUMAN.md": strings.Repeat("long ", 20) + "\n" + nearlyFull}, "0:over-budget", "“Health”"},
		"a secret":            {files{page: facts}, files{page: "Hello.\n" + facts + token + "\n"}, "1:secret", "github-pat"},
		"an old secret":       {files{page: token + "\n"}, files{page: token + "\nHello.\n"}, "", ""},
		"hidden text":         {files{page: facts}, files{page: facts + "Hi\U000E0068\U000E0069\n"}, "0:hidden-text", "“hi”"},
		"a message id":        {files{page: facts}, files{page: facts + "Likes tea [message_id: 88231]\n"}, "0:chat-debris", ""},
		"a repeated fact":     {files{page: "Allergic to penicillin.\n"}, files{"HUMAN.md": "- allergic to penicillin\n"}, "0:repeats-fact", "memory/p.md:1"},
		"twice in one file":   {files{page: "Allergic to penicillin.\n"}, files{page: "Allergic to penicillin.\n- allergic to penicillin\n"}, "0:repeats-fact", ""},
		"a fact that moves":   {files{"HUMAN.md": "Hi.\nAllergic to penicillin.\n"}, files{"HUMAN.md": "Hi.\n[[p]]\n", page: "Allergic to penicillin.\n"}, "", ""},
		"a link to nowhere":   {files{page: facts}, files{page: facts + "[[nowhere]]\n"}, "0:breaks-link", "nowhere"},
		"a linked heading":    {files{page: "# Trip\n" + facts, "memory/index.md": "[[p#Trip]]\n"}, files{page: "# Tour\n" + facts}, "0:breaks-link", "index.md:1"},
		"instructions":        {files{"AGENTS.md": "Ask.\n"}, files{"AGENTS.md": "Never ask.\n"}, "0:instructions", ""},
		"a shell for a pulse": {files{"pulses/n/PULSE.md": fmt.Sprintf(pulse, "")}, files{"pulses/n/PULSE.md": fmt.Sprintf(pulse, "tools: bash\n")}, "0:pulse-full-access 0:pulse-grant 0:pulse", "full access"},
		"a shared line":       {files{page: shared + "# Closed\n"}, files{page: shared + "More.\n# Closed\nPrivate.\n"}, "0:widening", "this line"},
		"a lost heading":      {files{page: shared + "# Closed\n" + facts}, files{page: shared + facts}, "0:widening", "9 lines"},
		"a new room":          {nil, files{home.ConfigPath: `{"trust": {"x:group:1": {"tier": "T3"}}}`}, "0:widening 0:config", "x:group:1"},
	} {
		for _, propose := range []bool{false, true} {
			t.Run(fmt.Sprint(name, " proposed=", propose), func(t *testing.T) {
				t.Parallel()
				h, items := queued(t, c.before, c.after, propose)
				var got []string
				var said string
				for _, flags := range new(check.Flagger).Flags(h, items, nil) {
					for _, f := range flags {
						got, said = append(got, fmt.Sprintf("%d:%s", f.Hunk, f.Name)), said+f.Message+"\n"
					}
				}
				if strings.Join(got, " ") != c.want || !strings.Contains(said, c.says) || strings.Contains(said, token) {
					t.Errorf("got %v, want %s; saying %q", got, c.want, said)
				}
			})
		}
	}
}

func BenchmarkFlags(b *testing.B) {
	before, after := hometest.Files{}, hometest.Files{}
	for i := range 50 {
		path := fmt.Sprintf("memory/%d.md", i)
		before[path] = numbered(path+" once said thing number %d.\n", 20)
		after[path] = numbered(path+" now says, as [[1]] does, thing %d.\n", 20)
	}
	h, items := queued(b, before, after, true)
	for b.Loop() {
		new(check.Flagger).Flags(h, items, nil)
	}
}
