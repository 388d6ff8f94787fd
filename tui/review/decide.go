package review

import (
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"clawa/home"
	"clawa/home/audience"
	"clawa/home/check"
	"clawa/home/desk"
	"clawa/memory/plain"
	"clawa/memory/review"
	"clawa/tui/dialog"
	"clawa/tui/screen"
	"clawa/tui/ui"
)

// decide runs work, which decides items, and then loads the queue. A key pressed
// again before the outcome shows would act on what is no longer there, or on
// what the owner has yet to see, so it does nothing.
func (s *Screen) decide(done string, items []desk.Item, work func(*home.Home) error, then func() tea.Cmd) tea.Cmd {
	shown := make([]showing, len(items))
	for i, it := range items {
		if shown[i] = showingOf(it); s.spent[shown[i]] {
			return nil
		}
	}
	for _, it := range shown {
		s.spent[it] = true
	}
	h, saving := s.env.Home, make(chan struct{})
	s.saving = saving
	return tea.Sequence(
		s.env.Do("Saving", func() (string, error) {
			defer close(saving)
			return done, work(h)
		}, then),
		func() tea.Msg {
			return screen.Result(func() tea.Cmd {
				s.decided, s.paths = append(s.decided, shown...), append(s.paths, desk.Paths(items)...)
				return s.load()
			})
		})
}

// A verdict is accepting or rejecting.
type verdict struct {
	verb, did string
	whole     func(*home.Home, ...desk.Item) error
	part      func(review.Item, review.Part) review.Decision
}

var (
	accept = verdict{"accept", "Accepted", desk.Accept, review.Item.AcceptPart}
	reject = verdict{"reject", "Rejected", desk.Reject, review.Item.RejectPart}
)

func (v verdict) said(what string) string { return v.did + " " + plain.Line(what) + " · u undoes it" }

func (s *Screen) decideWhole(v verdict, items ...desk.Item) tea.Cmd {
	return s.decide(v.said(desk.Name(items)), items, func(h *home.Home) error { return v.whole(h, items...) }, nil)
}

// decidePart decides the hunk or the line under the cursor.
func (s *Screen) decidePart(v verdict) tea.Cmd {
	it := s.shown.Item
	hunk, line := s.diff.Cursor()
	switch {
	case len(it.Hunks) == 0:
		return s.decideWhole(v, it)
	case !s.diff.ByLine():
		return s.decideHunk(v, it, hunk)
	case v.verb == accept.verb:
		return s.acceptFiner(it, hunk, "a line of "+it.Path, it.AcceptPart(review.Line(hunk, line)), nil)
	}
	return s.record(v, it, "a line of "+it.Path, it.RejectPart(review.Line(hunk, line)), nil)
}

func (s *Screen) decideHunk(v verdict, it desk.Item, hunk int) tea.Cmd {
	return s.record(v, it, "a hunk of "+it.Path, v.part(it.Item, review.Hunk(hunk)), nil)
}

// rewrite accepts a hunk with other text in place of the lines that it adds.
func (s *Screen) rewrite(it desk.Item, hunk int, text string, then func() tea.Cmd) tea.Cmd {
	return s.acceptFiner(it, hunk, "an edited hunk of "+it.Path, it.Rewrite(hunk, text), then)
}

func (s *Screen) record(v verdict, it desk.Item, what string, d review.Decision, then func() tea.Cmd) tea.Cmd {
	return s.decide(v.said(what), []desk.Item{it}, func(h *home.Home) error { return desk.Decide(h, v.verb+" "+what, d) }, then)
}

// acceptFiner accepts something other than a hunk as it stands, and asks first
// if that would share more than the hunk's flags say.
func (s *Screen) acceptFiner(it desk.Item, hunk int, what string, d review.Decision, then func() tea.Cmd) tea.Cmd {
	h := s.env.Home
	run := func() tea.Cmd { return s.record(accept, it, what, d, then) }
	return dialog.Later(s.env, "Saving", func() (audience.Widened, error) { return desk.Widening(h, d), nil }, func(w audience.Widened) tea.Cmd {
		flag := check.Flag{Hunk: hunk, Name: check.FlagWidening, Message: w.String()}
		if !w.Any() || slices.Contains(it.Flags, flag) {
			return run()
		}
		return s.env.Ask(dialog.Confirm("Accept and share?", warnings(s.env.Theme, desk.Item{Flags: []check.Flag{flag}}), "Accept it", run))
	})
}

