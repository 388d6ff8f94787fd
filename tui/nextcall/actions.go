package nextcall

import (
	"cmp"

	tea "charm.land/bubbletea/v2"

	"clawa/home"
	"clawa/home/prompt"
	"clawa/tui/action"
	"clawa/tui/browse"
	"clawa/tui/privacy"
	"clawa/tui/screen"
	"clawa/tui/share"
)

// Actions implements screen.Screen.
func (s *Screen) Actions() []action.Group {
	e := s.parts.selected()
	path, line := e.row.Path, 0
	if e.text != nil {
		line = e.text.line()
	}
	real := action.Unless(s.asked.Overlay == nil, "This call is only what might be: esc goes back")
	file := cmp.Or(real, action.Unless(path != "" && s.home.Kind(path) != home.KindOther, "This is not a text file of the home"))
	_, oversized := s.oversized()
	open := func(request screen.Open) func() tea.Cmd {
		request.Path, request.Line = path, line
		return func() tea.Cmd { return s.env.Open(request) }
	}
	return s.Crossing(s.env.Size, []action.Group{
		{Name: "Next call: its parts", Idle: s.wire != nil, Actions: []action.Action{
			{Keys: action.Keys("s"), Hint: "shrink", Title: "Shrink the portrait to what is sent", Off: action.Unless(oversized, "This is not an oversized portrait"), Run: s.shrink},
			{Keys: action.Keys("e"), Hint: "edit", Title: "Edit this file here", Off: file, Run: open(screen.Open{Edit: true})},
			{Keys: action.Keys("S"), Hint: action.HintIf(s.shared(), "share"), Title: "Set who sees the section at the top", Off: file,
				Run: func() tea.Cmd { return share.Ask(s.env, path, line) }},
			{Keys: action.Keys("m"), Hint: action.HintIf(e.row.Lost != "", "move section"), Title: "Move a section of this document to memory",
				Off: cmp.Or(file, action.Unless(e.row.Kind == prompt.KindDocument, "Only a living document has a budget")),
				Run: func() tea.Cmd { return browse.MoveSection(s.env, path, 0) }},
			{Keys: action.Keys("r"), Hint: "view as room", Title: "See the call that a room gets", Off: real, Run: s.askRoom},
			{Keys: action.Keys("w"), Hint: "exact request", Title: "See the exact request, from a dry run of Pi", Run: s.runDry,
				Off: cmp.Or(real, action.Unless(s.call != nil && s.call.Room.Tier.Heard(), "There is no call to show"))},
			{Keys: action.Keys("E"), Title: "Edit this file in $EDITOR", Off: file, Run: open(screen.Open{External: true})},
			{Keys: action.Keys("W"), Title: "See which providers have been sent this file", Off: action.Unless(path != "", "This is not a file of the home"),
				Run: func() tea.Cmd { return privacy.Sent(s.env, path) }},
			{Keys: action.Keys("o"), Title: "Open this file", Off: file, Run: open(screen.Open{})},
		}},
		{Name: "Next call: the exact request", Idle: s.wire == nil, Actions: []action.Action{
			{Keys: action.Keys("e"), Hint: "draft", Title: "Write the draft message", Off: action.Unless(!target(s.asked).IsPulse(), "A pulse's message is its PULSE.md"), Run: s.askDraft},
			{Keys: action.Keys("w"), Hint: "run again", Title: "Run Pi dry again", Off: action.Unless(!s.wire.running(), "Pi is running"), Run: s.runDry},
		}},
		{Name: "Next call", Actions: []action.Action{
			action.Reveal(s.reveal, action.Unless(s.reveal || s.sendsSecret(), "No secret would be sent"), s.toggleReveal),
		}},
	}, []action.Group{
		{Name: "Next call: the list", Idle: s.InDetail, Actions: []action.Action{
			{Keys: action.Keys("esc"), Hint: "back", Title: "Go back to the terminal's call, or the screen that asked",
				Off: action.Unless(s.wire != nil || s.asked.From != 0 || s.asked.Key != "", "This is the terminal's call"), Run: s.back},
			s.In("read", "Go to the text"),
		}},
		{Name: "Next call: the text", Idle: !s.InDetail, Actions: []action.Action{
			s.Out(),
		}},
	}, nil)
}

func (s *Screen) back() tea.Cmd {
	if s.wire != nil {
		s.wire = nil
		return nil
	}
	from := s.asked.From
	if s.reset(screen.ViewCall{}); from != 0 {
		return tea.Batch(s.load(), s.env.Show(from, nil))
	}
	return s.load()
}

func (s *Screen) sendsSecret() bool {
	if s.wire != nil {
		return s.wire.revealed != nil
	}
	return s.call != nil && s.call.Exposed
}

func (s *Screen) toggleReveal() tea.Cmd {
	if s.reveal, s.stale = !s.reveal, true; s.wire != nil {
		s.wire.show(s.reveal)
	}
	return s.load()
}
