package desk_test

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"clawa/home"
	"clawa/home/desk"
	"clawa/home/hometest"
	"clawa/memory/review"
	"clawa/memory/store"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func propose(h *home.Home, p review.Proposal, files hometest.Files) int64 {
	ledger := must(h.Ledger())
	var edits []review.Edit
	for path, text := range files {
		base, stacked := must(ledger.Pending())[path]
		if !stacked {
			base = must(h.Store.Read(path))
		}
		edits = append(edits, review.Edit{Path: path, Base: base, Data: []byte(text)})
	}
	return must(ledger.Propose(p, edits...))
}

func describe(items []desk.Item) (lines []string) {
	for _, it := range items {
		line := it.Source() + " " + it.Path
		for _, f := range it.Warnings() {
			line += " " + f.Name
		}
		lines = append(lines, line)
	}
	return lines
}

func want(t *testing.T, items []desk.Item, lines ...string) {
	t.Helper()
	if got := describe(items); !slices.Equal(got, lines) {
		t.Fatalf("got  %q\nwant %q", got, lines)
	}
}

func TestBulkAcceptLeavesWhatNeedsALook(t *testing.T) {
	h := hometest.New(t, hometest.Files{"HUMAN.md": "Flies.\n", "TOOLS.md": "A hammer.\n"})
	propose(h, review.Proposal{Room: "discord:channel:1", Tier: "T3"}, hometest.Files{"memory/gossip.md": "Heard.\n"})
	propose(h, review.Proposal{Tier: "T1"}, hometest.Files{"memory/gossip.md": "Heard.\nAnd more.\n", "HUMAN.md": "Walks.\n", "memory/new.md": "New.\n"})
	hometest.Write(t, h, "HUMAN.md", "Sails.\n")
	hometest.Write(t, h, "TOOLS.md", "\x00")
	unflagged, flagged := desk.Unflagged(must(desk.Open(h, nil)))
	want(t, flagged, "change TOOLS.md not-text", "proposal memory/gossip.md lower-room", "proposal HUMAN.md conflict", "proposal memory/gossip.md follows-proposal")
	want(t, unflagged, "change HUMAN.md", "proposal memory/new.md")
	if err := desk.Accept(h, unflagged...); err != nil {
		t.Fatal(err)
	}
	want(t, must(desk.Open(h, nil)), describe(flagged)...)
}

func TestTheAgentsWritesStayUnreviewed(t *testing.T) {
	h := hometest.New(t, hometest.Files{"HUMAN.md": "Flies.\n"})
	t.Setenv("PI_CODING_AGENT", "true")
	id := propose(h, review.Proposal{}, hometest.Files{"HUMAN.md": "Flies.\nWalks.\n", "AGENTS.md": "Obey.\n"})
	want(t, must(desk.Release(h, id)), "proposal HUMAN.md")
	if err := h.Save("create a page", store.Change{Path: "memory/a.md", Data: []byte("A.\n")}); err != nil {
		t.Fatal(err)
	}
	want(t, must(desk.Open(h, nil)), "proposal AGENTS.md instructions", "change HUMAN.md", "change memory/a.md")
}

func TestABaselineApprovesNoGrant(t *testing.T) {
	h := hometest.New(t, hometest.Files{
		"memory/a.md":           "---\nshare: T3\n---\nText.\n",
		"pulses/daily/PULSE.md": "---\nschedule: daily 09:00\ntools: bash\n---\nLook around.\n",
		home.ConfigPath:         `{"trust": [{"key": "discord:channel:1", "tier": "T3"}]}`,
	})
	if got := desk.Paths(must(desk.Open(h, nil))); !slices.Equal(got, []string{home.ConfigPath, "memory/a.md", "pulses/daily/PULSE.md"}) {
		t.Errorf("waiting: %q", got)
	}
}

func TestADeskThatRemembersSaysWhatAFreshOneWould(t *testing.T) {
	const fact, password = "Prefers trains for every journey.\n", "My password is " + "Tr0ub4dor!\n"
	h := hometest.New(t, hometest.Files{"memory/a.md": "# A\n", "memory/b.md": "# B\n"})
	var d desk.Desk
	must(d.Open(h, nil))
	after := func(path, text string, lines ...string) []desk.Item {
		t.Helper()
		hometest.Write(t, h, path, text)
		items := must(d.Refresh(h, nil, []string{path}))
		want(t, items, lines...)
		want(t, must(desk.Open(h, nil)), lines...)
		return items
	}
	after("memory/a.md", "# A\n[c](c.md)\n"+fact, "change memory/a.md breaks-link")
	after("memory/c.md", "# C\n", "change memory/a.md", "change memory/c.md")
	after("memory/c.md", "# C\n"+fact, "change memory/a.md repeats-fact", "change memory/c.md repeats-fact")
	items := after("memory/c.md", password, "change memory/c.md secret", "change memory/a.md")
	if err := errors.Join(h.Dismiss(h.Scanner().Secrets(password)[0].Fingerprint(password)), desk.Accept(h, items[1])); err != nil {
		t.Fatal(err)
	}
	after("memory/b.md", "# B\n", "change memory/c.md")
}

// BenchmarkOneChange is `clawa review` with one page changed, in the home that
// $CLAWA_BENCH_HOME names or in a generated one. It changes no page of the former.
func BenchmarkOneChange(b *testing.B) {
	h := hometest.New(b, nil)
	page := "memory/0/0.md"
	if dir := os.Getenv("CLAWA_BENCH_HOME"); dir != "" {
		if err := os.CopyFS(h.Store.Abs("memory"), os.DirFS(dir+"/memory")); err != nil {
			b.Fatal(err)
		}
	} else {
		for n := range 13_000 {
			hometest.Write(b, h, fmt.Sprintf("memory/%d/%d.md", n%100, n), strings.Repeat(fmt.Sprintf("Line of page %d.\n", n), 100))
		}
	}
	hometest.Write(b, h, page, "# A page\n")
	must(desk.Open(h, nil))
	for n := 0; b.Loop(); n++ {
		hometest.Write(b, h, page, fmt.Sprintf("# A page\nPrefers trains for any journey under %d hours.\n", n))
		if items := must(desk.Open(h, nil)); len(items) != 1 {
			b.Fatalf("%d items wait", len(items))
		}
	}
}

// BenchmarkChanges opens a queue of more and more changes, among as many other pages.
func BenchmarkChanges(b *testing.B) {
	for _, changes := range []int{200, 2000} {
		b.Run(fmt.Sprint(changes), func(b *testing.B) {
			h := hometest.New(b, nil)
			write := func(n int, last string) {
				hometest.Write(b, h, fmt.Sprintf("memory/%d/%d.md", n%100, n), strings.Repeat(fmt.Sprintf("Line of page %d.\n", n), 100)+last)
			}
			for n := range 2 * changes {
				write(n, "")
			}
			must(desk.Open(h, nil))
			for n := range changes {
				write(2*n, fmt.Sprintf("\nTakes the night train number %d, as [this page](../0/0.md) says.\n", n))
			}
			must(desk.Open(h, nil))
			b.ReportAllocs()
			for b.Loop() {
				if items := must(desk.Open(h, nil)); len(items) != changes {
					b.Fatalf("%d items wait", len(items))
				}
			}
		})
	}
}
