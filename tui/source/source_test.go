package source

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"clawa/memory/seeded"
)

func rows(s *Sheet) []Row {
	var all []Row
	for r, more := s.RowAt(0), true; more; r, more = s.Below(r) {
		all = append(all, r)
	}
	return all
}

// A sheet remembers its layout across edits. What it remembers must be what a
// fresh one works out.
func TestEditsKeepTheLayoutTrue(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"a", "word ", " ", "unbreakableunbreakable", "\t", "日本", "e\u0301", "- ", strings.Repeat("so it goes ", 9), "\r\n"})
	seeded.Check(t, func(t *rapid.T) {
		text := func(most int) string { return strings.Join(rapid.SliceOfN(pieces, 0, most).Draw(t, "text"), "") }
		s, width := NewSheet(text(40), true), rapid.IntRange(1, 30).Draw(t, "width")
		s.SetWidth(width)
		for range 5 {
			s.RowAt(s.Len())
			start := s.Snap(rapid.IntRange(0, s.Len()).Draw(t, "start"))
			s.Edit(Span{start, s.Snap(rapid.IntRange(start, s.Len()).Draw(t, "end"))}, text(2))
			cut := rapid.IntRange(0, 2*s.Len()).Draw(t, "cut")
			s.SetCut(cut)

			fresh := NewSheet(s.String(), true)
			fresh.SetWidth(width)
			fresh.SetCut(cut)
			if !slices.Equal(s.starts, fresh.starts) {
				t.Fatalf("lines start at %v, want %v", s.starts, fresh.starts)
			}
			for _, want := range slices.Backward(rows(fresh)) {
				if got := s.RowAt(want.Start); got != want {
					t.Fatalf("got %+v, want %+v", got, want)
				}
			}
		}
	})
}

func TestShownHidesNothing(t *testing.T) {
	wales := "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f"
	for text, want := range map[string]string{
		"a\x1b[2Jb":              "a␛[2Jb",
		"a\U000e0068\U000e0069b": "a◌◌b",
		"pass\u200bword":         "pass◌word",
		"a\tb":                   "a   b",
		"\xffx":                  "\ufffdx",
		"می\u200cروم 👨‍👩‍👧 " + wales: "می\u200cروم 👨‍👩‍👧 " + wales,
	} {
		if got := Shown(text); got != want {
			t.Errorf("Shown(%q) = %q, want %q", text, got, want)
		}
	}
}
