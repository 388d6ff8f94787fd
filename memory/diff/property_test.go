package diff

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"clawa/memory/seeded"
)

func anyText(r *rapid.T, name string) string {
	return strings.Join(rapid.SliceOfN(rapid.SampledFrom([]string{"a\n", "b\n", "c\r\n", "\n", "d"}), 0, 12).Draw(r, name), "")
}

func TestHunksAreExactOneByOne(t *testing.T) {
	seeded.Check(t, func(r *rapid.T) {
		before, after := anyText(r, "before"), anyText(r, "after")
		hunks := Hunks(before, after)
		if Apply(before, hunks) != after || Pick(before, hunks, func(_, _ int) bool { return true }) != after ||
			Pick(before, hunks, func(_, _ int) bool { return false }) != before {
			r.Fatalf("hunks %+v", hunks)
		}
	})
}

// Each side makes some of one set of edits, so the merge is known.
func TestMergeMakesEachEditOnce(t *testing.T) {
	seeded.Check(t, func(r *rapid.T) {
		var base, a, b, want string
		for _, letter := range "abcdefgh" {
			line := string(letter) + "\n"
			edited := rapid.SampledFrom([]string{"", "new " + line, line + "after " + line}).Draw(r, "edit")
			sides := rapid.IntRange(0, 3).Draw(r, "sides")
			choose := func(take bool) string { return map[bool]string{true: edited, false: line}[take] + "keep " + line }
			base, a, b, want = base+choose(false), a+choose(sides&1 != 0), b+choose(sides&2 != 0), want+choose(sides != 0)
		}
		if got, ok := Merge(base, a, b); !ok || got != want {
			r.Fatalf("got %q, %v; want %q", got, ok, want)
		}
	})
}

func FuzzMergeLosesNoNewLine(f *testing.F) {
	f.Add("a\nb\n", "a\nX\nb\n", "Y\nb")
	f.Add("", "X\r\n", "Y")
	f.Fuzz(func(t *testing.T, base, a, b string) {
		bare := func(text string) (lines []string) {
			for _, line := range Split(text) {
				lines = append(lines, strings.TrimRight(line, "\r\n"))
			}
			return lines
		}
		merged, _ := Merge(base, a, b)
		for _, line := range append(bare(a), bare(b)...) {
			if line != "" && !slices.Contains(bare(base), line) && !slices.Contains(bare(merged), line) {
				t.Fatalf("%q is missing from %q", line, merged)
			}
		}
		for _, line := range bare(Carry(base, a, b)) {
			if line != "" && !slices.Contains(append(bare(a), bare(b)...), line) {
				t.Fatalf("Carry brought along %q", line)
			}
		}
	})
}
