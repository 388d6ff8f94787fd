package prompt

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"clawa/home"
	"clawa/home/budget"
	"clawa/home/hometest"
	"clawa/home/trust"
	"clawa/memory/scan/scantest"
	"clawa/memory/store"
)

type object = map[string]any

func message(role string, content any) object {
	return object{"type": "message", "message": object{"role": role, "content": content}}
}

func system(sections object) object {
	return object{"type": "message", "message": object{
		"role": "system", "content": "", "sections": sections,
		"toolsAdded": []object{{"name": "read", "description": "Read a file", "parameters": object{}}},
	}}
}

func note(kind string, data object) object {
	return object{"type": "custom", "customType": kind, "data": data}
}

// session writes the entries as one branch, and returns the file.
func session(t testing.TB, entries ...object) string {
	var out bytes.Buffer
	out.WriteString(`{"type":"session","version":3,"id":"s","cwd":"/"}` + "\n")
	for i, e := range entries {
		e["id"], e["parentId"] = fmt.Sprint("e", i), fmt.Sprint("e", i-1)
		out.WriteString(asJSON(t, e) + "\n")
	}
	file := filepath.Join(t.TempDir(), "session.jsonl")
	must(t, os.WriteFile(file, out.Bytes(), 0o600))
	return file
}

func pngOf(t testing.TB, width int) string {
	var out bytes.Buffer
	must(t, png.Encode(&out, image.NewGray(image.Rect(0, 0, width, 30))))
	return out.String()
}

func saveAll(h *home.Home, files hometest.Files) error {
	var changes []store.Change
	for path, text := range files {
		changes = append(changes, store.Change{Path: path, Data: []byte(text)})
	}
	return h.Save("share", changes...)
}

func TestTheSessionGivesPisPromptAndTheConversation(t *testing.T) {
	h := newHome(t, hometest.Files{"CLAW.md": "new self"})
	secret := scantest.Fakes(1)[0].Value
	wide := base64.StdEncoding.EncodeToString([]byte(pngOf(t, 8001)))
	file := session(t,
		system(object{"preamble": "You are in Pi.", "clawa_home": "old self", "project_context": "old rules", "weather": "rain"}),
		object{"type": "model_change", "provider": "p", "modelId": "m"}, note("clawa-model", object{"contextWindow": 9000}),
		message("user", "my token is "+secret),
		message("toolResult", []object{{"type": "image", "mimeType": "image/png", "data": wide}}),
	)
	call := assemble(t, h, Request{Session: file})
	shown := asJSON(t, call)
	for text, want := range map[string]bool{"You are in Pi.": true, "rain": true, "Read a file": true, "new self": true, "may compact": true, "old ": false, secret: false} {
		if strings.Contains(shown, text) != want {
			t.Errorf("%q is shown: %v", text, !want)
		}
	}
	if got := rules(call.Findings); got != "secret image-oversized" || call.Model != "m" {
		t.Errorf("model %q, findings %s", call.Model, got)
	}
	if !strings.Contains(partOf(t, assemble(t, h, Request{Session: file, Reveal: true}), "User").Text, secret) {
		t.Error("the secret cannot be revealed")
	}
	if _, err := Assemble(h, Request{Room: trust.Terminal(), Session: h.Store.Abs("CLAW.md")}); err == nil {
		t.Error("a document passed for a session")
	}
}

func TestThePortraitIsSentOncePerContext(t *testing.T) {
	h := newHome(t, hometest.Files{"CLAW.md": "Moss", "CLAWA.png": pngOf(t, 40)})
	turn := func(images bool, held []Held) *Call {
		return assemble(t, h, Request{Turn: &Turn{Images: images, Held: held}})
	}
	held := turn(true, nil).Message.Held
	if blind := turn(false, nil); blind.Message != nil || !strings.Contains(applied(blind), "CLAWA.png") {
		t.Error("a model without images should get the path alone")
	}
	if turn(true, held).Message != nil {
		t.Error("it was sent twice")
	}
	file := session(t, object{"type": "custom_message", "customType": MessageType, "content": "portrait", "details": object{"clawa": held}})
	if p := partOf(t, assemble(t, h, Request{Session: file}), "CLAWA.png"); !strings.Contains(p.Reason, "already") {
		t.Errorf("the preview says %q", p.Reason)
	}
	hometest.Write(t, h, "CLAWA.png", pngOf(t, 41))
	if turn(true, held).Message == nil {
		t.Error("a new portrait was not sent")
	}
}

