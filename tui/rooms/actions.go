package rooms

import (
	tea "charm.land/bubbletea/v2"

	"clawa/home"
	"clawa/tui/action"
	"clawa/tui/crew"
	"clawa/tui/screen"
	"clawa/tui/share"
)

// Actions implements screen.Screen.
func (s *Screen) Actions() []action.Group {
	r := s.selected()
	inTable := r.kind == tableRow && s.InDetail
	cell, onCell := s.cell()
	noCell := action.Unless(onCell, "Nothing to share yet")
	talk, spoke := s.door.talks[r.room.Key]
	waits := r.room.Waiting != 0
	open := "read"
	if r.kind == tableRow {
		open = "choose what to share"
	}
	return s.Crossing(s.env.Size, []action.Group{
		{Name: "Rooms: a room that knocked", Idle: r.kind != knockRow, Actions: []action.Action{
			{Keys: action.Keys("a"), Hint: "admit as " + r.room.Tier.String(), Title: "Admit this room at the tier shown",
				Off: action.Unless(s.sight().detail, "Press enter to see what it would get first"), Run: s.onceSeen(func() tea.Cmd { return s.admit(r.room.Entry) })},
			{Keys: action.Keys("t"), Hint: "other tier", Title: "Admit this room at another tier", Run: func() tea.Cmd { return s.askTier(r.room.Entry, r.knock.Sender) }},
			{Keys: action.Keys("d"), Hint: "dismiss", Title: "Forget that this room knocked", Run: s.onceSeen(func() tea.Cmd { return s.dismiss(r.room.Key) })},
		}},
		{Name: "Rooms: a listed room", Idle: r.kind != roomRow, Actions: []action.Action{
			{Keys: action.Keys("v"), Hint: "review", Title: "Review the change that waits for this room", Off: action.Unless(waits, "No change waits for this room"),
				Run: func() tea.Cmd { return s.env.Show(screen.Review, screen.OpenChange{Path: home.ConfigPath}) }},
			{Keys: action.Keys("t"), Hint: "tier", Title: "Change this room's tier", Run: func() tea.Cmd { return s.askTier(r.room.Entry, r.room.Owner) }},
			{Keys: action.Keys("p"), Hint: "next call", Title: "See the next call as this room gets it",
				Run: func() tea.Cmd {
					return s.env.Show(screen.NextCall, screen.ViewCall{From: screen.Rooms, Key: r.room.Key})
				}},
			{Keys: action.Keys("c"), Hint: "conversation", Title: "Read this room's conversation", Off: action.Unless(spoke, "This room has not spoken yet"),
				Run: func() tea.Cmd {
					return s.env.Show(screen.Memory, screen.OpenConversation{File: talk.file, From: screen.Rooms})
				}},
			{Keys: action.Keys("d"), Hint: "remove", Title: "Remove this room from the list", Run: s.onceSeen(func() tea.Cmd { return s.remove(r.room.Key) })},
			{Keys: action.Keys("r"), Hint: "rename", Title: "Name this room", Off: action.Unless(!waits && r.room.Problem == "", "Settle this room's tier first"),
				Run: func() tea.Cmd { return s.askName(r.room.Entry) }},
		}},
		{Name: "Rooms: who sees what", Idle: !inTable, Actions: []action.Action{
			{Keys: action.Keys("S", "enter", "space"), Hint: "share", Title: "Set who sees this page or section", Off: noCell,
				Run: func() tea.Cmd { return share.Ask(s.env, cell.path, cell.line) }},
			{Keys: action.Keys("o"), Hint: "open", Title: "Open this page or section", Off: noCell,
				Run: func() tea.Cmd { return s.env.Open(screen.Open{Path: cell.path, Line: cell.line}) }},
			{Keys: action.Keys("e"), Hint: "edit", Title: "Edit this page or section", Off: noCell,
				Run: func() tea.Cmd { return s.env.Open(screen.Open{Path: cell.path, Line: cell.line, Edit: true}) }},
		}},
	}, []action.Group{
		{Name: "Rooms: the list", Idle: s.InDetail, Actions: []action.Action{
			s.In(open, "Go to the right-hand pane"),
		}},
		{Name: "Rooms: the right-hand pane", Idle: !s.InDetail, Actions: []action.Action{
			s.Out(),
		}},
	}, []action.Group{
		{Name: "Rooms: outside the table", Idle: inTable, Actions: []action.Action{
			{Keys: action.Keys("S"), Title: "Choose what to share", Run: action.Do(func() { s.list.Select(0); s.follow, s.InDetail = "", true })},
			{Keys: action.Keys("e"), Title: "Edit the trust list by hand", Run: func() tea.Cmd { return s.editList(false) }},
			{Keys: action.Keys("E"), Title: "Edit the trust list in $EDITOR", Run: func() tea.Cmd { return s.editList(true) }},
		}},
		{Name: "Rooms", Actions: []action.Action{
			{Keys: action.Keys("n"), Hint: "new room", Title: "Admit a room by its key", Run: s.askKey},
			{Keys: action.Keys("D"), Hint: "Discord", Title: "Set up Discord", Run: func() tea.Cmd { return crew.SetUpDiscord(s.env) }},
		}},
	})
}

func (s *Screen) editList(external bool) tea.Cmd {
	return s.env.Open(screen.Open{Path: home.ConfigPath, Edit: !external, External: external})
}
