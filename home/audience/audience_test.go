package audience_test

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"clawa/home"
	"clawa/home/audience"
	"clawa/home/desk"
	"clawa/home/hometest"
	"clawa/home/trust"
	"clawa/memory/seeded"
)

const (
	human = "# Human\nLives in Ghent.\n## Reading\n<!-- share: T3 -->\nLikes sagas.\n## Health\nAsthma.\nNo penicillin.\n"
	rooms = `{"trust": {"x:group:a": {"tier": "T3"}, "x:group:b": {"tier": "T2"}, "x:channel:c": {"tier": "T4"}, "x:dm:me": {"tier": "T1", "owner": "me"}}}`
)

func sees(t testing.TB, h *home.Home, room trust.Room, file string) string {
	t.Helper()
	text, err := audience.For(h, room).Read(file)
	if err != nil {
		t.Fatal(err)
	}
	return text.Text
}

func at(tier trust.Tier) trust.Room { return trust.Room{Key: "x:group:a", Tier: tier} }

func TestABaselineApprovesNoSharing(t *testing.T) {
	h := hometest.New(t, hometest.Files{"HUMAN.md": human})
	if _, err := h.Ledger(); err != nil {
		t.Fatal(err)
	}
	if got, _ := audience.For(h, at(trust.T3)).Read("HUMAN.md"); got.Text != "" || !strings.Contains(got.Reason, "waiting for review") {
		t.Errorf("got %+v", got)
	}
	hometest.AcceptAll(t, h)
	if got := sees(t, h, at(trust.T3), "HUMAN.md"); got != "## Reading\nLikes sagas.\n" {
		t.Errorf("once accepted, got %q", got)
	}
}

func TestWhatNoMarkerOrGrantCanShare(t *testing.T) {
	const open = "---\nshare: T4\n---\ntext\n"
	withheld := []string{"memory/private/a.md", "memory/Private/b.md", ".pi/context/notes/c/main/notes/a.md", "pulses/p/PULSE.md", "memory/a.txt"}
	files := hometest.Files{"memory/open.md": open}
	for _, file := range withheld {
		files[file] = open
	}
	h := hometest.New(t, files)
	if err := errors.Join(os.Symlink("private/a.md", h.Store.Abs("memory/link.md")), os.Symlink("memory/private/a.md", h.Store.Abs("TOOLS.md"))); err != nil {
		t.Fatal(err)
	}
	hometest.AcceptAll(t, h)
	for _, room := range []trust.Room{at(trust.T2), trust.Pulse("main", "p", trust.Grants{Read: []string{"memory", "TOOLS.md", ".pi", "pulses"}})} {
		for _, file := range append(withheld, "memory/link.md", "TOOLS.md", "memory/x/../private/a.md", h.Store.Abs("memory/private/a.md")) {
			if got := sees(t, h, room, file); got != "" {
				t.Errorf("%s sees %s: %q", room.Key, file, got)
			}
		}
		if ix := audience.For(h, room).Index(); !slices.Equal(ix.Paths(), []string{"memory/open.md"}) {
			t.Errorf("%s can list %v", room.Key, ix.Paths())
		}
	}
	if got := sees(t, h, trust.Room{}, "memory/open.md"); got != "" {
		t.Errorf("a refused room sees %q", got)
	}
}

func TestAReadGrantShowsReviewedLinesOfTheFileThatWasNamed(t *testing.T) {
	h := hometest.Reviewed(t, hometest.Files{"HUMAN.md": human, "memory/a.md": "granted\n"})
	pulse := trust.Pulse("main", "p", trust.Grants{Read: []string{"memory/a.md"}})
	hometest.Write(t, h, "memory/a.md", "granted\nadded\n")
	if got := sees(t, h, pulse, "memory/a.md"); got != "granted\n" {
		t.Errorf("got %q", got)
	}
	if err := errors.Join(os.Remove(h.Store.Abs("memory/a.md")), os.Symlink("../HUMAN.md", h.Store.Abs("memory/a.md"))); err != nil {
		t.Fatal(err)
	}
	if got := sees(t, h, pulse, "memory/a.md"); strings.Contains(got, "Asthma") {
		t.Errorf("the grant followed a link: %q", got)
	}
}

