package memory

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"clawa/memory/seeded"
)

// marked shows a snippet with its marks in «».
func marked(s Snippet) string {
	text := s.Text
	for _, m := range slices.Backward(s.Marks) {
		text = text[:m.Start] + "«" + text[m.Start:m.End] + "»" + text[m.End:]
	}
	return fmt.Sprintf("%d:%s", s.Line, text)
}

func found(t *testing.T, ix *Index, query string, opts SearchOptions) string {
	t.Helper()
	hits, err := ix.Search(t.Context(), query, opts)
	if err != nil {
		t.Fatal(err)
	}
	var lines []string
	for _, hit := range hits {
		lines = append(lines, hit.Path+":"+marked(hit.Snippet))
	}
	return strings.Join(lines, " | ")
}

func TestSearchFinds(t *testing.T) {
	ix := NewIndex("memory", map[string]string{
		"a.md":      "Un cafe\u0301 à Zürich, große Straße.\r\n",
		"b.md":      "---\ntags: [Trip/Lisbon]\n---\nWe took the night\n  train home.",
		"c.md":      "A train at night. #food\n`#code`",
		"jp.md":     "明日は東京でﾗｰﾒﾝを食べる。",
		"zh.md":     "京东不是东京。",
		"ko.md":     "한국어 공부",
		"gr.md":     "ΟΔΌΣ in C++ 🦞 don’t",
		"dir/名前.md": "# Heading\nFirst words.",
		"long.md":   strings.Repeat("filler ", 9000) + "needle" + strings.Repeat(" é", 9000),
	})
	for query, want := range map[string]string{
		"CAFÉ zurich":        "a.md:1:Un «cafe\u0301» à «Zürich», große Straße.",
		"strasse":            "a.md:1:Un cafe\u0301 à Zürich, große «Straße».",
		`"night train"`:      "b.md:4:We took the «night»",
		`“train at`:          "c.md:1:A «train at» night. #food",
		"train tag:trip":     "b.md:5:«train» home.",
		"tag:#FOOD":          "c.md:1:A train at night. #food",
		"tag:code":           "",
		"tag:tri":            "",
		"path:DIR/":          "dir/名前.md:2:First words.",
		"名前":                 "dir/名前.md:2:First words.",
		"東京 ラーメン":            "jp.md:1:明日は«東京»で«ﾗｰﾒﾝ»を食べる。",
		"东京":                 "zh.md:1:京东不是«东京»。",
		"京是":                 "",
		"\u1112\u1161\u11ab": "ko.md:1:«한»국어 공부",
		"οδος ++ 🦞 don't":    "gr.md:1:«ΟΔΌΣ» in C«++» «🦞» «don’t»",
		"train zurich":       "",
		` "" tag: `:          "",
		"eedl":               "long.md:1:…" + strings.Repeat("filler ", 5) + "n«eedl»e" + strings.Repeat(" é", 66) + " …",
	} {
		if got := found(t, ix, query, SearchOptions{}); got != want {
			t.Errorf("%s:\n got %q\nwant %q", query, got, want)
		}
	}
}

func TestSearchRanks(t *testing.T) {
	texts := map[string]string{
		"1.md": "# Notes\n" + strings.Repeat("otter ", 50),
		"2.md": "# Notes\n## Otter\nplain",
		"3.md": "# Otter\n" + strings.Repeat("plain ", 500),
		"4.md": "# Notes\nA potter.\n```\n# potter\n```",
		"5.md": "common common common rare",
		"6.md": "common rare rare rare",
	}
	for i := range 10 {
		texts[fmt.Sprint("x", i, ".md")] = "common"
	}
	ix := NewIndex("memory", texts)
	order := func(query string, opts SearchOptions) (paths string) {
		hits, _ := ix.Search(t.Context(), query, opts)
		for _, hit := range hits {
			paths += hit.Path[:1]
		}
		return paths
	}
	if got := order("otter", SearchOptions{}); got != "3214" {
		t.Errorf("title, heading, body, part of a word: got %s", got)
	}
	if got := order("common rare", SearchOptions{}); got != "65" {
		t.Errorf("the rare word must weigh more: got %s", got)
	}
	if got := order("rare unicorn", SearchOptions{Any: true, Limit: 1}); got != "6" {
		t.Errorf("any word: got %s", got)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := ix.Search(ctx, "otter", SearchOptions{}); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled search gave %v", err)
	}
}

func TestSearchNeverSeesBehindAMask(t *testing.T) {
	ix := NewIndex("memory", map[string]string{"a.md": "# Key hunter2\nthe key is hunter2"})
	opts := SearchOptions{Mask: func(p *Page) string { return strings.ReplaceAll(p.Text, "hunter2", "***") }}
	if got := found(t, ix, "hunt", opts); got != "" {
		t.Errorf("guessing at a secret found %q", got)
	}
	if hits, _ := ix.Search(t.Context(), "is", opts); hits[0].Title != "Key ***" || marked(hits[0].Snippet) != "2:the key «is» ***" {
		t.Errorf("got %+v", hits)
	}
}

