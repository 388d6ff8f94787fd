package browse

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"clawa/home"
	"clawa/home/draft"
	"clawa/tui/action"
	"clawa/tui/editor"
	"clawa/tui/jobs"
	"clawa/tui/privacy"
	"clawa/tui/screen"
	"clawa/tui/share"
	"clawa/tui/source"
)

// Actions implements screen.Screen.
func (s *Screen) Actions() []action.Group {
	typing, name := s.edit != nil || s.held != nil, s.id.String()
	groups := []action.Group{
		{Name: name + ": the tree", Idle: typing || s.panes.InDetail, Actions: s.treeActions()},
		{Name: name + ": the page", Idle: typing || !s.panes.InDetail, Actions: s.pageActions()},
		{Name: name, Idle: typing, Actions: s.fileActions()},
		{Name: name + ": editing", Idle: !typing, Typing: true, Actions: s.editActions()},
	}
	if s.id == screen.Memory {
		groups[2].Actions = append(groups[2].Actions, s.vaultActions()...)
	} else {
		groups[2].Actions = append(groups[2].Actions, action.Action{
			Keys: action.Keys("d"), Hint: "discard", Title: "Discard this copy of text that was never saved", Run: s.askDiscard,
			Off: action.Unless(draft.IsCopy(s.subject.path), "Documents are emptied by editing them, not deleted"),
		})
	}
	return groups
}

func (s *Screen) treeActions() []action.Action {
	n, open := s.shelf.tree.selected(), "read"
	switch {
	case n == nil:
		open = ""
	case n.missing:
		open = "create"
	case s.shelf.tree.isOpen(n):
		open = "close"
	case n.branch():
		open = "open"
	}
	return []action.Action{
		{Keys: action.Keys("enter", "space"), Hint: open, Title: "Read this, or open or close the folder", Run: s.enter},
		{Keys: action.Keys("right", "l"), Title: "Go into the folder or the page", Run: s.stepIn},
		{Keys: action.Keys("left", "h", "esc"), Title: "Close the folder, or go up to it", Run: s.stepOut},
		{Keys: action.Keys("tab"), Title: "Go to the page", Run: func() tea.Cmd { return s.focus(true) }},
	}
}

func (s *Screen) pageActions() []action.Action {
	_, onLink := s.page.Link()
	noLinks := action.Unless(s.page.HasLinks(), "This page has no links")
	return []action.Action{
		{Keys: action.Keys("esc", "left", "h", "tab"), Hint: "back", Title: "Go back to the tree, or to the screen that asked", Run: s.leavePage},
		{Keys: action.Keys("enter"), Hint: "follow", Title: "Follow the link; a web address is copied", Run: s.once(s.follow),
			Off: action.Unless(onLink, "There is no link on this line; f goes to the next")},
		{Keys: action.Keys("f"), Hint: "next link", Title: "Go to the next link", Off: noLinks, Run: func() tea.Cmd { return s.page.NextLink(1) }},
		{Keys: action.Keys("F"), Title: "Go to the link before", Off: noLinks, Run: func() tea.Cmd { return s.page.NextLink(-1) }},
		{Keys: action.Keys("X"), Title: "Forget this line, or its secret, everywhere", Off: s.unlessFile(),
			Run: s.once(func() tea.Cmd { return privacy.ForgetLine(s.env, s.shown.canonical, s.line()) })},
	}
}

func (s *Screen) unlessFile() string {
	if s.subject.kind == chatSubject {
		return "A conversation can only be read"
	}
	return action.Unless(s.subject.kind == fileSubject, "Choose a file first")
}

