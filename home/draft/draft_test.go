package draft_test

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"clawa/home/draft"
	"clawa/home/hometest"
	"clawa/home/prompt"
	"clawa/memory/scan/scantest"
	"clawa/memory/seeded"
	"clawa/memory/store"
)

func TestNoLineOfEitherWriterIsLost(t *testing.T) {
	h := hometest.New(t, hometest.Files{"HUMAN.md": ""})
	seeded.Check(t, func(r *rapid.T) {
		eol := rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(r, "ending")
		var before string
		var edited [2]string
		var written []string
		for i := range rapid.IntRange(1, 8).Draw(r, "lines") {
			line := fmt.Sprintf("line%d%s", i, eol)
			before += line
			for who := range edited {
				own := fmt.Sprintf("writer%d-%d%s", who, i, eol)
				became := rapid.SampledFrom([]string{line, line, line, "", own, line + own}).Draw(r, "edit")
				if edited[who] += became; strings.Contains(became, own) {
					written = append(written, own)
				}
			}
		}
		hometest.Write(t, h, "HUMAN.md", before)
		base, _ := draft.Read(h, "HUMAN.md")
		hometest.Write(t, h, "HUMAN.md", edited[1])
		save, err := draft.Prepare(h, base, edited[0], base.Data)
		if err != nil {
			r.Fatal(err)
		}
		for _, line := range written {
			if !strings.Contains(save.Text, line) {
				r.Fatalf("%q is not in %q", line, save.Text)
			}
		}
		if save.Clash != strings.Contains(save.Text, "<<<<<<<") {
			r.Fatalf("Clash is %v for %q", save.Clash, save.Text)
		}
	})
}

func TestASaveNeverOverwritesALaterWrite(t *testing.T) {
	h := hometest.New(t, hometest.Files{"HUMAN.md": "one\n"})
	base, _ := draft.Read(h, "HUMAN.md")
	save, err := draft.Prepare(h, base, "mine\n", base.Data)
	if err != nil {
		t.Fatal(err)
	}
	hometest.Write(t, h, "HUMAN.md", "theirs\n")
	_, err = save.Apply()
	if _, stale := errors.AsType[*store.StaleError](err); !stale || hometest.Read(t, h, "HUMAN.md") != "theirs\n" {
		t.Errorf("want a stale error and their text, got %v", err)
	}
}

func TestADeletedFileComesBackWhole(t *testing.T) {
	h := hometest.New(t, hometest.Files{"memory/a.md": "one\ntwo\n"})
	base, _ := draft.Read(h, "memory/a.md")
	if err := os.RemoveAll(h.Store.Abs("memory")); err != nil {
		t.Fatal(err)
	}
	save, err := draft.Prepare(h, base, "one\ntwo\nthree\n", base.Data)
	if err == nil {
		_, err = save.Apply()
	}
	if err != nil || hometest.Read(t, h, "memory/a.md") != "one\ntwo\nthree\n" {
		t.Errorf("want the whole text, got %v", err)
	}
}

func TestTheMeterAgreesWithTheCall(t *testing.T) {
	full, secret := strings.Repeat("茶🙂 and a line of text\n", 400), scantest.Fakes(1)[0].Text+"\n"
	for name, text := range map[string]string{"short": "Hello\n", "cut": full, "secret before the cut": secret + full, "secret after it": full + secret} {
		for _, earlier := range []string{"", full[:len(full)/2], full} {
			h := hometest.New(t, hometest.Files{"CLAW.md": full, "HUMAN.md": full, "CLAWAS.md": earlier, "TOOLS.md": text})
			parts, _ := prompt.Documents(h, nil)
			part, meter := parts[len(parts)-1], draft.NewMeter(h, "TOOLS.md", text)
			units, lost := meter.Measure(text)
			if units != part.TotalUnits || meter.Allowance != part.Allowance || strings.Count(text[len(text)-lost:], "\n") != strings.Count(part.Lost, "\n") {
				t.Errorf("%s: the meter says %d of %d, losing %d bytes; the call %d of %d, losing %d", name, units, meter.Allowance, lost, part.TotalUnits, part.Allowance, len(part.Lost))
			}
			if !strings.Contains(text, secret) && text[len(text)-lost:] != part.Lost {
				t.Errorf("%s: the meter loses %d bytes, and the call %d", name, lost, len(part.Lost))
			}
		}
	}
}

func TestACopyIsKeptEvenWhenTheHomeHasGone(t *testing.T) {
	h := hometest.New(t, nil)
	t.Setenv("TMPDIR", t.TempDir())
	if err := os.RemoveAll(h.Root); err != nil {
		t.Fatal(err)
	}
	name, err := draft.Copy(h, "memory/a.md", []byte("words"))
	if kept, _ := os.ReadFile(name); err != nil || string(kept) != "words" || strings.HasPrefix(name, h.Root) {
		t.Errorf("%s holds %q (%v)", name, kept, err)
	}
}
