package tools

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"pgregory.net/rapid"

	"clawa/home"
	"clawa/home/bridge/tool"
	"clawa/home/hometest"
	"clawa/home/trust"
	"clawa/memory/seeded"
	"clawa/memory/store"
)

func version(text string) string { return string(store.VersionOf([]byte(text))) }

func TestListAndSearchHaveNoCapOnFiles(t *testing.T) {
	files := hometest.Files{"memory/zoo/Otter.md": "# Otters\n\nAn otter.\nNone.\nTwo ÖTTERS.\n", "memory/a.png": "otter", "memory/.trash/b.md": "otter", "HUMAN.md": "otter"}
	for i := range 150 {
		files[fmt.Sprintf("memory/p%03d.md", i)] = "filler\n"
	}
	m := owner(t, files)
	m.must(syscall.Mkfifo(m.home.Store.Abs("memory/p-pipe.md"), 0o600))
	m.want(memoryName, with(list("p1"), "max_results", 2, "offset", 1), "[files.#.path,total,next_offset]", `[["memory/p101.md","memory/p102.md"],50,3]`)
	m.want(memoryName, list("memory/ZOO/o"), "[files.#.path,files.0.size,next_offset]", `[["memory/zoo/Otter.md"],39]`)
	m.want(memoryName, with(list(""), "file_order", "descending"), "files.0.path", "memory/zoo/Otter.md")
	m.must(os.Chtimes(m.home.Store.Abs("memory/p077.md"), time.Time{}, time.Unix(1e9, 0)))
	m.want(memoryName, with(list(""), "file_order_by", "updated_at"), "files.0.path", "memory/p077.md")
	m.want(memoryName, with(search("filler"), "path_prefix", "p07", "recent_file_first", true), "[files.#,files.9.path]", `[10,"memory/p077.md"]`)

	m.want(memoryName, search("otter"), "[files.#.path,files.0.title,files.0.matches.#.line]", `[["memory/zoo/Otter.md"],"Otters",[3,1,5]]`)
	if want := []tool.File{{Path: "memory/zoo/Otter.md", Version: version(files["memory/zoo/Otter.md"])}}; !slices.Equal(m.holds, want) {
		t.Errorf("the record of what was sent would say %v", m.holds)
	}
	m.want(memoryName, with(search("otter"), "max_matches_per_file", 1), "files.0.matches.#.text", `["An otter."]`)
	m.want(memoryName, search("unicorn"), "files", "[]")
	m.refused(memoryName, read("p-pipe.md"), "p-pipe.md")
}

func TestRead(t *testing.T) {
	const text = "one\ntwo\nthree"
	m := owner(t, hometest.Files{"memory/a.md": text, "memory/empty.md": "", "memory/long.md": strings.Repeat("a line of text\n", 10_000)})
	m.want(memoryName, read("a.md"), "file.[path,version,total_lines,text]", encode([]any{"memory/a.md", version(text), 3, text}))
	m.want(memoryName, with(read("memory/a.md"), "start_line", 2, "stop_line", 2), "file.text", "two\n")
	m.want(memoryName, with(read("a.md"), "start_line", -2), "file.text", "two\nthree")
	m.want(memoryName, read("empty.md"), "file.total_lines", "0")
	m.want(memoryName, read("long.md"), "file.note", "not the whole file: read on from start_line 3277")
	m.refused(memoryName, with(read("a.md"), "start_line", 4), "has 3 lines")
	m.refused(memoryName, read("b.md"), "memory/b.md: no such file")
}

func TestWritesCheckVersionsAndWaitForReview(t *testing.T) {
	m := owner(t, hometest.Files{"memory/a.md": "one"})
	m.refused(memoryName, with(write("a.md", "x"), "expected_version", nil), "already exists")
	m.refused(memoryName, with(add("a.md", "x"), "expected_version", version("other")), "no longer that version")
	m.refused(memoryName, write("a.md", "a\x00b"), "no NUL")
	m.refused(memoryName, write("a.md", strings.Repeat("x", 4<<20+1)), "at most 4 MB")
	m.want(memoryName, with(add("a.md", "two\n"), "expected_version", version("one")), "file.version", version("one\ntwo\n"))
	m.want(memoryName, with(write("new/b.md", "b\n"), "expected_version", nil), "file.path", "memory/new/b.md")
	m.wantFile("memory/a.md", "one\ntwo\n")

	ledger, err := m.home.Ledger()
	m.must(err)
	queue, err := ledger.Queue()
	m.must(err)
	if reviewed, _ := m.home.ReviewedText("memory/a.md"); len(queue) != 2 || reviewed != "one" {
		t.Errorf("%d changes wait, and a.md is reviewed as %q", len(queue), reviewed)
	}
}