func (s *Screen) fileActions() []action.Action {
	noFile, noText := s.unlessFile(), action.Unless(s.subject.readable(), "Choose something to read first")
	view := "source"
	if s.page.Source() {
		view = "rendered"
	}
	return []action.Action{
		{Keys: action.Keys("backspace", "ctrl+o"), Hint: "last page", Title: "Go back to where the last link was followed from", Run: s.back,
			Off: action.Unless(len(s.trail) > 0, "No link has been followed")},
		{Keys: action.Keys("e"), Hint: "edit", Title: "Edit this file", Off: noFile, Run: s.startEditing},
		{Keys: action.Keys("E"), Title: "Edit this file in $VISUAL or $EDITOR", Off: noFile, Run: s.editOutside},
		action.Reveal(s.page.Revealed(), action.Unless(len(s.shown.text.Secrets) > 0, "No secret was found here"), s.page.ToggleSecrets),
		{Keys: action.Keys("c"), Hint: "to the cut", Title: "Go to where the budget cuts this document", Run: s.goToCut,
			Off: action.Unless(s.shown.text.Lost > 0, "Nothing is cut off here")},
		{Keys: action.Keys("m"), Hint: action.HintIf(s.shown.meter != nil, "move section"), Title: "Move a section to a page, leaving a link", Off: noFile,
			Run: s.once(func() tea.Cmd { return MoveSection(s.env, s.shown.path, s.line()) })},
		{Keys: action.Keys("b"), Hint: s.hintIn(screen.Memory, s.panes.InDetail, "backlinks"), Title: "List the links to this file", Off: noFile, Run: s.once(s.pickBacklink)},
		{Keys: action.Keys("o"), Hint: s.hintIn(s.id, s.panes.InDetail, "outline"), Title: "Go to a heading", Off: noText, Run: s.once(s.pickHeading)},
		{Keys: action.Keys("s"), Hint: s.hintIn(screen.Documents, true, view), Title: "Switch between the rendered page and its source", Off: noText, Run: s.page.ToggleSource},
		{Keys: action.Keys("S"), Hint: s.hintIn(screen.Documents, true, "share"), Title: "Set who sees this section, or from the tree the whole file", Off: noFile,
			Run: s.once(func() tea.Cmd { return share.Ask(s.env, s.shown.canonical, s.line()) })},
		{Keys: action.Keys("H"), Hint: s.hintIn(screen.Documents, true, "history"), Title: "See this file's earlier versions", Off: noFile,
			Run: s.once(func() tea.Cmd { return s.env.Show(screen.Review, screen.OpenHistory{Path: s.shown.canonical}) })},
		{Keys: action.Keys("W"), Title: "See which providers have been sent this file", Off: noFile,
			Run: s.once(func() tea.Cmd { return privacy.Sent(s.env, s.shown.canonical) })},
		{Keys: action.Keys("z"), Title: "Read at full width, or beside the tree", Off: noText,
			Run: func() tea.Cmd { s.panes.Wide = !s.panes.Wide || !s.panes.InDetail; return s.focus(true) }},
	}
}

// hintIn keeps a hint out of the footer where the room is better spent on others.
func (s *Screen) hintIn(id screen.ID, wanted bool, hint string) string {
	return action.HintIf(s.id == id && wanted, hint)
}

func (s *Screen) vaultActions() []action.Action {
	inVault := s.subject.kind != chatSubject && home.InVault(s.subject.path)
	isNote := s.subject.kind == fileSubject && s.env.Home.Kind(s.subject.path) == home.KindNote
	inTree := func(hint string) string { return s.hintIn(s.id, !s.panes.InDetail, hint) }
	return []action.Action{
		{Keys: action.Keys("M"), Hint: "remember", Title: "Remember this conversation: propose what should last", Run: func() tea.Cmd { return jobs.Remember(s.env, s.subject.path) },
			Off: action.Unless(s.subject.kind == chatSubject, "Choose a conversation first, under Chats")},
		{Keys: action.Keys("]"), Hint: inTree("next list"), Title: "Go to the next list: pages, notes, conversations, health", Run: func() tea.Cmd { return s.turn(1) }},
		{Keys: action.Keys("["), Title: "Go to the list before", Run: func() tea.Cmd { return s.turn(-1) }},
		{Keys: action.Keys("n"), Hint: s.hintIn(s.id, s.shelf == s.shelves[pages], "new"), Title: "Write a new page", Run: s.askNewHere},
		{Keys: action.Keys("r"), Hint: inTree("rename"), Title: "Rename or move this, repairing every link", Run: s.askRename,
			Off: action.Unless(inVault, "Only pages and their folders can be renamed")},
		{Keys: action.Keys("d"), Hint: inTree("delete"), Title: "Delete this", Run: s.askDelete,
			Off: action.Unless(inVault || isNote, "Only pages, their folders and notes can be deleted")},
		{Keys: action.Keys("t"), Hint: "tags", Title: "Browse the tags", Run: s.once(s.pickTag)},
	}
}

func (s *Screen) editActions() []action.Action {
	save := action.Action{Keys: action.Keys("ctrl+s"), Hint: "save", Title: "Save"}
	stop := action.Action{Keys: action.Keys("esc"), Hint: "done", Title: "Close the editor, asking about unsaved text"}
	if s.edit != nil {
		save.Run, stop.Run = func() tea.Cmd { return s.save(s.edit, nil) }, s.stopEditing
		if passing := s.edit.editor.Passing(); passing != nil {
			return slices.Concat(passing, []action.Action{save}, editor.Actions())
		}
	}
	return append([]action.Action{save, stop}, editor.Actions()...)
}

func (s *Screen) goToCut() tea.Cmd {
	text := s.shown.text
	line := source.NewText(text.Text).LineAt(len(text.Text)-text.Lost+1) + 1
	return tea.Batch(s.focus(true), s.page.GoTo(line, s.pageSize().H/2))
}
