package home_test

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"unicode/utf16"

	"pgregory.net/rapid"

	"clawa/home"
	"clawa/home/budget"
	"clawa/home/hometest"
	"clawa/home/trust"
	"clawa/memory/seeded"
)

const loosened = `{
  "budgets": {"document": 100},
  "masking": false,
  "applyUnflagged": true,
  "parallelRooms": 2,
  "trust": {"chat:group:a": {"tier": "T3"}}
}
`

func settingsFindings(s home.Settings) (said string) {
	for _, f := range s.Findings {
		said += fmt.Sprintf("%s %s line %d: %s\n", f.Severity, f.Rule, f.Line, f.Message)
	}
	return said
}

func TestAConfigReadsTheSameHoweverItIsSaved(t *testing.T) {
	wide := []byte{0xFF, 0xFE}
	for _, unit := range utf16.Encode([]rune(loosened)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for name, text := range map[string]string{
		"clean":    loosened,
		"BOM":      "\uFEFF" + strings.ReplaceAll(loosened, "\n", "\r\n"),
		"UTF-16":   string(wide),
		"comments": "// mine\n" + strings.ReplaceAll(loosened, `"}}`, `",},}, /* end */`),
		"case":     strings.NewReplacer("trust", "Trust", "tier", "TIER", "T3", "t3", "masking", "Masking", "document", "Document").Replace(loosened),
	} {
		got := hometest.Reviewed(t, hometest.Files{home.ConfigPath: text}).Settings()
		want := home.Settings{
			Budgets: budget.Limits{Document: 100, Total: budget.Default().Total}, ApplyUnflagged: true, ParallelRooms: 2,
			Trust: trust.List{{Key: "chat:group:a", Tier: trust.T3}},
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestAWrongSettingIsNamedAndFailsClosed(t *testing.T) {
	const good = `"chat:group:ok": {"tier": "T3"}`
	for _, c := range []struct {
		config, finding string
		others          trust.Tier
	}{
		{`"trust": {"chat:group:a": {"tier": "T1", "owner": "me"}, ` + good + `}`, "error trust-invalid line 2: the room \"chat:group:a\" is refused: a group can never be T1", trust.T3},
		{`"trust": {"chat:group:a": {"tier": "T3", "ownr": "me"}, ` + good + `}`, `"ownr" is repeated, or is not tier`, trust.T3},
		{`"trust": {"chat:group:a": {"tier": 3}, ` + good + `}`, "must be in quotes", trust.T3},
		{`"trust": {"chat:group:a": {}, ` + good + `}`, "not one of T1 to T5", trust.T3},
		{`"trust": {"chat:group:a": "T3", ` + good + `}`, "write it as", trust.T3},
		{`"trust": {"chat:group:a": {"tier": "T3"}, "chat:group:a": {"tier": "T2"}, ` + good + `}`, "more than once", trust.T3},
		{`"masking": "no", "trust": {` + good + `}`, "must be true or false", trust.T3},
		{`"parallelRooms": 0, "trust": {` + good + `}`, "from 1 to 64", trust.T3},
		{`"budgets": {"total": -1}, "trust": {` + good + `}`, "from 1 to 1000000", trust.T3},
		{`"maskng": false, "trust": {` + good + `}`, "warning config-unknown", trust.T3},
		{`"trust": ["chat:group:a"]`, "must be an object", trust.T5},
		{`"trust": {}, "Trust": {` + good + `}`, "is there twice", trust.T5},
		{`"masking": false "trust": {` + good + `}`, "error config-invalid line 2", trust.T5},
	} {
		s := hometest.Reviewed(t, hometest.Files{home.ConfigPath: "{\n" + c.config + "\n}"}).Settings()
		safe := s.Masking && s.ParallelRooms == 4 && s.Budgets == budget.Default() && s.Decide("chat:group:a", "me").Tier == trust.T5
		if !safe || s.Decide("chat:group:ok", "me").Tier != c.others || !strings.Contains(settingsFindings(s), c.finding) {
			t.Errorf("%s: got %+v", c.config, s)
		}
	}
}

func TestALooseningWaitsForReviewAndATighteningActsAtOnce(t *testing.T) {
	h := hometest.New(t, hometest.Files{home.ConfigPath: loosened})
	expect := func(when string, loose bool, waiting int) {
		t.Helper()
		s := h.Settings()
		if s.Masking == loose || s.ApplyUnflagged != loose || s.Decide("chat:group:a", "x").Tier.Heard() != loose ||
			strings.Count(settingsFindings(s), "trust-waiting") != waiting {
			t.Errorf("%s: got %+v", when, s)
		}
	}
	expect("before a baseline", false, 3)
	if _, err := h.Ledger(); err != nil {
		t.Fatal(err)
	}
	expect("after a baseline", false, 3)
	hometest.AcceptAll(t, h)
	expect("once accepted", true, 0)
	hometest.Write(t, h, home.ConfigPath, "{}")
	expect("tightened and not reviewed", false, 0)
}

func TestAnUnreadableStateLoosensNothing(t *testing.T) {
	s := hometest.New(t, hometest.Files{home.ConfigPath: loosened, home.StatePath: strings.Repeat("not a database ", 500)}).Settings()
	if !s.Masking || s.ApplyUnflagged || s.Decide("chat:group:a", "x").Tier != trust.T5 || len(s.Waiting) > 0 || len(s.Findings) != 1 || s.Findings[0].Rule != "trust-unreadable" {
		t.Errorf("got %+v", s)
	}
}

func TestSettingARoomKeepsCommentsAndApprovesNoOtherRoom(t *testing.T) {
	const mine = "{\r\n  // Who is let in.\r\n  \"trust\": {\r\n    \"chat:room:a\": {\r\n      // Since May.\r\n      \"Tier\": \"T4\"\r\n    }\r\n  }\r\n}\r\n"
	h := hometest.Reviewed(t, hometest.Files{home.ConfigPath: mine})
	hometest.Write(t, h, home.ConfigPath, strings.Replace(mine, "    }\r\n", "    },\r\n    \"chat:group:planted\": {\"tier\": \"T2\"}\r\n", 1))
	err := errors.Join(
		h.SetRoom(trust.Entry{Key: "chat:channel:a", Tier: trust.T3}),
		h.SetRoom(trust.Entry{Key: "chat:group:b", Tier: trust.T2, Name: `"Quoted" // name`}),
		h.SetRoom(trust.Entry{Key: "chat:group:c", Tier: trust.T2}),
		h.RemoveRoom("chat:group:c"),
	)
	if err != nil {
		t.Fatal(err)
	}
	for key, want := range map[string]trust.Tier{"chat:room:a": trust.T3, "chat:group:b": trust.T2, "chat:group:c": trust.T5, "chat:group:planted": trust.T5} {
		if got := h.Settings().Decide(key, "x"); got.Tier != want {
			t.Errorf("got %+v, want %v", got, want)
		}
	}
	text := hometest.Read(t, h, home.ConfigPath)
	if !strings.Contains(text, "// Who is let in.") || !strings.Contains(text, "// Since May.") || strings.Count(text, "\n") != strings.Count(text, "\r\n") {
		t.Errorf("got %q", text)
	}
}

var (
	someKey   = rapid.SampledFrom([]string{"x:direct:1", "x:dm:1", "x:direct:10", "x:group:1", "x:group:direct:1", "x:room:1", "agent:main:x:dm:1", "agent:main:main", "terminal"})
	someOwner = rapid.SampledFrom([]string{"", "1", "10"})
	someEntry = rapid.Custom(func(t *rapid.T) trust.Entry {
		return trust.Entry{Key: someKey.Draw(t, "key"), Tier: trust.Tier(rapid.IntRange(1, 3).Draw(t, "tier")), Owner: someOwner.Draw(t, "owner")}
	})
)

// The owner sets rooms through clawa while the agent rewrites the file at will.
func TestOnlyTheOwnersOwnEntryGivesT1(t *testing.T) {
	h := hometest.Reviewed(t, nil)
	set := map[string]trust.Entry{}
	seeded.Check(t, func(r *rapid.T) {
		if entry := someEntry.Draw(r, "set"); h.SetRoom(entry) == nil {
			set[trust.Canonical(entry.Key)] = entry
			if got := h.Settings().Decide(entry.Key, entry.Owner); got.Tier != entry.Tier {
				r.Fatalf("set %+v, and got %+v", entry, got)
			}
		}
		var members []string
		for _, e := range rapid.SliceOfN(someEntry, 0, 5).Draw(r, "written") {
			members = append(members, fmt.Sprintf(`%q: {"tier": "%v", "owner": %q}`, e.Key, e.Tier, e.Owner))
		}
		hometest.Write(t, h, home.ConfigPath, `{"trust": {`+strings.Join(members, ",\n")+`}}`)
		s := h.Settings()
		for range 20 {
			key, sender := someKey.Draw(r, "from"), someOwner.Draw(r, "sender")
			got, allowed := s.Decide(key, sender), set[trust.Canonical(key)]
			parsed, _ := trust.ParseKey(key)
			if got.Tier.Heard() && (allowed.Tier == 0 || got.Tier < allowed.Tier) || got.Tier == trust.T1 && (parsed.Kind != trust.Direct || sender != allowed.Owner) {
				r.Fatalf("got %+v, though the owner set %+v", got, allowed)
			}
		}
	})
}

func FuzzSettings(f *testing.F) {
	f.Add(loosened)
	f.Add(`{"Trust": {"x:dm:1": {"tier": "T1", "owner": "1"}, "x:direct:1": null}, /* c */ "masking": null,}`)
	f.Fuzz(func(t *testing.T, text string) {
		if s := home.ParseSettings(string(home.StripSettings([]byte(text)))); !s.Masking || s.ApplyUnflagged || len(s.Trust) > 0 {
			t.Errorf("a baseline would approve %+v", s)
		}
	})
}
