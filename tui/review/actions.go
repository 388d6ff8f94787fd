package review

import (
	"cmp"
	"slices"

	tea "charm.land/bubbletea/v2"

	"clawa/home/desk"
	"clawa/tui/action"
	"clawa/tui/screen"
)

// Actions implements screen.Screen.
func (s *Screen) Actions() []action.Group {
	idle := s.history != nil || s.draft != nil
	past := cmp.Or(s.history, &history{env: s.env})
	deciding := action.Group{Name: "Review", Idle: idle, Actions: s.deciding()}
	more := action.Group{Name: "Review: looking closer", Idle: idle, Actions: append(s.looking(), s.exploring()...)}
	groups := s.layout().Crossing(s.env.Size, []action.Group{deciding}, s.crossing("Review", idle), []action.Group{more})
	return slices.Concat([]action.Group{s.jobActions(idle)}, groups, []action.Group{s.draftActions()}, past.actions(s.history == nil))
}

func (s *Screen) selected() (it desk.Item, none string) {
	if s.shown == nil {
		return it, "Nothing that waits for review is selected"
	}
	return s.shown.Item, ""
}

func (s *Screen) deciding() []action.Action {
	it, none := s.selected()
	unseen := cmp.Or(none, action.Unless(s.diffInView(), "Press enter to see the diff first"))
	acceptHint, unflagged := "accept", 0
	if s.diff.ByLine() {
		acceptHint = "accept line"
	}
	if s.queue != nil {
		unflagged = len(s.queue.unflagged)
	}
	undo := UndoAction(s.env)
	undo.Hint, undo.Run = "undo", func() tea.Cmd { return undoLast(s.env, s.saving) }
	fileHint := action.HintIf(!s.diffInView() || len(it.Hunks) > 1, "accept file")
	return []action.Action{
		{Keys: action.Keys("a"), Hint: acceptHint, Title: "Accept this hunk or line", Off: unseen, Run: s.onceInView(s.acceptPart)},
		{Keys: action.Keys("x"), Hint: "reject", Title: "Reject this hunk or line", Off: unseen, Run: s.onceInView(func() tea.Cmd { return s.decidePart(reject) })},
		{Keys: action.Keys("e"), Hint: "edit", Title: "Edit this hunk, and accept it", Off: cmp.Or(none, action.Unless(len(it.Hunks) > 0, "There is no hunk to edit")), Run: s.openDraft},
		{Keys: action.Keys("A"), Hint: fileHint, Title: "Accept this whole file", Run: s.onceSeen(s.acceptFile),
			Off: cmp.Or(none, action.Unless(!it.Conflict, "This file has a conflict: decide its hunks one by one"))},
		{Keys: action.Keys("X"), Title: "Reject this whole file", Off: none, Run: s.onceSeen(func() tea.Cmd { return s.decideWhole(reject, it) })},
		{Keys: action.Keys("y"), Hint: "all unflagged", Title: "Accept everything that has no flag",
			Off: action.Unless(unflagged > 0, "Nothing unflagged waits"), Run: s.acceptUnflagged},
		{Keys: action.Keys("c"), Hint: "commit", Title: "Commit what you have accepted to git", Run: func() tea.Cmd { return commit(s.env) }},
		undo,
		{Keys: action.Keys("D"), Title: "Reject every file of this proposal", Off: cmp.Or(none, action.Unless(it.Proposal != nil, "This is a change on disk, and part of no proposal")), Run: s.onceSeen(s.rejectProposal)},
	}
}

func (s *Screen) exploring() []action.Action {
	it, none := s.selected()
	noHunk := cmp.Or(none, action.Unless(len(it.Hunks) > 0, "There is no diff to show"))
	noFile := cmp.Or(none, action.Unless(it.Current.Exists(), "There is no such file on disk"))
	unit := "by line"
	if s.diff.ByLine() {
		unit = "by hunk"
	}
	open := func(external bool) func() tea.Cmd {
		return func() tea.Cmd {
			return s.env.Open(screen.Open{Path: it.Path, Line: s.lineInFile(), External: external})
		}
	}
	return []action.Action{
		{Keys: action.Keys("v"), Hint: unit, Title: "Decide line by line, or by hunk", Off: noHunk, Run: action.Do(func() { s.diff.ToggleByLine(); s.InDetail = true })},
		{Keys: action.Keys("t"), Title: "Read the conversation that this proposal came from",
			Off: cmp.Or(none, action.Unless(it.Proposal != nil && it.Proposal.Session != "", "Only a proposal has a conversation behind it")),
			Run: func() tea.Cmd {
				return s.env.Show(screen.Memory, screen.OpenConversation{File: it.Proposal.Session, From: screen.Review})
			}},
		{Keys: action.Keys("p"), Hint: "next call", Title: "See the next call as it would be after accepting", Off: none, Run: s.preview},
		{Keys: action.Keys("]", "J"), Title: "Go to the next hunk, in this file or the next", Off: none, Run: action.Do(func() { s.jump(1) })},
		{Keys: action.Keys("[", "K"), Title: "Go to the hunk before", Off: none, Run: action.Do(func() { s.jump(-1) })},
		{Keys: action.Keys("o"), Title: "Open the file at this hunk", Off: noFile, Run: open(false)},
		{Keys: action.Keys("E"), Title: "Edit the file in $EDITOR", Off: noFile, Run: open(true)},
		{Keys: action.Keys("H"), Hint: "history", Title: "See the kept versions of this file", Run: func() tea.Cmd {
			if s.shown == nil {
				return PickHistory(s.env)
			}
			return s.openHistory(it.Path, stay)
		}},
	}
}

// lineInFile returns where the current hunk stands in the file on disk, from 1.
func (s *Screen) lineInFile() int {
	switch it := s.shown; {
	case len(it.Hunks) == 0:
		return 0
	case it.Proposal != nil:
		return it.Hunks[s.hunk()].OldStart + 1
	default:
		return it.Hunks[s.hunk()].NewStart + 1
	}
}
