package pi

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"
)

const header = `{"type":"session","version":3,"id":"s1","timestamp":"2026-03-01T10:00:00.000Z","cwd":"/home"}` + "\n"

func line(kind, id, parent, rest string) string {
	return fmt.Sprintf(`{"type":%q,"id":%q,"parentId":%q,"timestamp":"2026-03-01T10:00:01.000Z",%s}`+"\n", kind, id, parent, rest)
}

func said(id, parent, role, text string) string {
	return line("message", id, parent, fmt.Sprintf(`"message":{"role":%q,"content":[{"type":"text","text":%q}],"provider":"p","model":"m"}`, role, text))
}

func story() string {
	return header +
		line("message", "0", "", `"message":{"role":"system","content":"","sections":{"preamble":"one","old":"x"},"toolsAdded":[{"name":"read"},{"name":"bash"}]}`) +
		said("1", "0", "user", "first") +
		said("2", "1", "assistant", "reply") +
		said("3", "2", "user", "abandoned") +
		said("4", "2", "user", "kept") +
		line("message", "5", "4", `"message":{"role":"system","sections":{"preamble":"two","old":null},"toolsRemoved":[{"name":"bash"}]}`) +
		line("compaction", "6", "5", `"summary":"so far","firstKeptEntryId":"4","systemMessage":{"role":"system","sections":{"preamble":"three"},"toolsAdded":[{"name":"read"}]}`) +
		line("custom_message", "7", "6", `"customType":"face","content":[{"type":"text","text":"me"},{"type":"image","mimeType":"image/png","data":"AAAA"}]`) +
		line("message", "8", "7", `"message":{"role":"bashExecution","command":"ls","output":"secret","excludeFromContext":true}`) +
		line("context_edit", "9", "8", `"targetId":"4","replacement":{"content":"edited"}`) +
		line("model_change", "a", "9", `"provider":"q","modelId":"n"`)
}

func texts(messages []Message) string {
	var all []string
	for _, m := range messages {
		all = append(all, m.Text)
	}
	return strings.Join(all, "|")
}

func TestBranch(t *testing.T) {
	for name, text := range map[string]string{"clean": story(), "BOM and CRLF": "\ufeff" + strings.ReplaceAll(story(), "\n", "\r\n")} {
		s, err := parse("s.jsonl", text)
		if err != nil {
			t.Fatal(name, err)
		}
		for _, want := range []struct {
			leaf, messages, model string
			prompt                []Section
			tools                 int
		}{
			{"3", "first|reply|abandoned", "m", []Section{{"preamble", "one"}, {"old", "x"}}, 2},
			{"5", "first|reply|kept", "m", []Section{{"preamble", "two"}}, 1},
			{"", "so far|edited|me", "n", []Section{{"preamble", "three"}}, 1},
		} {
			b, err := s.Branch(want.leaf)
			if err != nil {
				t.Fatal(err)
			}
			if texts(b.Messages) != want.messages || b.Model.ID != want.model || !reflect.DeepEqual(b.Prompt, want.prompt) || len(b.Tools) != want.tools {
				t.Errorf("%s, leaf %q: got %q, %v, %v, %v", name, want.leaf, texts(b.Messages), b.Model, b.Prompt, b.Tools)
			}
		}
		history, _ := s.History("")
		if got := texts(Visible(history)); got != "first|reply|kept" {
			t.Errorf("visible history = %q", got)
		}
		if images := history[len(history)-1].Images; !reflect.DeepEqual(images, []Image{{"image/png", "AAAA"}}) {
			t.Errorf("images = %v", images)
		}
	}
}