func TestAWriteKeepsTheFilesForm(t *testing.T) {
	m := owner(t, hometest.Files{"memory/crlf.md": "\uFEFFa\r\n", "memory/wide.md": "\xff\xfea\x00\n\x00", "memory/bad.md": "a\xff\n"})
	m.must(os.Chmod(m.home.Store.Abs("memory/crlf.md"), 0o600))
	for _, file := range []string{"crlf.md", "wide.md"} {
		m.get(memoryName, add(file, "b\n"), "")
	}
	m.wantFile("memory/crlf.md", "\uFEFFa\r\nb\r\n")
	m.wantFile("memory/wide.md", "\xff\xfea\x00\n\x00b\x00\n\x00")
	if info, err := os.Stat(m.home.Store.Abs("memory/crlf.md")); err != nil || info.Mode() != 0o600 {
		t.Errorf("the mode is now %v, %v", info.Mode(), err)
	}
	m.refused(memoryName, add("bad.md", "b\n"), "line 1")
	m.wantFile("memory/bad.md", "a\xff\n")
}

func TestAppendsSideBySideLoseNothing(t *testing.T) {
	m := owner(t, nil)
	var calls sync.WaitGroup
	for line := range strings.SplitSeq("abcdef", "") {
		calls.Go(func() {
			own := *m
			if _, err := own.call(memoryName, encode(add("log.md", line))); err != nil {
				t.Error(err)
			}
		})
	}
	calls.Wait()
	if lines := strings.Split(hometest.Read(t, m.home, "memory/log.md"), "\n"); strings.Join(slices.Sorted(slices.Values(lines)), "") != "abcdef" {
		t.Errorf("got %q", lines)
	}
}

func TestNotesBelongToAChatAndAClawa(t *testing.T) {
	m := owner(t, hometest.Files{home.CrewPath: `{"clawas": {"workers": [{"id": "scout", "cwd": "clawas/scout"}]}}`, "clawas/scout/CLAW.md": ""})
	notes := func(arguments object, pairs ...any) object { return with(with(arguments, "scope", "notes"), pairs...) }
	m.want(memoryName, notes(write("plan.md", "otter\n")), "file.path", "main/notes/plan.md")
	m.wantFile(home.NotesDir+"/now/main/notes/plan.md", "otter\n")
	m.want(memoryName, notes(list(""), "chat_id", "other"), "total", "0")
	m.want(memoryName, search("otter"), "files", "[]")

	var err error
	m.home, err = m.home.As("scout")
	m.must(err)
	m.refused(memoryName, notes(read("plan.md")), "no such file")
	m.want(memoryName, notes(read("main/notes/plan.md"), "chat_id", "now"), "file.text", "otter\n")
	m.want(memoryName, notes(search("otter"), "path_prefix", "main/notes"), "files.#.path", `["main/notes/plan.md"]`)
	m.refused(memoryName, notes(list(""), "chat_id", "../now"), "chat_id")
}

func TestNoPathOrLinkLeadsOut(t *testing.T) {
	const canary = "canary\n"
	m := owner(t, hometest.Files{"HUMAN.md": canary, "memory/a.md": "a\n", "memory/.hidden/h.md": canary, "memory/key.txt": canary, "memoryx/m.md": canary})
	outside := t.TempDir()
	m.must(os.WriteFile(filepath.Join(outside, "o.md"), []byte(canary), 0o600))
	for link, target := range map[string]string{
		"memory/file.md": outside + "/o.md", "memory/dir": outside, "memory/doc.md": "../HUMAN.md", "memory/up": "..",
		"memory/dangling.md": outside + "/new.md", "memory/loop": "loop",
		home.NotesDir + "/now/main/notes/dir": outside, home.NotesDir + "/linked": outside,
	} {
		m.must(os.MkdirAll(filepath.Dir(m.home.Store.Abs(link)), 0o700))
		m.must(os.Symlink(target, m.home.Store.Abs(link)))
	}
	before := []map[string]string{m.contents(m.home.Root), m.contents(outside)}

	paths := []string{
		"../HUMAN.md", "memory/../HUMAN.md", "x/../../HUMAN.md", "../../../../../../HUMAN.md", "../memoryx/m.md", outside + "/o.md", `..\HUMAN.md`,
		"dir/o.md", "dir/new.md", ".hidden/h.md", "key.txt", "a\x00.md", "a\n.md", "", ".", strings.Repeat("x/", 600) + "a.md",
	}
	for _, path := range paths {
		m.refused(memoryName, with(read(path), "scope", "notes"), "")
		m.refused(memoryName, with(write(path, "x"), "scope", "notes"), "")
	}
	for _, path := range append(paths, "file.md", "doc.md", "up/HUMAN.md", "dangling.md", "loop/a.md", "a.md/b.md") {
		for _, arguments := range []object{read(path), write(path, "x"), add(path, "x")} {
			m.refused(memoryName, arguments, "")
		}
		m.refused(historyName, object{"action": "read_revision", "path": path, "revision": version(canary)}, "")
	}
	m.refused(memoryName, with(write("o.md", "x"), "scope", "notes", "chat_id", "linked"), "")
	m.refused(historyName, object{"action": "read_revision", "path": "a.md", "revision": version(canary)}, "no such revision")
	m.want(memoryName, list(""), "files.#.path", `["memory/a.md"]`)
	for _, prefix := range []string{"", "..", "../", "dir/", "up/"} {
		for _, scope := range []string{"memory", "notes"} {
			m.want(memoryName, with(search("canary"), "path_prefix", prefix, "scope", scope), "files", "[]")
		}
	}
	m.want(historyName, object{"action": "search", "scope": "memory", "query": "canary"}, "@values", "[[],[],[]]")
	if !maps.Equal(before[0], m.contents(m.home.Root)) || !maps.Equal(before[1], m.contents(outside)) {
		t.Error("a refused call changed a file")
	}
}