func TestPrepareChangesNoResult(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"ab", "Abc", "b", "É", "e\u0301", "東", "京", "я", " ", " ", "\n", "\n# ", "-", "\u200b", "\xff", `"`})
	text := rapid.Custom(func(t *rapid.T) string { return strings.Join(rapid.SliceOfN(pieces, 1, 30).Draw(t, "pieces"), "") })
	seeded.Check(t, func(t *rapid.T) {
		texts := map[string]string{"big.md": strings.Repeat(".", minLexicon)}
		for i, page := range rapid.SliceOfN(text, 1, 6).Draw(t, "pages") {
			texts[fmt.Sprint(i, ".md")] = page
		}
		plain, prepared := NewIndex("memory", texts), NewIndex("memory", texts)
		prepared.Prepare()
		edit := text.Draw(t, "edit")
		plain.Put("0.md", edit)
		prepared.Put("0.md", edit)
		query := strings.Join(rapid.SliceOfN(pieces, 1, 4).Draw(t, "query"), "")
		if rapid.Bool().Draw(t, "a phrase from a page") {
			page := []rune(texts["0.md"] + texts["1.md"])
			query = `"` + string(page[rapid.IntRange(0, len(page)).Draw(t, "from"):])
		}
		want, _ := plain.Search(context.Background(), query, SearchOptions{Lines: 3})
		got, _ := prepared.Search(context.Background(), query, SearchOptions{Lines: 3})
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("prepared %+v, plain %+v", got, want)
		}
	})
}

// FuzzSearch holds search to its definition: a word is found exactly where the folded text has it.
func FuzzSearch(f *testing.F) {
	f.Add("Ünï ﬁ 東京\r\n# İstanbul", "FI")
	f.Add("a\xffb ½ ¨", `tag:x "a b`)
	f.Fuzz(func(t *testing.T, text, query string) {
		hits, _ := NewIndex("", map[string]string{".md": text}).Search(t.Context(), query, SearchOptions{Lines: 2})
		if q := parseQuery(query); len(q.terms) == 1 && len(q.terms[0].parts) == 1 && q.tags == nil && q.paths == nil {
			if want := strings.Contains(Fold(text), q.terms[0].parts[0]); want != (len(hits) == 1) {
				t.Errorf("found %d, want %v", len(hits), want)
			}
		}
		for _, hit := range hits {
			if marked(hit.Snippet); hit.Focus > len(hit.Text) {
				t.Errorf("focus outside %+v", hit.Snippet)
			}
		}
	})
}

// Headings are read only for pages that could still make the list, which must not change it.
func TestALimitOnlyShortensTheResults(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"ab", "abc", "cd", "x", " ", " ", "\n", "\n# ", "\n## ", "\n===\n"})
	seeded.Check(t, func(t *rapid.T) {
		texts := map[string]string{}
		for i, page := range rapid.SliceOfN(rapid.SliceOfN(pieces, 1, 30), 4, 20).Draw(t, "pages") {
			texts[fmt.Sprint(i, ".md")] = strings.Join(page, "")
		}
		query := rapid.SampledFrom([]string{"ab", "b", "ab cd"}).Draw(t, "query")
		all, _ := NewIndex("", texts).Search(context.Background(), query, SearchOptions{Limit: len(texts)})
		read := func(path string, _ *[]byte) (string, bool) { return texts[path], true }
		limit := rapid.IntRange(1, 3).Draw(t, "limit")
		few, _ := Search(context.Background(), slices.Sorted(maps.Keys(texts)), read, query, SearchOptions{Limit: limit})
		if !reflect.DeepEqual(few, all[:min(limit, len(all))]) {
			t.Fatalf("the best %d are %+v of %+v", limit, few, all)
		}
	})
}

func TestThePageNamedForTheQueryComesFirst(t *testing.T) {
	ix := NewIndex("memory", map[string]string{
		"memory/chat.md":            "---\ntitle: Signal\n---\nAn app.",
		"memory/groups.md":          "# Signal groups\n## Signal limits\nsignal signal signal",
		"memory/install/docker.md":  "# Docker\nRun this to install it.",
		"memory/testing/docker.md":  "# Docker\nTo install, install the installer.",
		"memory/people/ana.md":      "# Ana (my sister, who lives in Porto)\n",
		"memory/gifts-and-ideas.md": "# Gifts for Ana\nAna likes tea.",
	})
	for query, want := range map[string]string{"signal": "chat", "install docker": "install/docker", "ana": "people/ana"} {
		if got := found(t, ix, query, SearchOptions{Limit: 1}); !strings.HasPrefix(got, "memory/"+want+".md") {
			t.Errorf("%s found %s", query, got)
		}
	}
}

func TestASnippetShowsWhereTheWordsStandTogether(t *testing.T) {
	filler := strings.Repeat(" filler", 60)
	ix := NewIndex("", map[string]string{"a.md": "night" + filler + " train\nnight" + filler + " the night train left" + filler})
	hits, _ := ix.Search(t.Context(), "train night", SearchOptions{})
	if s := hits[0].Snippet; s.Line != 2 || !strings.HasPrefix(s.Text[s.Focus:], "night train left") {
		t.Errorf("got %+v", s)
	}
}

// The loops that take many bytes at once agree with taking one character at a time.
func TestFoldAndIndexAgreeWithTheSlowWay(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"a", "B", "ab", "@[`{", "Zz Yy Xx Ww Vv Uu", "É", "東", "\x00\x01", "\x7f"})
	seeded.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(pieces, 1, 60).Draw(t, "text"), "")
		var want strings.Builder
		for _, r := range text {
			want.WriteString(Fold(string(r)))
		}
		word, at := Fold(strings.Join(rapid.SliceOfN(pieces, 1, 3).Draw(t, "word"), "")), rapid.IntRange(0, want.Len()).Draw(t, "at")
		place := strings.Index(want.String()[at:], word)
		if place >= 0 {
			place += at
		}
		if Fold(text) != want.String() || index(want.String(), at, word) != place {
			t.Fatalf("folded to %q, found at %d and not %d", Fold(text), index(want.String(), at, word), place)
		}
	})
}
