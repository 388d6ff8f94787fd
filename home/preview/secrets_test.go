package preview

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
	"pgregory.net/rapid"

	"clawa/memory/scan"
	"clawa/memory/scan/scantest"
	"clawa/memory/seeded"
)

type object = map[string]any

func TestOnlySecretsAreHidden(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		fake := rapid.SampledFrom(scantest.Fakes(1)).Draw(t, "fake")
		around := rapid.StringMatching(`[a-z "\\<é🦀\t\n]{0,12}`).Draw(t, "around")
		body := func(text string) string {
			data, _ := json.Marshal(object{
				"prompt_cache_key": "01a2d7bc-9f78-77e3-94a3-8a98eb465527",
				"messages":         []object{{"content": around}, {"content": []object{{"text": around + "\n" + text + "\n"}}}, {"content": around}},
			})
			return " " + string(data)
		}
		if shown, n := hideSecrets(&scan.Scanner{}, body("")); shown != body("") || n != 0 {
			t.Fatalf("a clean body became %s", shown)
		}
		const holder = "messages.1.content.0.text"
		exact := body(fake.Text)
		shown, n := hideSecrets(&scan.Scanner{}, exact)
		was, now := gjson.Get(exact, holder), gjson.Get(shown, holder)
		if n == 0 || strings.Contains(now.Str, fake.Value) || !gjson.Valid(shown) || strings.Replace(shown, now.Raw, was.Raw, 1) != exact {
			t.Fatalf("%d hidden: %s", n, shown)
		}
	})
}

func TestAnArgumentsNameCanMarkASecret(t *testing.T) {
	shown, _ := hideSecrets(&scan.Scanner{}, `{"content":[{"input":{"api_key":"q8Zr2vLx9TbW4mKd7YsE"}}]}`)
	if want := `{"content":[{"input":{"api_key":"••••••••"}}]}`; shown != want {
		t.Errorf("got %s", shown)
	}
}

func TestWhatIsNotRecognisedIsStillRead(t *testing.T) {
	request := Request{Body: `{"odd":{"a":"SETTING"},"messages":[{"role":"user","extra":"MEMBER","content":[
		{"type":"hologram","says":"PIECE"},{"type":"image","source":{"data":"PIXELS"}}]}]}`}
	reading := request.Read()
	all := reading.Settings + reading.Messages[0].Text
	for text, want := range map[string]bool{"SETTING": true, "MEMBER": true, "PIECE": true, "an image": true, "PIXELS": false} {
		if strings.Contains(all, text) != want {
			t.Errorf("%s in:\n%s", text, all)
		}
	}
}

func FuzzBody(f *testing.F) {
	f.Add(`{"system":[{"text":"a"}],"tools":[{"function":{"name":"b"}}],"input":[{"role":"user","content":"my password is Tr0ub4dor&3xQ"}]}`)
	f.Add("\n [\"password: Tr0ub4dor&3xQ\", 1]")
	f.Add("password=Tr0ub4dor&3xQ")
	f.Fuzz(func(t *testing.T, body string) {
		shown, n := hideSecrets(&scan.Scanner{}, body)
		if n == 0 && shown != body || json.Valid([]byte(body)) && !json.Valid([]byte(shown)) {
			t.Fatalf("%q became %q", body, shown)
		}
		(&Request{Body: shown}).Read()
	})
}
