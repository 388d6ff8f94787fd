package review

import "testing"

func TestAProposalWaitsOutsideTheFiles(t *testing.T) {
	f := start(t, files{"a.md": "1\n2\n3\n4\n5\n"})
	f.propose(files{"a.md": "one\n2\nthree\n4\nfive\n", "new.md": "page\n"})
	f.want("new.md", none, none)
	q := f.open().queue("a.md", "new.md")
	if q[0].Proposal.Title != "Lisbon trip" || len(q[0].Hunks) != 3 {
		t.Fatalf("got %+v", q[0])
	}
	f.decide(q[0].AcceptPart(Hunk(1)), q[1].Accept())
	f.want("a.md", "1\n2\nthree\n4\n5\n", "1\n2\nthree\n4\n5\n")
	f.want("new.md", "page\n", "page\n")
	f.fails(f.Decide("", q[1].Accept()), "already exists")
	f.decide(f.queue("a.md")[0].Reject())
	f.queue()
	f.undo()
	f.undo()
	f.want("new.md", none, none)
	if q = f.queue("a.md", "new.md"); len(q[0].Hunks) != 3 {
		t.Errorf("undo brought back %d hunks", len(q[0].Hunks))
	}
}

func TestAProposalMergesWithoutReviewingTheChange(t *testing.T) {
	f := start(t, files{"a.md": "1\n2\n3\n"})
	f.propose(files{"a.md": "one\n2\n3\n"})
	f.put("a.md", "1\n2\nagent\n")
	f.decide(f.queue("a.md", "a.md")[1].Accept())
	f.want("a.md", "one\n2\nagent\n", "one\n2\n3\n")
}

func TestAConflictNeverOverwritesUnasked(t *testing.T) {
	f := start(t, files{"a.md": "1\n2\n3\n", "gone.md": "1\n"})
	f.propose(files{"a.md": "one\n2\nthree\n", "gone.md": "1\n2\n", "new.md": "proposed\n"})
	f.edit("a.md", "1\n2\nIII\n")
	f.edit("gone.md", none)
	f.edit("new.md", "mine\n")
	q := f.queue("a.md", "gone.md", "new.md")
	for _, it := range q {
		f.fails(f.Decide("", it.Accept()), "has changed where the proposal changes it")
	}
	if q[0].Clashes(q[0].Hunks[0]) || !q[0].Clashes(q[0].Hunks[1]) {
		t.Error("only the second hunk is in conflict")
	}
	f.decide(q[0].AcceptPart(Hunk(0)))
	f.want("a.md", "one\n2\nIII\n", "one\n2\nIII\n")
	it := f.queue("a.md", "gone.md", "new.md")[0]
	f.fails(f.Decide("", it.Accept()), "has changed where")
	f.decide(it.Rewrite(0, "III\nthree\n"))
	f.want("a.md", "one\n2\nIII\nthree\n", "one\n2\nIII\nthree\n")
}

func TestALaterProposalBuildsOnAnEarlier(t *testing.T) {
	f := start(t, files{"a.md": "1\n"})
	f.propose(files{"a.md": "1\nfirst\n", "new.md": "first\n"})
	f.propose(files{"a.md": "1\nfirst\nsecond\n", "new.md": "first\nsecond\n"})
	q := f.queue("a.md", "new.md", "a.md", "new.md")
	f.fails(f.Decide("", q[3].Accept()), "builds on another")
	f.decide(q[3].Accept(), q[2].Accept(), q[1].Accept(), q[0].Accept())
	f.want("a.md", "1\nfirst\nsecond\n", "1\nfirst\nsecond\n")
	f.want("new.md", "first\nsecond\n", "first\nsecond\n")
	f.queue()

	f.undo()
	f.decide(q[0].Reject(), q[2].Accept())
	f.want("a.md", "1\nsecond\n", "1\nsecond\n")
}

func TestAJobProposesOnceAndMayBeReleased(t *testing.T) {
	f := start(t, nil)
	for range 2 {
		_, err := f.Propose(Proposal{Job: "7"}, Edit{Path: "a.md", Data: []byte("1\n")})
		f.ok(err)
	}
	f.ok(f.Release("remembered", f.queue("a.md")...))
	f.want("a.md", "1\n", none)
	if f.queue("a.md")[0].Proposal != nil {
		t.Error("a released proposal is an ordinary change")
	}
}
