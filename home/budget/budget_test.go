package budget

import (
	"strings"
	"testing"
)

func TestFiveLongDocumentsAreCutAsPiClawaCutsThem(t *testing.T) {
	long := strings.Repeat("x", 9000)
	shares := Default().Fit([]string{long, long, long, long, long})
	for i, want := range []int{8027, 8027, 7973, 0, 0} {
		if got := shares[i]; got.Charge() != want || got.Dropped != (want == 0) {
			t.Errorf("document %d is charged %d (dropped %v), want %d", i, got.Charge(), got.Dropped, want)
		}
	}
}

func TestCut(t *testing.T) {
	for _, c := range []struct {
		name, text string
		allowance  int
		want       string
		line       int
	}{
		{"exact fit", "abc\n", 4, "abc\n", 0},
		{"inside a line", "ab\ncdef", 5, "ab\ncd", 2},
		{"between lines", "ab \r\n\r\ncd", 5, "ab", 3},
		{"surrogate pair", "a😀b", 2, "a", 1},
		{"JavaScript's spaces", "a\u0085\uFEFF\u00a0bc", 4, "a\u0085", 1},
		{"only space is lost", "a\n\n\n", 2, "a", 1},
		{"nothing left", "a", -27, "", 1},
	} {
		got := Cut(c.text, c.allowance)
		if got.Text != c.want || got.CutLine(c.text) != c.line {
			t.Errorf("%s: sent %q up to line %d, want %q and %d", c.name, got.Text, got.CutLine(c.text), c.want, c.line)
		}
	}
}
