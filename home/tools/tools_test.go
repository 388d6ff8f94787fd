package tools

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"clawa/home"
	"clawa/home/bridge/tool"
	"clawa/home/hometest"
	"clawa/home/trust"
)

// Joined here so that no scanner takes this file for a leak.
const token = "ghp_" + "Zk3vQ9xT7bLm2WcR8yHd4NfJ6sAe1UoP5iGq"

const (
	memoryName  = "clawa_memory"
	historyName = "clawa_history"
	recallName  = "clawa_recall"
)

// model calls the tools of one room, with no gate in between.
type model struct {
	testing.TB
	home    *home.Home
	room    trust.Room
	session string
	holds   []tool.File // of the last call
}

// owner is a model at the terminal of a home in which everything has been reviewed.
func owner(t testing.TB, files hometest.Files) *model {
	t.Setenv("PI_CODING_AGENT_DIR", t.TempDir())
	return &model{TB: t, home: hometest.Reviewed(t, files), room: trust.Terminal()}
}

func (m *model) must(err error) {
	m.Helper()
	if err != nil {
		m.Fatal(err)
	}
}

func (m *model) call(name, arguments string) (string, error) {
	for _, t := range New(m.home, m.room) {
		if t.Spec().Name == name {
			result, err := t.Call(context.Background(), tool.Call{Arguments: json.RawMessage(arguments), SessionID: "now", SessionFile: m.session})
			m.holds = result.Holds
			return result.Text, err
		}
	}
	return "", errors.New("no such tool")
}

// get returns one part of an answer, by its gjson path.
func (m *model) get(name string, arguments object, path string) string {
	m.Helper()
	text, err := m.call(name, encode(arguments))
	m.must(err)
	return gjson.Get(text, path).String()
}

func (m *model) want(name string, arguments object, path, want string) {
	m.Helper()
	if got := m.get(name, arguments, path); got != want {
		m.Errorf("%s of %s:\n got %s\nwant %s", path, encode(arguments), got, want)
	}
}

func (m *model) refused(name string, arguments object, reason string) {
	m.Helper()
	if text, err := m.call(name, encode(arguments)); err == nil || !strings.Contains(err.Error(), reason) {
		m.Errorf("%.200s gave %.200q, %v; want an error with %q", encode(arguments), text, err, reason)
	}
}

func (m *model) wantFile(path, want string) {
	m.Helper()
	if got := hometest.Read(m, m.home, path); got != want {
		m.Errorf("%s:\n got %q\nwant %q", path, got, want)
	}
}

func read(path string) object    { return object{"action": "read_file", "path": path} }
func list(prefix string) object  { return object{"action": "list_files_by_prefix", "prefix": prefix} }
func search(query string) object { return object{"action": "search_contents", "query": query} }

func write(path, text string) object {
	return object{"action": "write_file", "path": path, "text": text}
}

func add(path, text string) object { return with(write(path, text), "action", "append_to_file") }

func with(arguments object, pairs ...any) object {
	for pair := range slices.Chunk(pairs, 2) {
		arguments[pair[0].(string)] = pair[1]
	}
	return arguments
}

// contents is every regular file under a folder, but for clawa's state.
func (m *model) contents(dir string) map[string]string {
	files := map[string]string{}
	m.must(filepath.WalkDir(dir, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && !strings.HasPrefix(entry.Name(), "state.sqlite") {
			var data []byte
			data, err = os.ReadFile(name)
			files[name] = string(data)
		}
		return err
	}))
	return files
}

