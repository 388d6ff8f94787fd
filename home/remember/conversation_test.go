package remember

import (
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"clawa/home/pi"
	"clawa/memory/scan"
	"clawa/memory/seeded"
)

func TestPartsLoseNothingAndFit(t *testing.T) {
	message := rapid.StringOfN(rapid.RuneFrom([]rune("ab1 \n,é語🦀")), 1, 600, -1)
	seeded.Check(t, func(t *rapid.T) {
		texts := rapid.SliceOfN(message, 1, 8).Draw(t, "texts")
		limit := rapid.IntRange(headingTokens+5, 400).Draw(t, "limit")
		c := &conversation{known: rapid.IntRange(0, len(texts)-1).Draw(t, "known")}
		for _, text := range texts {
			c.passages = append(c.passages, passage{text: text})
		}
		var fresh strings.Builder
		for _, part := range c.parts(limit) {
			cost := 0
			for _, p := range part {
				if cost += tokens(p.text) + headingTokens; cost > limit || !utf8.ValidString(p.text) {
					t.Fatalf("%q brings its part to %d tokens", p.text, cost)
				}
				if !p.known {
					fresh.WriteString(p.text)
				}
			}
		}
		if want := strings.Join(texts[c.known:], ""); fresh.String() != want {
			t.Fatalf("got %q, want %q", &fresh, want)
		}
	})
}

func TestAPasswordIsMaskedWhereAReplyRepeatsIt(t *testing.T) {
	password := "Tr4in" + "-Wren-92x"
	said := []pi.Message{{Text: "Hello.\nThe wifi password is " + password}, {Text: "Noted: " + password + "\n"}, {Text: "Thanks."}}
	maskTogether(new(scan.Scanner), said)
	mask := strings.TrimPrefix(said[0].Text, "Hello.\nThe wifi password is ")
	if !scan.HoldsMask(mask) || said[1].Text != "Noted: "+mask+"\n" || said[2].Text != "Thanks." {
		t.Errorf("%q, %q, %q", said[0].Text, said[1].Text, said[2].Text)
	}
}
