package overview

import (
	"cmp"
	"os/exec"
	"strings"

	tea "charm.land/bubbletea/v2"

	"clawa/home"
	"clawa/home/check"
	"clawa/home/pi"
	"clawa/home/portrait"
	"clawa/home/prompt"
	"clawa/memory/plain"
	"clawa/tui/action"
	"clawa/tui/browse"
	"clawa/tui/dialog"
	"clawa/tui/privacy"
	"clawa/tui/screen"
)

// Actions implements screen.Screen.
func (s *Screen) Actions() []action.Group {
	f, found := s.finding()
	fix, fixable := s.remedy(f)
	_, _, selected := s.selected()
	nothing := action.Unless(selected, "Nothing is selected")
	noText := cmp.Or(nothing, action.Unless(!s.onPortrait(), "A picture cannot be edited here"))
	opens := func(request screen.Open) func() tea.Cmd { return func() tea.Cmd { return s.open(request) } }
	turn := func(by pane) func() tea.Cmd {
		return func() tea.Cmd { s.focus = (s.focus + by) % paneCount; return nil }
	}
	return []action.Group{
		{Name: "Home: a finding", Idle: s.focus != findingsPane, Actions: []action.Action{
			{Keys: action.Keys("f"), Hint: fix.Hint, Title: "Fix this finding", Off: action.Unless(fixable, "This one needs your hand: press e to edit"), Run: fix.Run},
			{Keys: action.Keys("d"), Hint: "dismiss", Title: "Dismiss this finding for good", Off: action.Unless(found && check.Dismissible(f), "Only a secret, an account id or hidden text can be dismissed"),
				Run: func() tea.Cmd { return s.dismiss(f) }},
		}},
		{Name: "Home", Actions: []action.Action{
			{Keys: action.Keys("enter"), Hint: "open", Title: "Go to what is selected", Off: nothing, Run: opens(screen.Open{})},
			{Keys: action.Keys("e"), Hint: "edit", Title: "Edit it", Off: noText, Run: opens(screen.Open{Edit: true})},
			{Keys: action.Keys("E"), Title: "Edit it in $EDITOR", Off: noText, Run: opens(screen.Open{External: true})},
			{Keys: action.Keys("tab", "right", "l"), Hint: "next pane", Title: "Go to the next pane", Run: turn(1)},
			{Keys: action.Keys("shift+tab", "left", "h"), Title: "Go to the pane before", Run: turn(paneCount - 1)},
			{Keys: action.Keys("c"), Hint: "chat", Title: "Talk to your agent, in Pi", Run: s.chat},
		}},
	}
}

// selected returns the file under the cursor, and the line that matters there.
func (s *Screen) selected() (path string, line int, ok bool) {
	i, ok := s.lists[s.focus].Cursor()
	switch {
	case !ok:
		return "", 0, false
	case s.focus == waitingPane:
		return s.waiting[i].Path, 0, true
	case s.focus == budgetsPane:
		return s.budgets.documents[i].Path, s.budgets.documents[i].CutLine, true
	}
	return s.findings.folded[i].Path, s.findings.folded[i].Line, true
}

func (s *Screen) onPortrait() bool {
	path, _, _ := s.selected()
	return portrait.Named(path)
}

func (s *Screen) open(request screen.Open) tea.Cmd {
	request.Path, request.Line, _ = s.selected()
	switch {
	case request.Edit || request.External:
	case s.focus == waitingPane:
		return s.env.Show(screen.Review, screen.OpenChange{Path: request.Path})
	case s.onPortrait():
		return s.env.Show(screen.NextCall, nil)
	}
	return s.env.Open(request)
}

// remedy returns the Hint and Run of what clawa can do about f.
func (s *Screen) remedy(f home.Finding) (action.Action, bool) {
	h := s.env.Home
	if remedy, ok := check.RemedyFor(f); ok {
		return action.Action{Hint: remedy.Label, Run: func() tea.Cmd {
			return s.env.Do("Fixing "+f.Path, func() (string, error) {
				done, err := check.Fix(h, f)
				return strings.TrimSuffix(plain.Sentence(done), "."), err
			}, s.recheck)
		}}, true
	}
	switch {
	case f.Rule == check.RuleSecret && f.Line > 0:
		return action.Action{Hint: "forget it", Run: func() tea.Cmd { return privacy.ForgetLine(s.env, f.Path, f.Line) }}, true
	case f.Rule == prompt.RuleCut || f.Rule == prompt.RuleDropped:
		return action.Action{Hint: "move section", Run: func() tea.Cmd { return browse.MoveSection(s.env, f.Path, 0) }}, true
	}
	return action.Action{}, false
}

// recheck is for fixes that the watcher cannot see, such as a change of mode.
func (s *Screen) recheck() tea.Cmd { return s.loadFindings() }

func (s *Screen) dismiss(f home.Finding) tea.Cmd {
	h := s.env.Home
	body := plain.Line(where(f)+" "+f.Message) + "\n\nThat text will no longer be reported or masked, wherever it stands. It will be sent as it is."
	return s.env.Ask(dialog.Confirm("Is it harmless?", body, "Yes, dismiss it for good", func() tea.Cmd {
		return s.env.Do("Dismissing", func() (string, error) { return "Dismissed", h.Dismiss(f.Key) }, s.recheck)
	}))
}

// chat lends the terminal to Pi until it ends.
func (s *Screen) chat() tea.Cmd {
	h := s.env.Home
	return screen.Go(func() (*exec.Cmd, error) { return pi.Chat(h, false, nil) }, func(cmd *exec.Cmd, err error) tea.Cmd {
		if err != nil {
			return s.env.Fail(err)
		}
		return screen.Exec(cmd, s.env.Fail)
	})
}
