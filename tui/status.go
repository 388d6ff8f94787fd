package tui

import (
	"clawa/memory/plain"
	"clawa/tui/theme"
	"clawa/tui/ui"
)

type noticeKind int

const (
	noticeDone noticeKind = iota
	noticeRefusal
	noticeFailure
)

// status is what the footer says in place of its hints.
type status struct {
	kind     noticeKind
	notice   string
	tasks    []string
	quitting bool // Once the tasks end.
}

func (s *status) show(kind noticeKind, text string) { s.kind, s.notice = kind, text }

func (s *status) clear() { s.notice = "" }

// lines wraps the notice, since half an error is no use.
func (s *status) lines(t *theme.Theme, width int) []string {
	if s.notice == "" {
		return nil
	}
	mark, style := theme.MarkGood, t.Good
	switch s.kind {
	case noticeRefusal:
		mark, style = theme.MarkWarning, t.Warning
	case noticeFailure:
		mark, style = theme.MarkError, t.Error
	}
	lines := ui.Wrap(plain.Text(s.notice), width-4)
	for i, line := range lines {
		lines[i], mark = ui.Fit(" "+style.Render(mark+" "+line), width), " "
	}
	return lines
}

// task names the newest work in progress.
func (s *status) task(t *theme.Theme) string {
	if len(s.tasks) == 0 {
		return ""
	}
	text := plain.Line(s.tasks[len(s.tasks)-1]) + "…"
	if s.quitting {
		text += " then quitting"
	}
	return t.Glow.Render("◌ " + text)
}