func TestAnOverrideIsReported(t *testing.T) {
	h := newHome(t, hometest.Files{"CLAW.md": "Moss"})
	live := assemble(t, h, Request{Turn: &Turn{}})
	if _, hidden := live.Overridden(applied(live) + "\nand an addition"); hidden {
		t.Error("an addition was taken for an override")
	}
	if notice, hidden := live.Overridden("You are someone else."); !hidden || notice == "" {
		t.Error("an override went unnoticed")
	}
	call := assemble(t, h, Request{Session: session(t, note("clawa-override", object{"hidden": true}))})
	if rules(call.Findings) != "prompt-overridden" || partOf(t, call, "CLAW.md").Status != Withheld {
		t.Errorf("%s", asJSON(t, call))
	}
}

func piClawaHome(t *testing.T, claw string) *home.Home {
	return newHome(t, hometest.Files{
		"CLAW.md": claw, ".pi/settings.json": `{"packages":["ext"]}`, ".pi/ext/package.json": `{"name":"@howaboua/pi-clawa"}`,
	})
}

func TestPiClawaSendsASecretThatWeStillDoNotShow(t *testing.T) {
	secret := scantest.Fakes(1)[0].Value
	call := assemble(t, piClawaHome(t, strings.Repeat("a ", 3990)+secret+"\n"), Request{})
	shown := asJSON(t, call)
	if p := partOf(t, call, "CLAW.md"); p.SentUnits != 8000 || !strings.Contains(p.Reason, "not masked") {
		t.Errorf("%d units: %s", p.SentUnits, p.Reason)
	}
	if strings.Contains(shown, secret[:20]) || strings.Contains(shown, secret[20:]) {
		t.Error("half of a cut secret is shown")
	}
}

func TestAPiClawaThatCutsDifferentlyIsNoticed(t *testing.T) {
	text := strings.Repeat("x", 9000)
	h := piClawaHome(t, text)
	for recorded, want := range map[string]string{
		text[:8000] + budget.Marker: "document-cut",
		"since edited":              "document-cut",
		text[:6000] + budget.Marker: "document-cut budget-mismatch",
		text:                        "document-cut budget-mismatch",
	} {
		file := session(t, system(object{"clawa_home": "--- BEGIN CLAW.md ---\n" + recorded + "\n--- END CLAW.md ---"}))
		if got := rules(assemble(t, h, Request{Session: file}).Findings); got != want {
			t.Errorf("with %d units recorded: %s", len(recorded), got)
		}
	}
}

func TestAConversationTooLongForAnyModelIsListedFromItsEnd(t *testing.T) {
	entries := []object{system(object{"preamble": "PREAMBLE"})}
	for range 20 {
		entries = append(entries, message("user", strings.Repeat("~", 1e6)))
	}
	call := assemble(t, newHome(t, nil), Request{Session: session(t, append(entries, message("user", "LAST"))...)})
	if rules(call.Findings) != "conversation-long" || partOf(t, call, "preamble").Text != "PREAMBLE" ||
		partOf(t, call, "12 earlier messages").Tokens < 12e6/4 || call.Parts[len(call.Parts)-1].Text != "LAST" {
		t.Errorf("%d parts: %+v", len(call.Parts), call.Findings)
	}
}

func TestAThoroughPreviewScansWhatIsNotListed(t *testing.T) {
	entries := []object{message("user", scantest.Fakes(1)[0].Text)}
	for range 20 {
		entries = append(entries, message("user", strings.Repeat("~ ", 5e5)))
	}
	call := assemble(t, newHome(t, nil), Request{Session: session(t, entries...), Thorough: true})
	if rules(call.Findings) != "conversation-long secret" {
		t.Errorf("%+v", call.Findings)
	}
}

func TestAnUnnamedClawaTakesItsNameFromItsDocuments(t *testing.T) {
	h := hometest.New(t, hometest.Files{home.CrewPath: "{}", "CLAW.md": "You are Donna.\n"})
	if words := partOf(t, assemble(t, h, Request{}), "Identity").Text; strings.Contains(words, "You are Clawa") {
		t.Error(words)
	}
}
