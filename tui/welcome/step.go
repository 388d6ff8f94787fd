package welcome

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"clawa/tui/theme"
	"clawa/tui/ui"
)

// step is one page of the walkthrough: a question, and beside it what the answer shapes.
type step struct {
	stage        stage
	title, about string

	// With a field, the choices are suggestions and submit takes the answer.
	choices []choice
	field   *ui.Field
	submit  func(answer string) tea.Cmd
	skip    func() tea.Cmd // Nil if an answer is needed.
	aside   aside

	list     ui.List
	scroll   ui.Scroller
	problem  error
	choiceAt struct{ y, lines int } // Where the choices were drawn, for the mouse.
}

// stage is how far along a step is. The zero stage shows no progress.
type stage struct{ at, of int }

type choice struct {
	label, detail string
	run           func() tea.Cmd
}

// aside draws what is shown beside a question.
type aside func(t *theme.Theme, size ui.Size) sheet

type sheet struct {
	title string
	lines []string
	focus int // A line to keep in view, from 1.
}

func suggest(labels ...string) (choices []choice) {
	for _, label := range labels {
		if label != "" {
			choices = append(choices, choice{label: label})
		}
	}
	return choices
}

// suggesting reports whether enter would take a choice rather than typed text.
func (s *step) suggesting() bool {
	return len(s.choices) > 0 && (s.field == nil || s.field.Value() == "")
}

// answer is what enter would give now.
func (s *step) answer() string {
	if i, _ := s.list.Cursor(); s.suggesting() {
		return s.choices[i].label
	}
	return strings.TrimSpace(s.field.Value())
}

func (s *step) enter() tea.Cmd {
	if s.field != nil {
		return s.submit(s.answer())
	}
	i, _ := s.list.Cursor()
	return s.choices[i].run()
}

func (s *step) update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case tea.MouseWheelMsg:
		s.scroll.Update(msg)
	case tea.MouseClickMsg:
		if y := msg.Y - s.choiceAt.y; s.suggesting() && y >= 0 && y < s.choiceAt.lines*len(s.choices) {
			s.list.Select(y / s.choiceAt.lines)
			if s.field == nil {
				return s.enter()
			}
		}
	case tea.KeyPressMsg:
		switch key := msg.String(); {
		case key == "enter":
			return s.enter()
		case key == "tab" && s.skip != nil:
			return s.skip()
		case key == "pgup" || key == "pgdown":
			s.scroll.Update(msg)
			return nil
		case s.field == nil || key == "up" || key == "down":
			s.list.Update(msg)
			return nil
		case key == "right" && s.suggesting():
			s.field.SetValue(s.answer())
			return nil
		}
	}
	if s.field != nil && s.field.Update(msg) {
		s.problem = nil
	}
	return nil
}