func TestWideningSaysWhoWouldBeReached(t *testing.T) {
	h := hometest.Reviewed(t, hometest.Files{home.ConfigPath: rooms})
	accept := func(file, before, after string) audience.Edit {
		return audience.Edit{Path: file, Reviewed: before, Current: after, NewReviewed: after, NewCurrent: after}
	}
	edit := func(old, text string) audience.Edit {
		return accept("HUMAN.md", human, strings.Replace(human, old, text, 1))
	}
	const page = "---\nshare: T3\n---\nLikes sagas.\n"
	for i, c := range []struct {
		want  string
		edits []audience.Edit
	}{
		{"these 3 lines would reach 2 groups", []audience.Edit{edit("Asthma", "<!-- share: T3 -->\nAsthma")}},
		{"these 2 lines would reach 2 groups", []audience.Edit{edit("## Health\n", "")}},
		{"these 2 lines would reach 1 channel", []audience.Edit{edit("T3", "T4")}},
		{"this line would reach 2 groups", []audience.Edit{edit("sagas.\n", "sagas.\nAnd verse.\n")}},
		{"", []audience.Edit{edit("T3", "T2")}},
		{"", []audience.Edit{edit("Asthma", "Hay fever")}},
		{"", []audience.Edit{{Path: "HUMAN.md", Reviewed: human, Current: human}, {Path: "memory/books.md", NewReviewed: page, NewCurrent: page}}},
		{"", []audience.Edit{accept("memory/private/books.md", "", page)}},
		{"this line would reach 2 groups", []audience.Edit{{Path: "memory/a.md", From: "memory/private/a.md", Reviewed: page, Current: page, NewReviewed: page, NewCurrent: page}}},
		{"x:channel:c would be admitted as T3, and see all that is shared with T3", []audience.Edit{accept(home.ConfigPath, rooms, strings.Replace(rooms, "T4", "T3", 1))}},
		{"x:dm:me would be T1, with everything and every tool for the sender you", []audience.Edit{accept(home.ConfigPath, rooms, strings.Replace(rooms, `"me"}`, `"you"}`, 1))}},
		{"", []audience.Edit{accept(home.ConfigPath, rooms, "{}")}},
	} {
		if got := audience.Widening(h, c.edits...); got.String() != c.want || got.Any() != (c.want != "") {
			t.Errorf("case %d: got %q, want %q", i, got, c.want)
		}
	}
}

func TestSharingASectionIsReviewedAndCanBeUndone(t *testing.T) {
	saved := "\uFEFF" + strings.ReplaceAll(human, "\n", "\r\n")
	h := hometest.Reviewed(t, hometest.Files{"HUMAN.md": saved})
	if err := audience.Share(h, "HUMAN.md", 7, trust.T2); err != nil {
		t.Fatal(err)
	}
	if got := hometest.Read(t, h, "HUMAN.md"); got != strings.Replace(saved, "Asthma", "<!-- share: T2 -->\r\nAsthma", 1) {
		t.Errorf("got %q", got)
	}
	if !strings.Contains(sees(t, h, at(trust.T2), "HUMAN.md"), "Asthma") || strings.Contains(sees(t, h, at(trust.T3), "HUMAN.md"), "Asthma") {
		t.Error("T2, and T2 alone, should see the section")
	}
	if _, err := desk.Undo(h); err != nil || hometest.Read(t, h, "HUMAN.md") != saved {
		t.Errorf("undo: %v", err)
	}
}

func TestMakingTextPrivateClosesTheSectionsInsideIt(t *testing.T) {
	for line, want := range map[int]string{0: "", 1: "# Other\n"} {
		h := hometest.Reviewed(t, hometest.Files{"HUMAN.md": human + "# Other\n<!-- share: T3 -->\n"})
		plan, err := audience.PlanShare(h, "HUMAN.md", line, trust.T1)
		if err != nil || !slices.Contains(plan.Narrowed().Text, "Likes sagas.") || plan.Apply() != nil {
			t.Fatalf("got %+v, %v", plan, err)
		}
		if got := sees(t, h, at(trust.T2), "HUMAN.md"); got != want {
			t.Errorf("from line %d: got %q, want %q", line, got, want)
		}
	}
}

func TestSharingIsRefusedWithItsCause(t *testing.T) {
	h := hometest.Reviewed(t, hometest.Files{"HUMAN.md": human, "memory/private/a.md": "text\n"})
	hometest.Write(t, h, "memory/new.md", "The agent wrote this.\n")
	for file, cause := range map[string]string{
		"memory/private/a.md": "private memory is never shared", "memory/new.md": "waiting in Review",
		"memory/none.md": "no such file", home.CrewPath: "only documents",
	} {
		if err := audience.Share(h, file, 0, trust.T3); err == nil || !strings.Contains(err.Error(), file+": ") || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v", file, err)
		}
	}
	t.Setenv("PI_CODING_AGENT", "true")
	if err := audience.Share(h, "HUMAN.md", 7, trust.T3); !errors.Is(err, home.ErrRefused) {
		t.Errorf("the agent got %v", err)
	}
}

func TestEachChosenSectionStandsForItsOwnLines(t *testing.T) {
	h := hometest.Reviewed(t, hometest.Files{"CLAW.md": human})
	plan, err := audience.PlanSections(h, audience.Voice(h, audience.Survey(h))[0], trust.T3, []bool{true, false, false})
	if err == nil {
		err = plan.Apply()
	}
	if got := sees(t, h, at(trust.T3), "CLAW.md"); err != nil || got != "# Human\nLives in Ghent.\n" {
		t.Errorf("got %q, %v", got, err)
	}
}

