package jsonc_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"clawa/home/jsonc"
	"clawa/memory/seeded"
)

func TestMistakesNameTheirLineAndQuoteNothing(t *testing.T) {
	for text, want := range map[string]string{
		"{\n\"a\": 1\n\"hunter2\": 2}":  "line 3: not valid JSON",
		"// note\n{\"A\": \"hunter2\"}": `line 2: "A" cannot be a JSON string`,
		strings.Repeat("[", 1_000_000):  "more than 10000",
	} {
		var v struct{ A int }
		if err := jsonc.Decode(text, &v); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestEditsChangeOneValueAndKeepEveryComment(t *testing.T) {
	key := rapid.SampledFrom([]string{"a", "b", "c:d/e", `q"`})
	seeded.Check(t, func(t *rapid.T) {
		strict, comments := rapid.Bool().Draw(t, "strict"), 0
		gap := func() string {
			forms := []string{"", " ", "\n  ", "\r\n", " /* note */ ", " // note, }\n"}
			if strict {
				forms = forms[:4]
			}
			form := rapid.SampledFrom(forms).Draw(t, "gap")
			comments += strings.Count(form, "note")
			return form
		}
		want := map[string]any{}
		var members []string
		for i, k := range rapid.SliceOfDistinct(key, rapid.ID).Draw(t, "keys") {
			want[k] = float64(i)
			members = append(members, fmt.Sprintf("%s%q: %d%s", gap(), k, i, gap()))
		}
		inner := strings.Join(members, ",")
		if !strict && inner != "" && rapid.Bool().Draw(t, "trailing comma") {
			inner += ","
		}
		text := gap() + `{"Rooms": {` + inner + gap() + "}}" + gap()

		for range rapid.IntRange(1, 4).Draw(t, "edits") {
			k := key.Draw(t, "key")
			var err error
			switch list, isList := want[k].([]any); {
			case rapid.Bool().Draw(t, "remove"):
				delete(want, k)
				text, err = jsonc.Remove(text, "rooms", k)
			case isList || want[k] == nil:
				want[k] = append(list, "x")
				text, err = jsonc.Append(text, "x", "rooms", k)
			default:
				want[k] = map[string]any{"tier": "T3"}
				text, err = jsonc.Set(text, want[k], "rooms", k)
			}
			var got struct{ Rooms map[string]any }
			if err != nil || jsonc.Decode(text, &got) != nil || !reflect.DeepEqual(got.Rooms, want) {
				t.Fatalf("%v: want %v in\n%s", err, want, text)
			}
			if strings.Count(text, "note") != comments || strict && !json.Valid([]byte(text)) {
				t.Fatalf("a comment or strictness was lost:\n%s", text)
			}
		}
	})
}
