package review

import (
	"os"
	"slices"
	"strings"
	"testing"

	"clawa/memory/git/gittest"
)

// repository commits the files in a subfolder of a new repository, and takes no baseline.
func repository(t *testing.T, content files) *folder {
	top := tempDir(t)
	gittest.Init(t, top)
	f := create(t, top+"/my home", content)
	gittest.CommitAll(t, top)
	return f
}

func (f *folder) git(args ...string) string {
	f.Helper()
	return gittest.Run(f.TB, f.dir, args...)
}

func (f *folder) commit() (*Plan, error) {
	p, err := f.Plan()
	if err == nil {
		_, err = f.Commit(p, "Remember")
	}
	return p, err
}

func (f *folder) mustCommit() *Plan {
	f.Helper()
	p, err := f.commit()
	f.ok(err)
	return p
}

func (f *folder) wantGit(want string, args ...string) {
	f.Helper()
	if got := f.git(args...); got != want {
		f.Fatalf("git %v gives %q, want %q", args, got, want)
	}
}

func TestBaselineIsHead(t *testing.T) {
	f := repository(t, files{"a \"é\".md": "1\n", "gone.md": "1\n", "same.md": "1\n"})
	f.put("a \"é\".md", "2\n")
	f.put("untracked.md", "1\n")
	f.ok(os.Remove(f.dir + "/gone.md"))
	f = f.open()
	f.queue("a \"é\".md", "gone.md")
	f.want("gone.md", none, "1\n")
	f.want("untracked.md", "1\n", "1\n")
}

func TestCommitHoldsExactlyTheAcceptedHunks(t *testing.T) {
	f := repository(t, files{"a.md": "grant\n1\n2\n3\n4\n5\n", "gone.md": "grant\n", "code.go": "old\n", ".gitignore": "private/\n"}).open()
	f.put("code.go", "staged\n")
	f.put("a.md", "grant\n1\n2\n3\n4\nstaged\n")
	f.git("add", ".")
	f.put("a.md", "grant\n1\n2\nthree\n4\nstaged\n")
	f.put("waiting.md", "1\n")
	f.decide(f.queue("a.md", "gone.md", "waiting.md")[0].AcceptPart(Hunk(1)))
	f.edit("new.md", "mine\n")
	f.edit("gone.md", none)
	f.edit("private/p.md", "mine\n")

	if p := f.mustCommit(); !slices.Equal(p.Ignored, []string{"private/p.md"}) {
		t.Errorf("ignored: %q", p.Ignored)
	}
	f.wantGit("M\ta.md\nD\tgone.md\nA\tnew.md\n", "diff", "--relative", "--name-status", "HEAD~", "HEAD")
	f.wantGit("grant\n1\n2\nthree\n4\n5\n", "show", "HEAD:./a.md")
	f.wantGit("M  a.md\nM  code.go\n?? waiting.md\n", "status", "--short")
	f.wantGit("grant\n1\n2\nthree\n4\nstaged\n", "show", ":./a.md")
	if p := f.mustCommit(); len(p.Files) != 0 {
		t.Errorf("a second commit holds %d files", len(p.Files))
	}
}

func TestCommitOnAnUnbornBranch(t *testing.T) {
	f := create(t, tempDir(t), files{"a.md": "1\n"})
	gittest.Init(t, f.dir)
	f = f.open()
	f.edit("a.md", "1\n2\n")
	f.mustCommit()
	f.wantGit("1\n2\n", "show", "HEAD:a.md")
	f.wantGit("", "status", "--short")
}

func TestCommitAfterHeadMoved(t *testing.T) {
	f := repository(t, files{"a.md": "1\n2\n3\n"}).open()
	f.edit("a.md", "one\n2\n3\n")
	f.put("a.md", "one\n2\nthree\n")
	f.git("commit", "-qam", "By hand")
	f.edit("a.md", "ONE\n2\nthree\n")
	f.mustCommit()
	f.wantGit("ONE\n2\nthree\n", "show", "HEAD:./a.md")

	f.edit("a.md", "ONE\nmine\nthree\n")
	f.put("a.md", "ONE\ntheirs\nthree\n")
	f.git("commit", "-qam", "By hand")
	_, err := f.commit()
	f.fails(err, "a.md: git's last commit changed the same lines")
}

