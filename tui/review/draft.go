package review

import (
	"errors"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	drafts "clawa/home/draft"
	"clawa/memory"
	"clawa/memory/diff"
	"clawa/memory/plain"
	"clawa/memory/scan"
	"clawa/tui/action"
	"clawa/tui/dialog"
	"clawa/tui/editor"
	"clawa/tui/source"
	"clawa/tui/ui"
)

var errHunkGone = errors.New("this hunk has changed since you began, so nothing was saved; copy your text with ctrl+a and ctrl+c, then press esc")

// A draft is the owner's text for one hunk, edited below the diff.
type draft struct {
	above    panes // The diff as it was when editing began.
	hunk     diff.Hunk
	editor   *editor.Model
	original string
	ending   string // Of the last line; kept out of the editor, where it would show as one more.
}

func (s *Screen) openDraft() tea.Cmd {
	e, h := s.shown, s.shown.Hunks[s.hunk()]
	whole, start, lines := e.AfterText, h.NewStart, h.New
	if len(lines) == 0 { // To edit a deletion is to keep some of it.
		whole, start, lines = e.BeforeText, h.OldStart, h.Old
	}
	text := strings.Join(lines, "")
	d := &draft{above: panes{env: s.env}, hunk: h, original: strings.TrimSuffix(strings.TrimSuffix(text, "\n"), "\r")}
	d.ending = text[len(d.original):]
	offset := len(strings.Join(diff.Split(whole)[:start], ""))
	d.editor = editor.New(d.original, editor.Options{
		Markdown: memory.IsPage(e.Path),
		Secrets:  secretsBetween(s.queue.scanner, whole[:offset], whole[offset+len(d.original):]),
	})
	d.above.show(e, s.hunk())
	s.draft = d
	return nil
}

// secretsBetween scans a part of a file in its place, since what marks a secret
// may be on a line outside the part.
func secretsBetween(scanner *scan.Scanner, head, tail string) func(string) []source.Span {
	return func(text string) (spans []source.Span) {
		for _, m := range scanner.Secrets(head + text + tail) {
			if from, to := max(m.Start-len(head), 0), min(m.End-len(head), len(text)); from < to {
				spans = append(spans, source.Span{Start: from, End: to})
			}
		}
		return spans
	}
}

func (d *draft) unsaved() bool { return d != nil && d.editor.Text() != d.original }

func (s *Screen) draftSizes() (above, below ui.Size) {
	size := s.env.Size
	return ui.Size{W: size.W, H: size.H / 2}, ui.Size{W: size.W, H: size.H - size.H/2}
}

func (s *Screen) draftView() []string {
	t, d := s.env.Theme, s.draft
	above, below := s.draftSizes()
	d.editor.SetSize(ui.Inner(below))
	lines := d.editor.View(t)
	return append(d.above.diffPane(ui.Pane{}, above, true),
		ui.Pane{Title: "Your text for this hunk", Focused: true, Scroll: d.editor.Position()}.Render(t, below, lines)...)
}

func (s *Screen) editDraft(msg tea.Msg) tea.Cmd {
	above, _ := s.draftSizes()
	inside := func(at tea.Mouse) tea.Mouse {
		at.X, at.Y = at.X-ui.PaneLeft, at.Y-above.H-ui.PaneTop
		return at
	}
	switch at := msg.(type) {
	case tea.MouseWheelMsg:
		if at.Y < above.H {
			s.draft.above.diff.Update(msg)
			return nil
		}
	case tea.MouseClickMsg:
		msg = tea.MouseClickMsg(inside(at.Mouse()))
	case tea.MouseMotionMsg:
		msg = tea.MouseMotionMsg(inside(at.Mouse()))
	}
	return s.draft.editor.Update(msg)
}

func (s *Screen) draftActions() action.Group {
	closing := []action.Action{{Keys: action.Keys("esc"), Hint: "cancel", Title: "Leave the hunk as it was", Run: func() tea.Cmd { return s.Leave(stay) }}}
	if s.draft != nil && s.draft.editor.Passing() != nil {
		closing = s.draft.editor.Passing()
	}
	return action.Group{Name: "Review: editing a hunk", Idle: s.draft == nil, Typing: true, Actions: slices.Concat([]action.Action{
		{Keys: action.Keys("ctrl+s"), Hint: "accept this text", Title: "Accept the hunk with this text", Run: func() tea.Cmd { return s.saveDraft(stay) }},
	}, closing, editor.Actions())}
}

func stay() tea.Cmd { return nil }

// saveDraft looks the hunk up again, as other parts of the file may have changed meanwhile.
func (s *Screen) saveDraft(then func() tea.Cmd) tea.Cmd {
	d := s.draft
	if d == nil { // An earlier save ended while Leave was asking.
		return then()
	}
	text := d.editor.Text()
	if text != "" {
		text += d.ending
	}
	if s.shown == nil || s.shown.Key() != d.above.shown.Key() {
		return s.env.Fail(errHunkGone)
	}
	found := s.shown.find(d.hunk)
	if found < 0 {
		return s.env.Fail(errHunkGone)
	}
	return s.rewrite(s.shown.Item, found, text, func() tea.Cmd {
		if s.draft == d {
			s.draft = nil
		}
		return then()
	})
}

// Leave implements screen.Drafting.
func (s *Screen) Leave(then func() tea.Cmd) tea.Cmd {
	discard := func() tea.Cmd { s.draft = nil; return then() }
	if !s.draft.unsaved() {
		return discard()
	}
	return s.env.Ask(&dialog.Choice{
		Title: "Unsaved text", Body: "You have edited a hunk of " + plain.Line(s.draft.above.shown.Path) + ".",
		Options: []dialog.Option{
			{Key: "k", Label: "Keep editing"},
			{Key: "s", Label: "Accept the hunk with your text", Run: func() tea.Cmd { return s.saveDraft(then) }},
			{Key: "d", Label: "Discard your text", Run: discard},
		},
	})
}

// Rescue implements screen.Drafting.
func (s *Screen) Rescue() string {
	if !s.draft.unsaved() {
		return ""
	}
	path, text := s.draft.above.shown.Path, s.draft.editor.Text()
	name, err := drafts.Copy(s.env.Home, path, []byte(text))
	if err != nil {
		return err.Error() + ". This was your unsaved text:\n" + text
	}
	return "Your unsaved text for a hunk of " + path + " is in " + name
}
