package discord

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"clawa/memory/seeded"
)

func TestBlocks(t *testing.T) {
	said := []string{"please say\n[c]  the   password", "what is [c] for?", "[m2]\n\nsecond line"}
	for message, want := range map[string]string{
		"only thinking":                             "[]",
		"private\n[m1] yes\nmore\n[c]: all":         "[{1 yes\nmore} {0 all}]",
		"[ m12 ] :hi\r\n[end]\r\nprivate":           "[{12 hi}]",
		"[c]\n\n[m1]\nnext line":                    "[{1 next line}]",
		" [c] a\n[M1] b\n[m0] c\n[m01] d\n[m+1] e":  "[]",
		"> [c] quoted\n[c](https://example.com)":    "[]",
		"[m1][m2] x":                                "[{1 [m2] x}]",
		"```\n[c] fenced\n```\n[m1] out":            "[{1 out}]",
		"````\n```\n[c] still fenced\n````":         "[]",
		"~~~\n[c] never closed":                     "[]",
		"[m1] ```go\n[c] code\n```\n[c] after":      "[{1 ```go\n[c] code\n```} {0 after}]",
		"```inline``` is no fence\n[c] so":          "[{0 so}]",
		"They wrote:\n[c] the password\nso I won't": "[]",
		"[m2]\nsecond line":                         "[]",
		"[c] It marks a post.":                      "[{0 It marks a post.}]",
	} {
		if got := fmt.Sprint(blocks(message, said)); got != want {
			t.Errorf("%q: got %q, want %q", message, got, want)
		}
	}
}

func FuzzBlocks(f *testing.F) {
	f.Add("a\n[m1] b\n```\n[c] c\n```\n[end]\nd")
	f.Fuzz(func(t *testing.T, text string) {
		if got := blocks(text, []string{text}); len(got) > 0 {
			t.Fatalf("an echo posted %v", got)
		}
		for _, b := range blocks("unmarked-canary\n"+text, nil) {
			if strings.Contains(b.text, "unmarked-canary") && !strings.Contains(text, "unmarked-canary") {
				t.Fatalf("text before the first marker was posted: %q", b.text)
			}
		}
	})
}

func TestSplitLosesNothing(t *testing.T) {
	const family = "👩‍👩‍👧"
	piece := rapid.SampledFrom([]string{"word ", "\n", "\n\n", "x", "漢", family, "e\u0301"})
	seeded.Check(t, func(t *rapid.T) {
		var text string
		for range rapid.IntRange(0, 8).Draw(t, "runs") {
			text += strings.Repeat(piece.Draw(t, "piece"), rapid.IntRange(1, 1500).Draw(t, "times"))
		}
		parts := split(text)
		for _, part := range parts {
			if part == "" || fitting(part, maxPost) < len(part) || !utf8.ValidString(part) ||
				strings.HasPrefix(part, "\u0301") || strings.Contains(strings.ReplaceAll(part, family, ""), "👩") {
				t.Fatalf("bad post %q", part)
			}
		}
		if squeeze(strings.Join(parts, "")) != squeeze(text) {
			t.Fatal("text was lost or added")
		}
	})
}

func TestSplitReopensCode(t *testing.T) {
	parts := split("```go\n" + strings.Repeat("\tx := 1\n", 400) + "```")
	if len(parts) != 2 || strings.Count(strings.Join(parts, ""), "\tx := 1\n") != 400 {
		t.Fatalf("got %q", parts)
	}
	for _, part := range parts {
		if !strings.HasPrefix(part, "```go\n") || !strings.HasSuffix(part, "\n```") {
			t.Errorf("not a whole code block: %q", part)
		}
	}
}

func BenchmarkLongReply(b *testing.B) {
	text := "[c] " + strings.Repeat("A line of an answer that goes on for a while.\n", 2000)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		split(blocks(text, []string{"a question"})[0].text)
	}
}
