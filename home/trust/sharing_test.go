package trust

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"clawa/memory/diff"
	"clawa/memory/seeded"
)

const (
	t1, t2, t3, t4 = "<!-- share: T1 -->\n", "<!-- share: T2 -->\n", "<!-- share: T3 -->\n", "<!-- share: T4 -->\n"
	openPage       = "---\nshare: T4\n---\n"
	fence          = "```\n"
)

func TestWhatT3Sees(t *testing.T) {
	for name, c := range map[string]struct {
		text, want string
		problems   int
	}{
		"unmarked":               {"# A\nx\n", "", 0},
		"section and below":      {"# A\nno\n## B\n" + t3 + "x\n### C\ny\n## D\nno\n", "## B\nx\n### C\ny\n", 0},
		"too narrow":             {"# A\n" + t2 + "no\n", "", 0},
		"page":                   {openPage + "x\n# A\n" + t1 + "no\n## B\nno\n# C\ny", "x\n# C\ny\n", 0},
		"other front matter":     {"---\ntitle: A\nShare: 't3' # why\n---\nx\n", "---\ntitle: A\n---\nx\n", 0},
		"as saved on Windows":    {"\uFEFF# A\r\n<!--SHARE:t4-->  \r\nx\r\n", "# A\nx\n", 0},
		"underlined headings":    {"A\n===\n" + t3 + "x\n\nB\n===\nno\n", "A\n===\nx\n\n", 0},
		"underline after text":   {"## A\n" + t3 + "x\nB\n---\nno\n", "## A\nx\n", 0},
		"heading in code":        {"# A\n" + t3 + fence + "# x\n" + fence + "y\n", "# A\n" + fence + "# x\n" + fence + "y\n", 0},
		"marker in code":         {fence + "# A\n" + t3 + fence + "no\n", "", 0},
		"marker in a code span":  {"# A\n" + t3 + "use `<!-- share: T1 -->`\n", "# A\nuse `<!-- share: T1 -->`\n", 0},
		"open fence":             {"# A\n" + t3 + fence + "x\n# B\nno\n", "# A\n" + fence + "x\n", 0},
		"fence closed too late":  {"# A\n" + t3 + fence + "# B\nno\n```sh\nno\n" + fence, "# A\n" + fence, 0},
		"open fence, narrowing":  {openPage + fence + "# B\n" + t1 + "no\n", fence, 0},
		"comment eats a heading": {"# A\n" + t3 + "<!-- x\n# B\nno -->\nno\n", "# A\n<!-- x\n", 0},
		"heading in a list":      {"## A\n" + t3 + "- x\n  ## B\nno\n", "## A\n- x\n", 0},
		"heading with no space":  {"## A\n" + t3 + "#tag\n##B\nno\n", "## A\n#tag\n", 0},
		"marker after a blank":   {"# A\n\n" + t3 + "no\n", "", 1},
		"stray narrowing":        {openPage + "x\n# A\n\n" + t1 + "no\n", "x\n", 1},
		"narrowing above":        {openPage + "x\n# A\n" + t3 + "no\n" + t1 + "# B\nno\n", "x\n", 1},
		"narrowing on a heading": {openPage + "x\n# A " + t1 + "no\n", "x\n", 1},
		"two markers":            {"# A\n" + t4 + t2 + "no\n", "", 1},
		"mistyped":               {openPage + "x\n# A\n<!-- share T3 -->\nno\n# B\n<!-- share: T5 -->\nno\n", "x\n", 2},
		"share twice":            {"---\nshare: T1\nshare: T4\n---\nno\n", "", 1},
		"share in a value":       {"---\na: \"b\nshare: T4\nc\"\n---\nno\n", "", 1},
		"broken YAML":            {"---\na: [\nshare: T4\n---\nno\n", "", 1},
		"front matter left open": {"---\nshare: T4\nno\n", "", 1},
		"two files joined":       {"## A\n" + t3 + "x\n\uFEFF# B\nno\n", "## A\nx\n", 0},
		"pasted heading":         {"## A\n" + t3 + "x\n\u00a0\u200b## B\nno\n", "## A\nx\n", 0},
		"wide space in heading":  {"# A\n" + t3 + "x\n#\u3000B\nno\n", "# A\nx\n", 0},
		"HTML heading":           {"## A\n" + t3 + "<h3>x</h3>\n<H2 id=b>B</H2>\nno\n", "## A\n<h3>x</h3>\n", 0},
		"lone CR":                {"## A\n" + t3 + "x\ny\r## B\rno\r", "## A\nx\n", 0},
		"a phone's dashes":       {openPage + "x\n# A\n<!— share: T1 —>\nno\n", "x\n", 1},
		"Obsidian's comment":     {openPage + "x\n# A\n%% share: T1 %%\nno\n", "x\n", 1},
		"escaped by an export":   {openPage + "x\n# A\n&lt;!-- share: T1 --&gt;\nno\n", "x\n", 1},
		"comment of three lines": {openPage + "x\n# A\n<!--\nshare: T1\n-->\nno\n", "x\n", 1},
		"prose about sharing":    {openPage + "I share: T1 is mine\n`share: T1`\n", "I share: T1 is mine\n`share: T1`\n", 0},
	} {
		if got := Visible(c.text, c.text, T3); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
		if got := ReadSharing(c.text).Problems; len(got) != c.problems {
			t.Errorf("%s: problems are %v", name, got)
		}
	}
}

