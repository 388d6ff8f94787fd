package scan

import (
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/url"
	"regexp/syntax"
	"slices"
	"strings"
	"testing"

	"github.com/zricethezav/gitleaks/v8/detect"

	"clawa/memory/scan/scantest"
)

// sample writes a random ASCII string that re matches.
func sample(out *strings.Builder, re *syntax.Regexp, random *rand.Rand) {
	times := func(least, most int) {
		if most < 0 {
			most = least + 12
		}
		for range least + random.IntN(most-least+1) {
			sample(out, re.Sub[0], random)
		}
	}
	switch re.Op {
	case syntax.OpLiteral:
		text := string(re.Rune)
		if re.Flags&syntax.FoldCase != 0 && random.IntN(2) == 0 {
			text = strings.ToLower(text)
		}
		out.WriteString(text)
	case syntax.OpCharClass:
		var choices []rune
		for bounds := range slices.Chunk(re.Rune, 2) {
			for c := bounds[0]; c <= min(bounds[1], '~'); c++ {
				if c >= ' ' || c == '\n' {
					choices = append(choices, c)
				}
			}
		}
		out.WriteRune(choices[random.IntN(len(choices))])
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		out.WriteByte('.')
	case syntax.OpCapture, syntax.OpConcat:
		for _, sub := range re.Sub {
			sample(out, sub, random)
		}
	case syntax.OpAlternate:
		sample(out, re.Sub[random.IntN(len(re.Sub))], random)
	case syntax.OpQuest:
		times(0, 1)
	case syntax.OpStar:
		times(0, -1)
	case syntax.OpPlus:
		times(1, -1)
	case syntax.OpRepeat:
		times(re.Min, re.Max)
	default:
	}
}

func TestFindsWhatGitleaksFinds(t *testing.T) {
	detector, err := detect.NewDetectorDefaultConfig()
	if err != nil {
		t.Fatal(err)
	}
	detector.MaxDecodeDepth = maxDecodeDepth
	var scanner Scanner
	compare := func(page string) (rules []string) {
		masked := scanner.Mask(page)
		for _, f := range detector.DetectString(page) {
			rules = append(rules, f.RuleID)
			if len(f.Tags) > 0 && masked == page || strings.Contains(masked, f.Secret) && !placeholder(f.Secret) {
				t.Errorf("missed %s in %q", f.RuleID, page)
			}
		}
		return rules
	}

	random := rand.New(rand.NewPCG(1, 2))
	filler := strings.Repeat("Some ordinary words come between.\n", 8)
	for _, id := range slices.Sorted(maps.Keys(detector.Config.Rules)) {
		r := detector.Config.Rules[id]
		if r.Path != nil {
			continue
		}
		tree, err := syntax.Parse(r.Regex.String(), syntax.Perl)
		if err != nil {
			t.Fatal(err)
		}
		heading := "# Notes\n" + filler
		if id == "airtable-personnal-access-token" || id == "facebook-access-token" {
			heading = "# " + r.Keywords[0] + "\n" + filler
		}
		planted := 0
		for try := 0; planted < 4 && try < 60; try++ {
			var secret strings.Builder
			sample(&secret, tree, random)
			if slices.Contains(compare(heading+"- "+secret.String()+"\n"+filler), id) {
				planted++
			}
		}
		if planted == 0 {
			t.Errorf("no sample of %s was a secret to gitleaks, so the rule is untested", id)
		}
	}

	token := scantest.Fakes(1)[0].Value
	once := base64.StdEncoding.EncodeToString([]byte("use " + token))
	for _, encoded := range []string{
		once,
		base64.StdEncoding.EncodeToString([]byte(once)),
		hex.EncodeToString([]byte(token)),
		strings.Replace(url.QueryEscape(token), "_", "%5F", 1),
		strings.Replace(token, "g", fmt.Sprintf(`\u%04x`, 'g'), 1),
	} {
		if len(compare("kept as "+encoded+" here\n")) == 0 {
			t.Errorf("gitleaks does not decode %q, so it tests nothing", encoded)
		}
	}
}