func TestDamagedSessions(t *testing.T) {
	s, err := parse("s.jsonl", header+said("1", "", "user", "hi")+`{"type":"message","id":"2","par`)
	if err != nil || !reflect.DeepEqual(s.Damaged, []int{3}) || s.Leaf() != "1" {
		t.Fatalf("half-written line: %+v, %v", s, err)
	}
	if _, err := s.Branch("gone"); err == nil {
		t.Error("an unknown leaf gave a branch")
	}
	if _, err := parse("s.jsonl", "# notes\n"); err == nil {
		t.Error("Markdown passed for a session")
	}
	s, _ = parse("s.jsonl", header+said("1", "2", "user", "a")+said("2", "1", "user", "b"))
	if _, err := s.Branch(""); err == nil {
		t.Error("a loop gave a branch")
	}
}

func TestList(t *testing.T) {
	dir, shared := t.TempDir(), t.TempDir()
	t.Setenv("PI_CODING_AGENT_SESSION_DIR", shared)
	ours := strings.Replace(header, "/home", dir, 1)
	for i, file := range []struct{ path, text string }{
		{filepath.Join(dir, ".pi/sessions/moved.jsonl"), header + said("1", "", "user", "from\nbefore the move")},
		{filepath.Join(shared, "named.jsonl"), ours + said("1", "", "user", strings.Repeat("long ", 50_000)) + line("session_info", "2", "1", `"name":"Lisbon trip"`)},
		{filepath.Join(shared, "other.jsonl"), header + said("1", "", "user", "another project")},
		{filepath.Join(shared, "junk.jsonl"), "junk"},
	} {
		when := time.Unix(int64(i+1)*1000, 0)
		for _, err := range []error{os.MkdirAll(filepath.Dir(file.path), 0o700), os.WriteFile(file.path, []byte(file.text), 0o600), os.Chtimes(file.path, when, when)} {
			if err != nil {
				t.Fatal(err)
			}
		}
	}
	infos, err := List(dir)
	if err != nil || len(infos) != 2 || infos[0].Title != "Lisbon trip" || infos[1].Title != "from before the move" {
		t.Fatalf("List = %+v, %v", infos, err)
	}
	if path, _ := Latest(dir); path != infos[0].Path {
		t.Errorf("Latest = %q", path)
	}
}

func FuzzSession(f *testing.F) {
	f.Add(story())
	f.Add(header + `{"type":"compaction","id":"1"}`)
	f.Fuzz(func(t *testing.T, text string) {
		s, err := parse("s.jsonl", text)
		if err != nil {
			return
		}
		if b, err := s.Branch(""); err == nil && (b.Leaf != s.Leaf() || len(b.Messages) > len(s.entries)) {
			t.Errorf("branch at %q has %d messages of %d entries", b.Leaf, len(b.Messages), len(s.entries))
		}
	})
}

func FuzzBlockText(f *testing.F) {
	for _, seed := range []string{"plain", "a\n\"b\"\\\t\r", "\\", "\x1b[0m\n\u2028"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		text = strings.ToValidUTF8(text, "?")
		quoted, _ := json.Marshal(text)
		if got := blockText(gjson.Parse(`{"type":"text","text":` + string(quoted) + `,"textSignature":"a\nb"}`)); got != text {
			t.Errorf("got %q, want %q", got, text)
		}
	})
}

func BenchmarkBranch100MB(b *testing.B) {
	var text strings.Builder
	text.WriteString(header)
	body := strings.Repeat("A line of \"ordinary\" prose, as a tool might return it.\n", 60)
	for i := 0; text.Len() < 100<<20; i++ {
		text.WriteString(said(fmt.Sprint(i+1), fmt.Sprint(i), []string{"user", "assistant"}[i%2], body))
	}
	path := filepath.Join(b.TempDir(), "s.jsonl")
	if err := os.WriteFile(path, []byte(text.String()), 0o600); err != nil {
		b.Fatal(err)
	}
	b.ReportAllocs()
	for b.Loop() {
		s, err := Open(path)
		if err != nil {
			b.Fatal(err)
		}
		if _, err := s.Branch(""); err != nil {
			b.Fatal(err)
		}
	}
}