func TestUnreviewedEditsPublishNothing(t *testing.T) {
	const reviewed = "# A\n" + t3 + "x\ny\n## B\n" + t1 + "no\n# C\nnever\n"
	for name, c := range map[string]struct{ old, new, want string }{
		"add a line":         {"x\n", "x\nnew\n", "# A\nx\ny\n"},
		"delete a heading":   {"# C\n", "", "# A\nx\ny\n"},
		"delete a narrowing": {t1, "", "# A\nx\ny\n"},
		"copy a line in":     {"y\n", "never\ny\n", "# A\nx\ny\n"},
		"add a marker":       {"# C\n", "# C\n" + t4, "# A\nx\ny\n"},
		"open a fence":       {"y\n", "y\n" + fence, "# A\nx\ny\n"},
		"rewrite line ends":  {"\n", "\r\n", "# A\nx\ny\n"},
		"delete a line":      {"x\n", "", "# A\ny\n"},
		"move a line out":    {"y\n## B\n" + t1, "## B\n" + t1 + "y\n", "# A\nx\n"},
		"narrow":             {t3, t2, ""},
	} {
		if got := Visible(reviewed, strings.ReplaceAll(reviewed, c.old, c.new), T3); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func drawText(t *rapid.T, label string) string {
	pieces := []string{"# A\n", "## B\n", "### C\n", "# A\n" + t4, "## B\n" + t3, "### C\n" + t2, "## B\n" + t1, "D\n===\n", t1, t3, t4, "x\n", "y\n", "z\r\n", "- i\n", "\n", fence, "---\n", "<!--\n", "-->\n"}
	front := rapid.SampledFrom([]string{"", "", openPage, "---\na: b\nshare: T2\n---\n", bom}).Draw(t, label+" front")
	return front + strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 14).Draw(t, label), "")
}

func isSubsequence(part, whole []Line) bool {
	for _, line := range whole {
		if len(part) > 0 && part[0].Text == line.Text {
			part = part[1:]
		}
	}
	return len(part) == 0
}

func TestARoomSeesOnlyWhatBothVersionsShare(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		reviewed := drawText(t, "reviewed")
		current := diff.Pick(reviewed, diff.Hunks(reviewed, drawText(t, "other")), func(int, int) bool { return rapid.Bool().Draw(t, "take") })
		for tier := T2; tier <= T4; tier++ {
			seen := Seen(reviewed, current, tier)
			if !isSubsequence(seen, Seen(reviewed, reviewed, tier)) || !isSubsequence(seen, Seen(current, current, tier)) {
				t.Fatalf("%v sees %v", tier, seen)
			}
		}
		if Visible(reviewed, current, T5) != "" || Visible(reviewed, current, 0) != "" {
			t.Fatal("T5 sees something")
		}
	})
}

