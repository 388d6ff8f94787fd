package remember_test

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"clawa/home"
	"clawa/home/desk"
	"clawa/home/hometest"
	"clawa/home/pi/pitest"
	"clawa/home/remember"
)

type object = map[string]any

// A house is a home with the real Pi.
type house struct {
	*testing.T
	*pitest.Pi
	home *home.Home
}

func newHouse(t *testing.T, files hometest.Files) *house {
	return &house{t, pitest.Use(t), hometest.New(t, files)}
}

func (h *house) conversation(texts ...string) string {
	return pitest.Conversation(h, filepath.Join(h.TempDir(), "session.jsonl"), h.home.Root, texts...)
}

func (h *house) queue(session string) remember.Job {
	h.Helper()
	job, err := remember.Queue(h.home, remember.Source{Session: session})
	h.must(err)
	return job
}

func (h *house) wait(id string) remember.Job {
	h.Helper()
	job, err := remember.Wait(h.Context(), h.home, id)
	h.must(err)
	return job
}

// remember runs a job that must succeed.
func (h *house) remember(session string) remember.Job {
	h.Helper()
	job := h.wait(h.queue(session).ID)
	if job.Status != remember.Remembered {
		h.Fatal(job.Summary())
	}
	return job
}

func (h *house) must(err error) {
	h.Helper()
	if err != nil {
		h.Fatal(err)
	}
}

// waiting returns the queue by path; of two items for one file, the later proposal.
func (h *house) waiting() map[string]desk.Item {
	h.Helper()
	items, err := desk.Open(h.home, nil)
	h.must(err)
	byPath := map[string]desk.Item{}
	for _, it := range items {
		if other, ok := byPath[it.Path]; !ok || other.ProposalID() < it.ProposalID() {
			byPath[it.Path] = it
		}
	}
	return byPath
}

// unchanged returns a check that no file in or beside the home, but for its state, has changed.
func (h *house) unchanged() func() {
	look := func() map[string]string {
		files := map[string]string{}
		_ = filepath.WalkDir(filepath.Dir(h.home.Root), func(name string, _ fs.DirEntry, _ error) error {
			if name == h.UserHome {
				return fs.SkipDir
			}
			if !strings.Contains(name, "/"+home.StateDir) || strings.HasSuffix(name, home.ConfigPath) {
				data, _ := os.ReadFile(name)
				files[name] = string(data)
			}
			return nil
		})
		return files
	}
	before := look()
	return func() {
		h.Helper()
		if after := look(); !maps.Equal(before, after) {
			maps.DeleteFunc(after, func(name, text string) bool { was, ok := before[name]; return ok && was == text })
			h.Errorf("files changed or went; those that differ: %.200q", after)
		}
	}
}

// use is a reply that makes several calls of the tool.
func use(calls ...object) (reply pitest.Reply) {
	for _, arguments := range calls {
		reply.Calls = append(reply.Calls, pitest.Call{Name: "memory_file", Arguments: arguments})
	}
	return reply
}

func read(path string) object { return object{"action": "read", "path": path} }

func write(path, text string) object { return object{"action": "write", "path": path, "text": text} }

func add(path, text string) object { return object{"action": "append", "path": path, "text": text} }

func wantText(t testing.TB, text string, present bool, pieces ...string) {
	t.Helper()
	for _, piece := range pieces {
		if strings.Contains(text, piece) != present {
			t.Errorf("%.200q: present is %v, want %v, in:\n…%s", piece, !present, present, text[max(0, len(text)-2500):])
		}
	}
}
