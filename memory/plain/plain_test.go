package plain_test

import (
	"strings"
	"testing"
	"time"
	"unicode"
	"unicode/utf8"

	"clawa/memory/plain"
)

func FuzzNothingReachesTheTerminal(f *testing.F) {
	for _, seed := range []string{"a\x1b[2Jb", "\x1b]52;c;aGk=\a", "\u009b31m", "\x9b31m", "a\rb\r\n", "\u202egpj.exe", "tab\there\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, s string) {
		text := strings.NewReplacer("\n", "", "\t", "").Replace(plain.Text(s))
		for _, safe := range []string{text, plain.Line(s)} {
			if !utf8.ValidString(safe) || strings.ContainsFunc(safe, unicode.IsControl) || strings.ContainsRune(safe, '\u202e') {
				t.Errorf("%q became %q", s, safe)
			}
		}
	})
}

func TestWords(t *testing.T) {
	now := time.Date(2027, 1, 5, 9, 0, 0, 0, time.Local)
	for _, c := range [][2]string{
		{plain.Line("naïve 語 👩‍🔬"), "naïve 語 👩‍🔬"},
		{plain.Number(-1234567), "-1,234,567"},
		{plain.Count(1, "page"), "1 page"},
		{plain.Count(1200, "page"), "1,200 pages"},
		{plain.Size(1_500_000), "1.5 MB"},
		{plain.When(now.Add(-time.Hour), now), "08:00"},
		{plain.When(now.AddDate(0, 0, -2), now), "3 Jan 09:00"},
		{plain.When(now.AddDate(-2, 0, -2), now), "3 Jan 2025"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