// acceptPart is decidePart, but asks before it replaces text that is newer than the proposal.
func (s *Screen) acceptPart() tea.Cmd {
	it, n := s.shown.Item, s.hunk()
	if len(it.Hunks) == 0 || s.diff.ByLine() || !it.Clashes(it.Hunks[n]) {
		return s.decidePart(accept)
	}
	both := strings.Join(it.Hunks[n].Old, "")
	if both != "" && !strings.HasSuffix(both, "\n") {
		both += "\n"
	}
	both += strings.Join(it.Hunks[n].New, "")
	old, proposed := s.prepared().Sides(n)
	return s.env.Ask(&dialog.Choice{
		Title: "Conflict",
		Body:  plain.Line(it.Path) + " has changed here since this was proposed." + s.quote("The file has", old) + s.quote("The proposal has", proposed),
		Options: []dialog.Option{
			{Key: "b", Label: "Keep both", Run: func() tea.Cmd { return s.rewrite(it, n, both, nil) }},
			{Key: "f", Label: "Keep the file's lines", Run: func() tea.Cmd { return s.decideHunk(reject, it, n) }},
			{Key: "p", Label: "Take the proposal's lines", Run: func() tea.Cmd { return s.decideHunk(accept, it, n) }},
		},
	})
}

// quote shows one side of a conflict, since the dialog covers the diff.
func (s *Screen) quote(heading string, lines []string) string {
	t, width := s.env.Theme, dialog.Room(s.env.Size, 68).W
	if len(lines) == 0 {
		return "\n\n" + t.Bold.Render(heading+" nothing")
	}
	return "\n\n" + t.Bold.Render(heading) + "\n" + strings.Join(ui.Quote(t, lines, ui.Size{W: width, H: 4}), "\n")
}

// acceptFile asks first if the file has a flag that may not be in view.
func (s *Screen) acceptFile() tea.Cmd {
	it := s.shown.Item
	run := func() tea.Cmd { return s.decideWhole(accept, it) }
	if !slices.ContainsFunc(it.Flags, func(f check.Flag) bool { return f.Hunk != s.hunk() || !s.diffInView() }) {
		return run()
	}
	return s.env.Ask(dialog.Confirm("Accept all of "+plain.Line(it.Path)+"?", warnings(s.env.Theme, it), "Accept it", run))
}

func (s *Screen) acceptUnflagged() tea.Cmd {
	if err := s.seen.unflagged.Check(s.queue.batch); err != nil {
		return s.env.Fail(err)
	}
	items := s.queue.unflagged
	done := accept.said(desk.Name(items))
	if left := len(s.queue.items) - len(items); left > 0 {
		done += fmt.Sprintf(" · %s flagged left for you", plain.Number(left))
	}
	return s.decide(done, items, func(h *home.Home) error { return desk.Accept(h, items...) }, nil)
}

// siblings returns the items that share the shown one's origin.
func (s *Screen) siblings() []desk.Item {
	return slices.DeleteFunc(slices.Clone(s.queue.items), func(it desk.Item) bool { return it.ProposalID() != s.shown.ProposalID() })
}

func (s *Screen) rejectProposal() tea.Cmd { return s.decideWhole(reject, s.siblings()...) }

// preview shows the next call as it would be with the shown change, or all of its proposal.
func (s *Screen) preview() tea.Cmd {
	items := []desk.Item{s.shown.Item}
	if s.shown.Proposal != nil {
		items = s.siblings()
	}
	call := screen.ViewCall{From: screen.Review, Overlay: map[string]string{}, After: "accepting " + desk.Name(items)}
	if owner := s.env.Home.Owner(s.shown.Path); !owner.IsMain() {
		call.Clawa = owner.ID
	}
	for _, it := range items {
		call.Overlay[it.Path] = it.AfterText
	}
	return s.env.Show(screen.NextCall, call)
}