func TestStripSharing(t *testing.T) {
	for text, want := range map[string]string{
		"# A\n" + t4 + "x\n":                "# A\nx\n",
		openPage + "x\n":                    "x\n",
		"---\na: b\nshare: T3\n---\n":       "---\na: b\n---\n",
		openPage + "# A\n" + t2 + "x\n":     "# A\n" + t1 + "x\n",
		"# A\n" + t4 + t3:                   "# A\n" + t1 + t3,
		openPage + openPage:                 "---\n---\n" + openPage,
		"---\nshare: true\n---\n# A\n" + t1: "---\nshare: true\n---\n# A\n" + t1,
	} {
		if got := StripSharing(text); got != want {
			t.Errorf("StripSharing(%q) = %q, want %q", text, got, want)
		}
	}
}

func checkRewrites(t interface{ Fatalf(string, ...any) }, text string, line int, tier Tier) {
	if got := Audiences(text); len(got) != len(diff.Split(text)) {
		t.Fatalf("%d audiences for %q", len(got), text)
	}
	if bare := StripSharing(text); slices.ContainsFunc(Audiences(bare), func(a Tier) bool { return a != T1 }) {
		t.Fatalf("%q still shares as %q", text, bare)
	}
	set, err := SetSharing(text, line, tier)
	if err != nil {
		return
	}
	prose := func(text string) []string {
		return slices.DeleteFunc(strings.Split(strings.ReplaceAll(strings.ReplaceAll(text, bom, ""), "\r", ""), "\n"), func(l string) bool {
			return strings.Contains(strings.ToLower(l), "share") || strings.Trim(l, "-. \t") == ""
		})
	}
	if !slices.Equal(prose(set), prose(text)) {
		t.Fatalf("sharing %q changed its text: %q", text, set)
	}
}

func TestRewritesTouchOnlyMarkers(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		checkRewrites(t, drawText(t, "text"), rapid.IntRange(0, 20).Draw(t, "line"), Tier(rapid.IntRange(1, 4).Draw(t, "tier")))
	})
}

func FuzzSharing(f *testing.F) {
	f.Add(openPage+"# A\n"+t1+fence+"## B\n"+t3, 4, 2)
	f.Add("A\r\n==\r\n<!--share:t2-->", 0, 3)
	f.Fuzz(func(t *testing.T, text string, line, tier int) { checkRewrites(t, text, line, Tier(tier)) })
}

func TestSetSharing(t *testing.T) {
	for _, c := range []struct {
		text string
		line int
		tier Tier
		want string
	}{
		{"# A\nx\n## B\ny\n", 4, T3, "# A\nx\n## B\n" + t3 + "y\n"},
		{"# A\n" + t3 + "x\n", 1, T1, "# A\nx\n"},
		{"# A\n\n" + t3 + "x\n", 1, T4, "# A\n" + t4 + "\nx\n"},
		{openPage + "# A\n", 4, T1, openPage + "# A\n" + t1},
		{"# A", 1, T2, "# A\n<!-- share: T2 -->"},
		{bom + "# A\r\n", 0, T3, bom + "---\r\nshare: T3\r\n---\r\n# A\r\n"},
		{"---\nshare: T2\na: b\n---\n", 0, T3, "---\na: b\nshare: T3\n---\n"},
		{openPage + "x\n", 0, T1, "x\n"},
		{"---\na: [\n---\n", 0, T3, ""},
		{"# A\nx\n" + t1, 1, T3, ""},
	} {
		if got, err := SetSharing(c.text, c.line, c.tier); got != c.want || (err != nil) != (c.want == "") {
			t.Errorf("SetSharing(%q, %d, %v) = %q, %v; want %q", c.text, c.line, c.tier, got, err, c.want)
		}
	}
}

func BenchmarkVisible(b *testing.B) {
	for _, sections := range []int{100, 10000} {
		var text strings.Builder
		for i := range sections {
			fmt.Fprintf(&text, "## Section %d\n%sSome fact, number %d.\n\n", i, []string{t3, ""}[i%2], i)
		}
		b.Run(fmt.Sprint(sections), func(b *testing.B) {
			b.SetBytes(int64(text.Len()))
			for b.Loop() {
				Visible(text.String(), "# New\n"+text.String()+"more\n", T3)
			}
		})
	}
}