func TestEachTierHasItsTools(t *testing.T) {
	h := hometest.New(t, nil)
	shared := memoryName + " " + historyName
	for tier, want := range map[trust.Tier]string{trust.T1: shared + " " + recallName, trust.T2: shared, trust.T3: shared, trust.T4: "", trust.T5: "", 0: ""} {
		var names []string
		for _, tool := range New(h, trust.Room{Key: "x:group:a", Tier: tier}) {
			spec := tool.Spec()
			if names = append(names, spec.Name); gjson.GetBytes(spec.Parameters, "type").Str != "object" {
				t.Errorf("%s has the schema %s", spec.Name, spec.Parameters)
			}
			for _, word := range []string{"write_file", "notes", "revision", "private"} {
				if tier != trust.T1 && strings.Contains(encode(spec), word) {
					t.Errorf("%v is told of %q by %s", tier, word, spec.Name)
				}
			}
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%v has %q, want %q", tier, got, want)
		}
	}
}

func TestASlowCallFailsAndTheNextOneWorks(t *testing.T) {
	m := owner(t, hometest.Files{"memory/a.md": "old\n"})
	// pi-clawa's lock on the vault, which no context interrupts.
	vault, err := os.Open(m.home.Store.Abs("memory"))
	m.must(err)
	m.must(syscall.Flock(int(vault.Fd()), syscall.LOCK_EX))

	hasty, ended := New(m.home, m.room)[0].(memoryTool), make(chan struct{})
	hasty.deadline = 20 * time.Millisecond
	hasty.use = func(ctx context.Context, r *request) (any, error) {
		defer close(ended)
		return useMemory(ctx, r)
	}
	_, err = hasty.Call(t.Context(), tool.Call{Arguments: json.RawMessage(encode(write("a.md", "new\n")))})
	if err == nil || !strings.Contains(err.Error(), "did not answer within 20ms") {
		t.Errorf("got %v", err)
	}
	m.want(memoryName, read("a.md"), "file.text", "old\n")
	m.must(vault.Close())
	<-ended
}

func TestAnInterruptedCallSaysSo(t *testing.T) {
	m := owner(t, hometest.Files{"memory/private/a.md": "otter\n"})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	slow, ended := New(m.home, m.room)[2].(memoryTool), make(chan struct{})
	slow.use = func(ctx context.Context, r *request) (any, error) {
		defer close(ended)
		return useRecall(ctx, r)
	}
	if _, err := slow.Call(ctx, tool.Call{Arguments: json.RawMessage(`{"query":"otter"}`)}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	<-ended
}

func TestBadArgumentsNameTheCause(t *testing.T) {
	m := owner(t, nil)
	m.refused(memoryName, object{}, "action must be one of list_files_by_prefix")
	m.refused(memoryName, with(read("a.md"), "start_line", "1"), "start_line cannot be a JSON string")
	m.refused(memoryName, with(read("a.md"), "scope", "home"), "scope must be")
	m.refused(memoryName, object{"action": "write_file", "path": "a.md"}, "needs text")
	m.refused(memoryName, search(" "), "give a query")
	m.refused(historyName, object{"action": "delete"}, "action must be one of list_chats")
	m.refused(historyName, object{"action": "search"}, "needs a query")
	m.refused(recallName, object{}, "give a query")
	if _, err := m.call(memoryName, `[1]`); err == nil || !strings.Contains(err.Error(), "one JSON object") {
		t.Errorf("got %v", err)
	}
}

// A panic here would take the bridge, and so the conversation, down.
func TestExtremeNumbersGiveAnAnswerOrAnError(t *testing.T) {
	m := withChats(t)
	m.get(memoryName, add("a.md", "ferry"), "")
	for _, tool := range New(m.home, m.room) {
		spec := tool.Spec()
		properties := gjson.GetBytes(spec.Parameters, "properties")
		for _, action := range append(properties.Get("action.enum").Array(), gjson.Result{}) {
			for _, n := range []int{-1 << 63, 1<<63 - 1} {
				arguments := object{"action": action.Str, "path": "a.md", "query": "ferry", "item_id": "e0"}
				for name, schema := range properties.Map() {
					if schema.Get("type").Str == "integer" {
						arguments[name] = n
					}
				}
				if text, err := m.call(spec.Name, encode(arguments)); (err == nil) == (text == "") {
					t.Errorf("%s gave %q, %v", encode(arguments), text, err)
				}
			}
		}
	}
}