// The owner shares sections of a file that the agent has also been editing.
func TestSharingPublishesNoUnreviewedLineAndOnlyWhatItAnnounced(t *testing.T) {
	h := hometest.Reviewed(t, nil)
	seeded.Check(t, func(r *rapid.T) {
		shapes := rapid.SampledFrom([]string{"%s\n", "%s\n", "# %s\n", "## %s\n", "## %s\n<!-- share: T3 -->\n"})
		var reviewed, current string
		for i := range rapid.IntRange(1, 8).Draw(r, "lines") {
			line := fmt.Sprintf(shapes.Draw(r, "shape"), fmt.Sprint("owner", i))
			switch reviewed += line; rapid.IntRange(0, 5).Draw(r, "edit") {
			case 0:
			case 1:
				current += line + fmt.Sprintf(shapes.Draw(r, "shape"), "agent")
			default:
				current += line
			}
		}
		hometest.Write(t, h, "HUMAN.md", reviewed)
		hometest.AcceptAll(t, h)
		hometest.Write(t, h, "HUMAN.md", current)
		before := sees(t, h, at(trust.T2), "HUMAN.md")

		tier := trust.Tier(rapid.IntRange(1, 3).Draw(r, "tier"))
		plan, err := audience.PlanShare(h, "HUMAN.md", rapid.IntRange(0, 8).Draw(r, "line"), tier)
		if err != nil && tier != trust.T1 {
			return
		}
		if err != nil || plan.Apply() != nil {
			r.Fatalf("a narrowing was refused, or a plan failed: %v", err)
		}
		for line := range strings.Lines(sees(t, h, at(trust.T2), "HUMAN.md")) {
			if strings.Contains(line, "agent") || !strings.Contains(before, line) && (tier == trust.T1 || !plan.Widened.Any()) {
				r.Fatalf("%q was published", line)
			}
		}
	})
}

func TestTheSurveyListsOwnDocumentsThenSharedPages(t *testing.T) {
	h := hometest.Reviewed(t, hometest.Files{
		"HUMAN.md": human, "CLAW.md": "Mine.\n", "memory/plain.md": "text\n",
		"memory/open.md": "---\nshare: T4\n---\none\n", "memory/private/a.md": "---\nshare: T4\n---\none\n",
	})
	hometest.Write(t, h, "memory/open.md", "---\nshare: T4\n---\none\ntwo\n")
	var got []string
	for _, row := range audience.Survey(h) {
		got = append(got, fmt.Sprint(row.Path, " ", row.Count(trust.T3), row.Count(trust.T4), row.Waiting))
	}
	if want := []string{"CLAW.md 0 0 0", "HUMAN.md 2 0 0", "memory/open.md 1 0 1"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestExplainSaysWhyARoomGetsLessThanIsMarked(t *testing.T) {
	h := hometest.Reviewed(t, hometest.Files{"CLAW.md": "## Voice\n\n<!-- share: T4 -->\nDry.\n"})
	hometest.Write(t, h, "HUMAN.md", human)
	gets := audience.Explain(audience.Survey(h), trust.T3)
	if got := fmt.Sprint(gets.Misses); !strings.Contains(gets.Sees, "waiting") || !strings.Contains(got, "2 lines") || !strings.Contains(got, "CLAW.md:3") {
		t.Errorf("got %+v", gets)
	}
}

func TestASpecialistsSurveyHoldsTheHouseRules(t *testing.T) {
	h, err := hometest.Reviewed(t, hometest.Files{
		home.CrewPath:      `{"clawas": {"workers": [{"id": "s", "cwd": "clawas/s"}]}}`,
		"agents.md":        "## Rules\n<!-- share: T4 -->\nBe kind.\n",
		"clawas/s/CLAW.md": "Private.\n",
	}).As("s")
	if err != nil {
		t.Fatal(err)
	}
	if lines, _ := audience.Total(audience.Survey(h), trust.T4); lines != 2 {
		t.Errorf("T4 is said to see %d lines, and is sent 2", lines)
	}
}

func TestAReadGrantThatNamesNothingIsAProblem(t *testing.T) {
	h := hometest.New(t, hometest.Files{"HUMAN.md": human, "memory/a/b.md": "b", "notes.txt": "n"})
	p := audience.ParsePulse(h, "---\ntitle: T\nschedule: manual\nread: HUMAN.md, memory/a/, human.md, notes.txt, memory/gone.md\n---\n")
	if len(p.Problems) != 3 || p.Problems[0].Line != 4 || !strings.Contains(p.Problems[0].Message, "human.md") {
		t.Errorf("got %+v", p.Problems)
	}
}