func TestALineAcceptedAfterACommitByHandIsNotDropped(t *testing.T) {
	f := repository(t, files{"a.md": "1\n"}).open()
	acceptAndCommit := func(text string) {
		f.put("a.md", text)
		f.decide(f.queue("a.md")[0].Accept())
		f.mustCommit()
		f.wantGit(text, "show", "HEAD:./a.md")
	}
	f.put("a.md", "1\n2\n3\n4\n")
	f.git("commit", "-qam", "By hand, unseen")
	acceptAndCommit("1\n2\n3\n4\n5\n")

	f.put("a.md", "1\n2\n3\n4\n5\n6\n7\n8\n9\n")
	f.queue("a.md")
	f.git("commit", "-qam", "By hand")
	acceptAndCommit("1\n2\n3\n4\n5\n6\n7\n8\nnine\n")
}

func TestFiltersApply(t *testing.T) {
	top := tempDir(t)
	gittest.Init(t, top)
	f := create(t, top+"/home", files{".gitattributes": "/locked.md filter=rot\n/win.md text eol=crlf\n/unix.md text eol=crlf\n", "locked.md": "abc\n", "win.md": "1\r\n", "unix.md": "1\n"})
	for _, way := range []string{"clean", "smudge"} {
		f.git("config", "filter.rot."+way, "tr a-z n-za-m")
	}
	gittest.CommitAll(t, top)
	f.put("locked.md", "abc\ndef\n")
	f.put("win.md", "1\r\n2\r\n")
	f.put("unix.md", "1\n2\n")
	f = f.open()
	f.want("locked.md", "abc\ndef\n", "abc\n")
	f.want("win.md", "1\r\n2\r\n", "1\r\n")
	f.want("unix.md", "1\n2\n", "1\n")
	for _, it := range f.queue("locked.md", "unix.md", "win.md") {
		f.decide(it.Accept())
	}
	f.mustCommit()
	f.wantGit("nop\nqrs\n1\n2\n", "show", "HEAD:./locked.md", "HEAD:./win.md")
	f.wantGit("1\n2\n", "show", "HEAD:./unix.md")
}

func TestAFailingHookOrAMergeStopsTheCommit(t *testing.T) {
	f := repository(t, files{"a.md": "1\n"}).open()
	head := f.git("rev-parse", "HEAD")
	f.edit("a.md", "2\n")
	f.put("../.git/hooks/pre-commit", "#!/bin/sh\necho not on a Sunday >&2\nexit 1\n")
	f.ok(os.Chmod(f.dir+"/../.git/hooks/pre-commit", 0o755))
	_, err := f.commit()
	f.fails(err, "not on a Sunday")
	f.wantGit(head, "rev-parse", "HEAD")
	f.wantGit(" M a.md\n", "status", "--short")
	f.ok(os.Remove(f.dir + "/../.git/hooks/pre-commit"))

	side := strings.TrimSpace(f.git("commit-tree", "-p", "HEAD", "-m", "Side", "HEAD^{tree}"))
	f.git("merge", "--no-ff", "--no-commit", side)
	_, err = f.commit()
	f.fails(err, "a git merge is in progress")
	f.git("commit", "-qm", "Merge")
	f.mustCommit()
	f.wantGit("2\n", "show", "HEAD:./a.md")
}

func TestARemoteIsAskedAboutOnce(t *testing.T) {
	f := repository(t, files{"a.md": "1\n"}).open()
	f.git("remote", "add", "origin", "https://me:word@example.com/home.git")
	p := f.mustCommit()
	if !slices.Equal(p.Remotes, []Remote{{Address: "https://example.com/home.git"}}) {
		t.Fatalf("remotes: %v", p.Remotes)
	}
	f.ok(f.AnswerRemote(p.Remotes[0].Address, true))
	if p = f.mustCommit(); len(p.Remotes) != 0 {
		t.Errorf("asked again about %v", p.Remotes)
	}
	f.git("remote", "set-url", "origin", "git@example.com:public.git")
	if p = f.mustCommit(); len(p.Remotes) != 1 {
		t.Error("the answer carried over to another address")
	}
}

func TestAnIgnoredFileThatHasGoneIsNotListed(t *testing.T) {
	f := repository(t, files{".gitignore": "private.md\n"}).open()
	f.edit("private.md", "1\n")
	if p := f.mustCommit(); !slices.Equal(p.Ignored, []string{"private.md"}) {
		t.Errorf("skipped %v", p.Ignored)
	}
	f.edit("private.md", none)
	if p := f.mustCommit(); len(p.Ignored) > 0 {
		t.Errorf("skipped %v", p.Ignored)
	}
}
