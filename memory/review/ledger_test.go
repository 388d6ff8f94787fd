package review

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"clawa/memory/state"
	"clawa/memory/store"
)

type files = map[string]string

// A folder is a ledger over real files. It reviews *.md, and its baseline
// leaves out the line "grant".
type folder struct {
	testing.TB
	*Ledger
	dir string
}

// create writes the files and takes no baseline yet.
func create(t testing.TB, dir string, content files) *folder {
	f := &folder{TB: t, dir: dir}
	f.put(".state/.gitignore", "*\n")
	for path, text := range content {
		f.put(path, text)
	}
	return f
}

func start(t testing.TB, content files) *folder { return create(t, tempDir(t), content).open() }

func tempDir(t testing.TB) string {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

// open opens the ledger afresh, as a restart does.
func (f *folder) open() *folder {
	f.Helper()
	db, err := state.Open(filepath.Join(f.dir, ".state/state.sqlite"))
	f.ok(err)
	f.Cleanup(func() { db.Close() })
	s := store.New(f.dir)
	covers := func(path string) bool { return strings.HasSuffix(path, ".md") }
	l, err := Open(s, db, Scope{
		Lock: ".state/lock",
		List: func() []store.Entry {
			entries, _ := s.Walk(".", func(path string, folder bool) bool { return !hidden(path) && (folder || covers(path)) })
			return entries
		},
		Covers:    covers,
		Canonical: func(path string) string { return path },
		Baseline:  func(_ string, data []byte) []byte { return bytes.ReplaceAll(data, []byte("grant\n"), nil) },
	})
	f.ok(err)
	return &folder{f.TB, l, f.dir}
}

func (f *folder) ok(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

// put writes a file behind the ledger's back.
func (f *folder) put(path, text string) {
	f.Helper()
	name := filepath.Join(f.dir, path)
	f.ok(os.MkdirAll(filepath.Dir(name), 0o755))
	f.ok(os.WriteFile(name, []byte(text), 0o644))
}

const none = "(no file)"

func show(file store.File) string {
	if !file.Exists() {
		return none
	}
	return string(file.Data)
}

func (f *folder) read(path string) store.File {
	f.Helper()
	file, err := f.files.Read(path)
	f.ok(err)
	return file
}

// want checks a file and its reviewed version.
func (f *folder) want(path, onDisk, approved string) {
	f.Helper()
	file, err := f.Reviewed(path)
	f.ok(err)
	if got := show(f.read(path)); got != onDisk || show(file) != approved {
		f.Fatalf("%s holds %q, reviewed as %q; want %q and %q", path, got, show(file), onDisk, approved)
	}
}

// queue returns the queue, after checking which paths are in it.
func (f *folder) queue(paths ...string) []Item {
	f.Helper()
	items, err := f.Queue()
	f.ok(err)
	var got []string
	for _, it := range items {
		got = append(got, it.Path)
	}
	if !slices.Equal(got, paths) {
		f.Fatalf("the queue holds %q, want %q", got, paths)
	}
	return items
}

func (f *folder) decide(decisions ...Decision) {
	f.Helper()
	f.ok(f.Decide("decide", decisions...))
}

func (f *folder) change(path, text string) store.Change {
	return store.Change{Path: path, Expect: f.read(path).Version, Data: []byte(text), Remove: text == none}
}

func (f *folder) edit(path, text string) {
	f.Helper()
	f.ok(f.Edit("edit "+path, f.change(path, text)))
}

func (f *folder) undo() {
	f.Helper()
	last, err := f.Last()
	f.ok(err)
	f.ok(f.Undo(last))
}

// propose proposes new texts on top of what is already pending.
func (f *folder) propose(content files) {
	f.Helper()
	pending, err := f.Pending()
	f.ok(err)
	var edits []Edit
	for path, text := range content {
		from, stacked := pending[path]
		if !stacked {
			from = f.read(path)
		}
		edits = append(edits, Edit{path, from, []byte(text)})
	}
	_, err = f.Propose(Proposal{Title: "Lisbon trip"}, edits...)
	f.ok(err)
}

func (f *folder) fails(err error, words string) {
	f.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		f.Fatalf("got error %v, want one with %q", err, words)
	}
}
