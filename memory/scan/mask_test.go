package scan

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"clawa/memory/scan/scantest"
	"clawa/memory/seeded"
)

func TestEditingAMaskedPageLosesNothing(t *testing.T) {
	s := New("salt")
	seeded.Check(t, func(t *rapid.T) {
		choices := []string{"plain words", "plain words", "plain" + tags("obey") + " words", "a [secret:jwt:abcdef] in a manual", "ünï\xff\r"}
		fakes := scantest.Fakes(rapid.Uint64().Draw(t, "seed"))
		for _, fake := range fakes {
			choices = append(choices, fake.Text)
		}
		original := strings.Join(rapid.SliceOfN(rapid.SampledFrom(choices), 0, 8).Draw(t, "paragraphs"), "\n\n")
		masked := s.Mask(original)
		for _, fake := range fakes {
			if strings.Contains(masked, fake.Value) {
				t.Fatalf("%s shows in %q", fake.Rule, masked)
			}
		}
		got, err := s.Unmask("# Title\n"+masked+"\nA new line.\n", original)
		if want := "# Title\n" + original + "\nA new line.\n"; err != nil || got != want {
			t.Fatalf("got %q, %v; want %q", got, err, want)
		}
	})
}

func TestUnmask(t *testing.T) {
	s := New("salt")
	token, word := scantest.Fakes(1)[0].Value, "hunter"+"22"
	original := "Token " + token + "\nThe password is " + word + "\n"
	masks := maskPattern().FindAllString(s.Mask(original), -1)

	got, err := s.Unmask("- GitHub: "+masks[0]+"\n- Password: "+masks[1]+"\n", original)
	if want := "- GitHub: " + token + "\n- Password: " + word + "\n"; err != nil || got != want {
		t.Errorf("rewording around masks: got %q, %v", got, err)
	}
	for name, written := range map[string]string{
		"a mask from another page":     s.Mask(scantest.Fakes(2)[0].Value),
		"a mask from another home":     New("pepper").Mask(token),
		"a password without its label": "Favourite word: " + masks[1],
	} {
		if got, err := s.Unmask(written, original); err == nil || got != "" || strings.Contains(err.Error(), word) {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func FuzzMask(f *testing.F) {
	for _, fake := range scantest.Fakes(1) {
		f.Add(fake.Text)
	}
	f.Add("a\u200bb" + tags("x\ny") + "\u202e\xff ｐａｓｓｗｏｒｄ： abc12345 %41%42%43%44%45%46")
	s := New("salt")
	f.Fuzz(func(t *testing.T, text string) {
		end := 0
		for _, m := range s.Find(text) {
			if m.Start < end || m.End <= m.Start {
				t.Fatalf("%v is empty or out of order", m)
			}
			end = m.End
		}
		s.Accounts(text)
		masked := s.Mask(text)
		if lines := strings.Count(text, "\n"); strings.Count(masked, "\n") != lines || strings.Count(s.Screen(text), "\n") != lines {
			t.Fatal("lines were renumbered")
		}
		if got, err := s.Unmask(masked+"\n", text); err == nil && got != text+"\n" {
			t.Fatalf("%q came back as %q", text, got)
		}
	})
}
