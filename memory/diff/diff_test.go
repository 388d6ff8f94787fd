package diff

import (
	"fmt"
	"math/rand"
	"slices"
	"strings"
	"testing"
)

// text spells a file with one letter to a line.
func text(letters string) string {
	var b strings.Builder
	for _, r := range letters {
		b.WriteString(string(r) + "\n")
	}
	return b.String()
}

func TestMerge(t *testing.T) {
	for _, c := range []struct{ name, base, a, b, want string }{
		{"separate", "abcde", "Abcde", "abcdE", "AbcdE"},
		{"neighbours", "abc", "Abc", "aBc", "ABc"},
		{"same edit twice", "abcde", "aBcde", "aBcdE", "aBcdE"},
		{"same edit beside another", "abc", "aBXc", "abXc", "aBXc"},
		{"same line between two edits", "abcd", "aBXcd", "abXCd", "aBXCd"},
		{"same insertion among repeats", "xaaay", "Xaaaay", "xaaaaY", "XaaaaY"},
		{"two appends", "a", "aX", "aY", "aXY"},
		{"appends under one heading", "a", "aHX", "aHY", "aHXY"},
		{"nested deletions", "abcde", "ae", "abde", "ae"},
		{"clash", "abc", "aXc", "aYc", ""},
		{"rewritten and deleted", "abc", "aXc", "ac", ""},
		{"two new files", "", "X", "Y", ""},
	} {
		got, ok := Merge(text(c.base), text(c.a), text(c.b))
		if ok != (c.want != "") || ok && got != text(c.want) {
			t.Errorf("%s: got %q, %v; want %q", c.name, got, ok, text(c.want))
		}
	}
	if got, _ := Merge("a\r\nb", "a\r\nb\r\nX", "a\r\nb\r\nY"); got != "a\r\nb\r\nX\r\nY" {
		t.Errorf("appends without a final newline: got %q", got)
	}
	if got, _ := Merge("a\n", "X\n", "Y\n"); got != "<<<<<<<\nX\n=======\nY\n>>>>>>>\n" {
		t.Errorf("a conflict must keep both sides: got %q", got)
	}
}

func TestCarryTakesOnlyTheTouchedLines(t *testing.T) {
	for _, c := range []struct{ before, after, target, want string }{
		{"aXYZb", "aXQZb", "ab", "aQb"},
		{"aXb", "aQb", "aob", "aQb"},
		{"aXb", "aob", "aob", "aob"},
		{"aXbc", "aXbC", "abc", "abC"},
		{"XY", "XYQ", "", "Q"},
		{"aXb", "ab", "ab", "ab"},
	} {
		if got := Carry(text(c.before), text(c.after), text(c.target)); got != text(c.want) {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestPickLeavesARewrittenLineInPlace(t *testing.T) {
	before := text("abc")
	got := Pick(before, Hunks(before, text("ABC")), func(_, line int) bool { return line%3 == 1 })
	if got != text("aBc") {
		t.Errorf("got %q", got)
	}
}

func TestWords(t *testing.T) {
	removed, added := Words("Books window seats now.", "Books wide aisle seats now.")
	if !slices.Equal(removed, []Span{{6, 12}}) || !slices.Equal(added, []Span{{6, 16}}) {
		t.Errorf("got %v, %v", removed, added)
	}
	if removed, added := Words("Flies when cheaper", "Prefers long trains"); removed != nil || added != nil {
		t.Errorf("unrelated lines were marked: %v, %v", removed, added)
	}
}

// large returns pairs of n-line texts that are hard on a diff.
func large(n int) map[string][2]string {
	r := rand.New(rand.NewSource(1))
	lines := func(line func(int) string) string {
		var b strings.Builder
		for i := range n {
			b.WriteString(line(i) + "\n")
		}
		return b.String()
	}
	prose := func(word string) string {
		return lines(func(i int) string { return strings.Repeat(fmt.Sprint(word, i), i%2) })
	}
	order := r.Perm(n)
	coin := func(int) string { return fmt.Sprint(r.Intn(2)) }
	return map[string][2]string{
		"edited":    {prose("a"), strings.ReplaceAll(prose("a"), "01\n", "01 too\n")},
		"rewritten": {prose("a"), prose("b")},
		"shuffled":  {lines(func(i int) string { return fmt.Sprint(i) }), lines(func(i int) string { return fmt.Sprint(order[i]) })},
		"noise":     {lines(coin), lines(coin)},
	}
}

func TestLargeTexts(t *testing.T) {
	for name, c := range large(10_000) {
		hunks := Hunks(c[0], c[1])
		if Apply(c[0], hunks) != c[1] {
			t.Errorf("%s: the hunks do not give the new text", name)
		}
		if added, removed := Count(hunks); name == "edited" && (added != 99 || removed != 99) {
			t.Errorf("99 edited lines show as +%d -%d", added, removed)
		}
	}
}

func BenchmarkHunks(b *testing.B) {
	for _, n := range []int{10_000, 100_000} {
		for name, c := range large(n) {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				for b.Loop() {
					Hunks(c[0], c[1])
				}
			})
		}
	}
}
