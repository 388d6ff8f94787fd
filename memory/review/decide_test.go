package review

import (
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"pgregory.net/rapid"

	"clawa/memory/seeded"
	"clawa/memory/store"
)

func TestBaselineLeavesGrantsWaiting(t *testing.T) {
	f := start(t, files{"a.md": "one\ngrant\n", "b.md": "two\n", "empty.md": ""})
	f.want("a.md", "one\ngrant\n", "one\n")
	f.want("empty.md", "", "")
	f.decide(f.queue("a.md")[0].Accept())
	f.open().queue()
}

func TestRejectAndUndoAcrossRestart(t *testing.T) {
	f := create(t, tempDir(t), files{"edited.md": "old\n", "gone.md": "here\n"})
	f.ok(os.Chmod(f.dir+"/gone.md", 0o600))
	f = f.open()
	f.put("edited.md", "new\n")
	f.put("new.md", "")
	f.ok(os.Remove(f.dir + "/gone.md"))
	q := f.queue("edited.md", "gone.md", "new.md")
	f.decide(q[0].Reject(), q[1].Reject(), q[2].Reject())
	f.want("edited.md", "old\n", "old\n")
	f.want("gone.md", "here\n", "here\n")
	f.want("new.md", none, none)
	if mode := f.mode("gone.md"); mode != 0o600 {
		t.Errorf("the restored file has mode %v", mode)
	}
	f.queue()

	f = f.open()
	f.undo()
	f.want("edited.md", "new\n", "old\n")
	f.want("gone.md", none, "here\n")
	f.want("new.md", "", none)
	_, err := f.Last()
	f.fails(err, "nothing to undo")
}

func TestDecideByHunkLineAndRewrite(t *testing.T) {
	f := start(t, files{"a.md": "1\n2\n3\n4\n5\n"})
	f.put("a.md", "one\n2\nthree\nextra\n4\nfive\n")
	f.decide(f.queue("a.md")[0].AcceptPart(Hunk(0)))
	f.want("a.md", "one\n2\nthree\nextra\n4\nfive\n", "one\n2\n3\n4\n5\n")
	f.decide(f.queue("a.md")[0].RejectPart(Line(0, 2)))
	f.want("a.md", "one\n2\nthree\n4\nfive\n", "one\n2\n3\n4\n5\n")
	f.decide(f.queue("a.md")[0].Rewrite(0, "III"))
	f.want("a.md", "one\n2\nIII\n4\nfive\n", "one\n2\nIII\n4\n5\n")
	f.decide(f.queue("a.md")[0].RejectPart(Hunk(0)))
	f.queue()
}

func TestOnlyTheVersionShownIsDecided(t *testing.T) {
	f := start(t, files{"a.md": "1\n", "b.md": "1\n"})
	f.put("a.md", "2\n")
	f.put("b.md", "2\n")
	q := f.queue("a.md", "b.md")
	f.put("b.md", "3\n")
	f.fails(f.Decide("", q[0].Accept(), q[1].Accept()), "b.md changed on disk")
	f.fails(f.Decide("", q[0].Reject(), q[1].Reject()), "b.md changed on disk")
	f.want("a.md", "2\n", "1\n")
	f.decide(q[0].Accept())
	f.fails(f.Decide("", q[0].Reject()), "decided elsewhere")
}

func TestUndoNeverOverwritesLaterWork(t *testing.T) {
	f := start(t, files{"a.md": "1\n", "b.md": "1\n"})
	f.edit("b.md", "2\n")
	shown, _ := f.Last()
	f.edit("a.md", "2\n")
	f.fails(f.Undo(shown), "no longer the last step")
	f.put("a.md", "3\n")
	last, _ := f.Last()
	f.fails(f.Undo(last), "a.md: has changed since")
	f.ok(f.Ledger.Skip(last))
	f.undo()
	f.want("a.md", "3\n", "2\n")
	f.want("b.md", "1\n", "1\n")
}

func TestAnEditWithTheSameSizeAndTimeIsSeen(t *testing.T) {
	f := start(t, files{"a.md": "yes\n"})
	info, err := os.Stat(f.dir + "/a.md")
	f.ok(err)
	time.Sleep(60 * time.Millisecond) // old enough for its stamp to be trusted
	f.queue()
	f.put("a.md", "no!\n")
	f.ok(os.Chtimes(f.dir+"/a.md", info.ModTime(), info.ModTime()))
	f.queue("a.md")
}

func TestAnUnreadableFileIsNotADeletion(t *testing.T) {
	f := start(t, files{"a.md": "1\n"})
	f.ok(os.Remove(f.dir + "/a.md"))
	f.ok(syscall.Mkfifo(f.dir+"/a.md", 0o600))
	f.queue()
}

func TestRejectDoesNotWriteThroughANewLink(t *testing.T) {
	f := start(t, files{"a.md": "mine\n", "other.txt": "theirs\n"})
	f.ok(os.Remove(f.dir + "/a.md"))
	f.ok(os.Symlink("other.txt", f.dir+"/a.md"))
	f.fails(f.Decide("", f.queue("a.md")[0].Reject()), "replaced by a link")
	f.want("other.txt", "theirs\n", none)
}

// Whatever the order of decisions, they end, lose no byte of the encoding, and
// undo back to exactly where they began.
func TestDecisionsUndoExactly(t *testing.T) {
	f := start(t, nil)
	_, err := f.db.Exec(`PRAGMA synchronous = OFF`)
	f.ok(err)
	f.write = func(changes ...store.Change) error { // as the store does, without waiting for the disk
		for _, c := range changes {
			f.put(c.Path, string(c.Data))
		}
		return nil
	}
	seeded.Check(t, func(r *rapid.T) {
		like := []byte(rapid.SampledFrom([]string{"", "\xef\xbb\xbf", "\xff\xfe"}).Draw(r, "mark"))
		lines := rapid.SliceOfN(rapid.SampledFrom([]string{"a\n", "b\r\n", "\n", "é\n", "c"}), 0, 4)
		before := string(store.Encode(strings.Join(lines.Draw(r, "before"), ""), like))
		after := string(store.Encode(strings.Join(lines.Draw(r, "after"), ""), like))
		f.put("a.md", before)
		if q, _ := f.Queue(); len(q) > 0 {
			f.decide(q[0].Accept())
		}
		f.put("a.md", after)
		steps := 0
		for q, _ := f.Queue(); len(q) > 0; q, _ = f.Queue() {
			part := Hunk(rapid.IntRange(0, len(q[0].Hunks)-1).Draw(r, "hunk"))
			if rapid.Bool().Draw(r, "accept") {
				f.decide(q[0].AcceptPart(part))
			} else {
				f.decide(q[0].RejectPart(part))
			}
			if steps++; steps > 20 || !strings.HasPrefix(show(f.read("a.md")), string(like)) && len(f.read("a.md").Data) > 0 {
				r.Fatalf("after %d steps the file is %q", steps, f.read("a.md").Data)
			}
		}
		for range steps {
			f.undo()
		}
		f.want("a.md", after, before)
	})
}