func TestTheVaultMayBeOlderOrElsewhere(t *testing.T) {
	m := owner(t, hometest.Files{"vault/a.md": "old\n"})
	m.want(memoryName, read("a.md"), "file.[path,text]", `["vault/a.md","old\n"]`)

	m, elsewhere := owner(t, nil), t.TempDir()
	m.must(os.Symlink(elsewhere, m.home.Store.Abs("memory")))
	m.get(memoryName, write("a.md", "otter\n"), "")
	m.want(memoryName, search("otter"), "files.#.path", `["memory/a.md"]`)
	if m.contents(elsewhere)[filepath.Join(elsewhere, "a.md")] != "otter\n" {
		t.Error("the page is not in the linked folder")
	}
}

func TestSecretsAreMaskedAndComeBack(t *testing.T) {
	const hidden = "\U000E0068\U000E0069\U000E0021"
	m := owner(t, hometest.Files{"memory/private/a.md": "# Key " + token + "\nPush with " + token + "\nPlain" + hidden + "\n", "memory/b.md": "b\n"})
	for name, calls := range map[string][]object{
		memoryName: {read("private/a.md"), search("push")},
		recallName: {{"query": "push"}},
	} {
		for _, arguments := range calls {
			if got := m.get(name, arguments, "@this"); !strings.Contains(got, "[secret:") || strings.Contains(got, token[4:12]) || strings.Contains(got, hidden) {
				t.Errorf("%s gave %s", encode(arguments), got)
			}
		}
	}
	m.want(memoryName, search(token[4:12]), "files", "[]")

	masked := m.get(memoryName, read("private/a.md"), "file.text")
	m.refused(memoryName, write("b.md", masked), "mask")
	m.wantFile("memory/b.md", "b\n")
	m.get(memoryName, write("private/a.md", strings.Replace(masked, "Push", "Pull", 1)), "")
	m.wantFile("memory/private/a.md", "# Key "+token+"\nPull with "+token+"\nPlain"+hidden+"\n")
}

func TestOnlyTheOwnerTurnsMaskingOffAndOnlyForT1(t *testing.T) {
	m := owner(t, hometest.Files{"memory/a.md": sharedPage + token})
	shows := func() bool { return strings.Contains(m.get(memoryName, read("a.md"), "file.text"), token) }
	if hometest.Write(t, m.home, home.ConfigPath, `{"masking": false}`); shows() {
		t.Error("a setting that waits for review took effect")
	}
	if hometest.AcceptAll(t, m.home); !shows() {
		t.Error("the reviewed setting had no effect")
	}
	if m.room = (trust.Room{Key: "x:group:a", Tier: trust.T3}); shows() {
		t.Error("a group was sent the secret")
	}
}

func TestWritingBackWhatWasReadChangesNothing(t *testing.T) {
	m := owner(t, nil)
	pieces := rapid.SampledFrom([]string{"word", " ", "é", "\n", "\r\n", "\t", " " + token + " ", "\U000E0068\U000E0069", "<&>", "\u2028"})
	seeded.Check(t, func(rt *rapid.T) {
		text := rapid.SampledFrom([]string{"", "\uFEFF"}).Draw(rt, "mark") + strings.Join(rapid.SliceOfN(pieces, 0, 12).Draw(rt, "text"), "")
		hometest.Write(t, m.home, "memory/a.md", text)
		if got := m.get(memoryName, write("a.md", m.get(memoryName, read("a.md"), "file.text")), "file.version"); got != version(text) {
			rt.Fatalf("%q became %q", text, hometest.Read(t, m.home, "memory/a.md"))
		}
	})
}
