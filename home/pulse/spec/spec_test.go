package spec

import (
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"clawa/home/trust"
	"clawa/memory/seeded"
)

func file(lines ...string) string {
	return "---\ntitle: Brief: #1\nschedule: daily 9:00\n" + strings.Join(append(lines, "---\nSay hello.\n"), "\n")
}

func TestParseReadsFilesAsPeopleSaveThem(t *testing.T) {
	want := Parse(file("quietHours: 22:00-7:00", "tools: bash, discord_send", "channels: 12, dm:7", "read: HUMAN.md"))
	grants := trust.Grants{Tools: []string{"bash", "discord_send"}, Channels: []string{"discord:channel:12", "discord:direct:7"}, Read: []string{"HUMAN.md"}}
	if want.Title != "Brief: #1" || want.Body != "Say hello." || !want.Enabled || want.Problems != nil || !reflect.DeepEqual(want.Grants, grants) {
		t.Fatalf("got %+v", want)
	}
	for name, text := range map[string]string{
		"BOM and CRLF": "\ufeff" + strings.ReplaceAll(file("quietHours: 22:00-7:00", "tools: bash, discord_send", "channels: 12, dm:7", "read: HUMAN.md"), "\n", "\r\n"),
		"case, quotes": file(`QuietHours: "22:00 - 07:00"`, "Tools: ['Bash', 'discord_send',] # why", "CHANNELS: discord:channel:12, discord:dm:7", "read: ./HUMAN.md"),
		"block lists":  file("quiethours: 22:00-7:00", "tools: write", "tools:", "  - bash", "  - discord_send", "channels:", "- 12", "- dm:7", "read: HUMAN.md,"),
	} {
		if got := Parse(text); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestEnabled(t *testing.T) {
	for value, want := range map[string]bool{"false # note": false, "false #note": false, `"False"`: false, "no": false, "true # false": true} {
		if p := Parse(file("enabled: " + value)); p.Enabled != want || p.Problems != nil {
			t.Errorf("enabled: %s gave %+v", value, p)
		}
	}
}

func TestFaultsNameTheirLine(t *testing.T) {
	for text, line := range map[string]int{
		"Say hello.":                     1,
		"---\ntitle: x\n":                1,
		"---\nschedule: manual\n---\n":   1,
		file("enabled: flase"):           4,
		file("quietHours: 9:00-9:00"):    4,
		file("", "schedule: daily 25:0"): 5,
	} {
		if fault, ok := Parse(text).Fault(); !ok || fault.Line != line {
			t.Errorf("%q: got %+v, want line %d", text, fault, line)
		}
	}
}

func TestBadGrantsAreDroppedAndReported(t *testing.T) {
	for _, line := range []string{
		"read: memory/private/ana.md", "read: Memory/PRIVATE/ana.md", "read: memory/x/../private/a.md", "read: vault/private/a.md",
		"read: ../a.md", "read: /etc/a.md", "read: .pi/context/notes/a.md", "read: memory/*.md", "tools: clawa_recall",
		"tools: *", "tools: bash read", "tools: -ne", "channels: #general", "channels: terminal:x:y", "channels: dm",
	} {
		p := Parse(file(line))
		if _, fatal := p.Fault(); fatal || len(p.Problems) != 1 || Describe(p.Grants) != "" {
			t.Errorf("%s: got %+v", line, p)
		}
	}
}

func TestRisks(t *testing.T) {
	tiers := map[string]trust.Tier{"discord:direct:1": trust.T1, "discord:channel:2": trust.T2, "discord:channel:3": trust.T3}
	for lines, want := range map[string]string{
		"":                                  "",
		"tools: read":                       "pulse-full-access pulse-grant",
		"channels: 2":                       "pulse-grant",
		"channels: 3":                       "pulse-overhears pulse-grant",
		"channels: 2\nread: HUMAN.md":       "pulse-overhears pulse-grant",
		"channels: dm:1\nread: HUMAN.md":    "pulse-grant",
		"channels: dm:1, 2\ntools: bash, x": "pulse-full-access pulse-overhears pulse-grant",
	} {
		var rules []string
		for _, r := range Parse(file(lines)).Risks(func(room string) trust.Tier { return tiers[room] }) {
			rules = append(rules, r.Rule)
		}
		if got := strings.Join(rules, " "); got != want {
			t.Errorf("%q: got %q, want %q", lines, got, want)
		}
	}
}

func TestAskGrantsHoldsWithoutGranting(t *testing.T) {
	asked := AskGrants(file())
	if asked == file() || StripGrants(asked) != file() || AskGrants(asked) != asked || !reflect.DeepEqual(Parse(asked), Parse(file())) {
		t.Errorf("got %q", asked)
	}
}

// checkRewrites holds for any text: stripping leaves no grant and changes
// nothing else, and setting one key changes no other.
func checkRewrites(t interface{ Fatalf(string, ...any) }, text string) {
	before := Parse(text)
	before.Problems = nil

	stripped, want := Parse(StripGrants(text)), before
	stripped.Problems, want.Grants = nil, trust.Grants{}
	if !reflect.DeepEqual(stripped, want) {
		t.Fatalf("StripGrants(%q) gave %+v", text, stripped)
	}
	set, want := Parse(Set(text, "enabled", "false")), before
	_, hasHeader := split(text)
	set.Problems, want.Enabled = nil, !hasHeader
	if !reflect.DeepEqual(set, want) {
		t.Fatalf("Set(%q) gave %+v", text, set)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(file("tools:", "- bash", "enabled: true", "- x", "read: a.md"))
	f.Add("\ufeff---\r\nschedule: at 2030-01-31T09:00Z\r\nchannels: #a\r\n---")
	f.Fuzz(func(t *testing.T, text string) { checkRewrites(t, text) })
}

func TestRewritesTouchNothingElse(t *testing.T) {
	line := rapid.SampledFrom([]string{"---", "title: a", "schedule: manual", "Tools: bash", "read:", "  - a.md", "- read: b", "# tools: x", "enabled: true", "channels: 1", "", "prose"})
	seeded.Check(t, func(t *rapid.T) {
		end := rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "line end")
		checkRewrites(t, "---"+end+strings.Join(rapid.SliceOf(line).Draw(t, "lines"), end))
	})
}
