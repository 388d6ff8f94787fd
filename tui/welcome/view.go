package welcome

import (
	"slices"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"clawa/memory/plain"
	"clawa/tui/theme"
	"clawa/tui/ui"
)

const (
	// The page stops growing, and is centred, past this size.
	widest, tallest = 132, 30
	soloWidth       = 58
	margin          = 2
)

// View implements tea.Model.
func (m *Model) View() tea.View {
	page := ui.Size{W: min(m.size.W, widest), H: min(m.size.H, tallest)}
	x, y := (m.size.W-page.W)/2, (m.size.H-page.H)/2
	body := m.body(ui.Size{W: page.W, H: max(page.H-2, 0)})
	m.step().choiceAt.y += y + 1
	lines := make([]string, y)
	for _, line := range ui.Block(slices.Concat([]string{m.header(page.W)}, body, []string{m.footer(page.W)}), page) {
		lines = append(lines, ui.Spaces(x)+line)
	}
	return tea.View{Content: strings.Join(lines, "\n"), AltScreen: true, MouseMode: tea.MouseModeCellMotion, WindowTitle: "clawa"}
}

func (m *Model) header(width int) string {
	t, stage := m.theme, m.step().stage
	if m.step().aside == nil {
		return ""
	}
	progress := ""
	if stage.of > 0 {
		progress = t.Accent.Render(strings.Repeat("● ", stage.at)) + t.Faint.Render(strings.Repeat("○ ", stage.of-stage.at)) +
			t.Muted.Render(" "+strconv.Itoa(stage.at)+" of "+strconv.Itoa(stage.of)+" ")
	}
	return ui.Spread(ui.Spaces(margin)+t.Gradient("clawa"), progress, width)
}

func (m *Model) footer(width int) string {
	t, s := m.theme, m.step()
	var hints []string
	hint := func(on bool, key, does string) {
		if on && ui.Width(strings.Join(hints, "  ")+key+does)+2*margin < width {
			hints = append(hints, ui.Hint(t, key, does))
		}
	}
	hint(true, "enter", "go on")
	hint(s.suggesting() && len(s.choices) > 1, "↑↓", "choose")
	hint(s.suggesting() && s.field != nil, "→", "reword")
	hint(s.skip != nil, "tab", "skip")
	hint(len(m.trail) > 1, "esc", "back")
	hint(s.scroll.Overflows(), "pgdown", "read on")
	hint(s.field == nil, "q", "quit")
	hint(s.field != nil, "ctrl+c", "quit")
	if m.busy != "" {
		hints = []string{t.Glow.Render("◌ " + m.busy + "…")}
	}
	if s.aside == nil {
		return ui.Center(strings.Join(hints, "  "), width)
	}
	return ui.Spaces(margin) + strings.Join(hints, "  ")
}

func (m *Model) body(size ui.Size) []string {
	t, s := m.theme, m.step()
	if s.aside == nil {
		return s.viewAlone(t, size)
	}
	if size.W < ui.Narrow {
		question := s.viewQuestion(t, size)
		return ui.Block(append(question, s.viewAside(t, ui.Size{W: size.W, H: size.H - len(question)})...), size)
	}
	left := ui.Size{W: size.W * 9 / 20, H: size.H}
	return ui.Beside(ui.Block(s.viewQuestion(t, left), left), s.viewAside(t, ui.Size{W: size.W - left.W, H: size.H}))
}

// viewAlone draws a step that has nothing beside it, under the name.
func (s *step) viewAlone(t *theme.Theme, size ui.Size) []string {
	width := min(size.W, soloWidth)
	question := s.viewQuestion(t, ui.Size{W: width, H: size.H})
	var lines []string
	if len(question)+len(wordmark()) <= size.H {
		for _, line := range wordmark() {
			lines = append(lines, ui.Spaces(margin)+t.Gradient(line))
		}
	}
	top := max(size.H-len(lines)-len(question), 0) / 2
	s.choiceAt.y += top + len(lines)
	lines = append(lines, question...)
	for i, line := range lines {
		lines[i] = ui.Spaces((size.W-width)/2) + line
	}
	return ui.Block(append(make([]string, top), lines...), size)
}

func wordmark() []string {
	return []string{
		"    ╷              ",
		"╭─╴ │ ╭─╮ ╷ ╷ ╷ ╭─╮",
		"╰─╴ ╰ ╰─┴ ╰─┴─╯ ╰─┴",
	}
}

// viewQuestion gives up the explanation, from its end, before any of the answer.
func (s *step) viewQuestion(t *theme.Theme, size ui.Size) []string {
	width := size.W - 2*margin
	var answer []string
	if s.field != nil {
		answer = append(answer, s.field.Render(t, width), ui.Rule(t, "", width))
	}
	if s.problem != nil {
		answer = append(answer, ui.Hang(ui.Error(t, "")+" ", t.Error.Render(plain.Text(s.problem.Error())), width)...)
	}
	choices := s.viewChoices(t, width)
	lines := slices.Concat([]string{""}, ui.Wrap(t.Heading.Render(s.title), width), []string{""})
	about := ui.Wrap(s.about, width)
	lines = append(lines, about[:max(min(len(about), size.H-len(lines)-len(answer)-len(choices)-1), 0)]...)
	lines = slices.Concat(lines, []string{""}, answer)
	s.choiceAt.y = len(lines)
	lines = append(lines, choices...)
	for i, line := range lines {
		lines[i] = ui.Spaces(margin) + line
	}
	return lines
}

// viewChoices gives every choice as many lines as the longest needs.
func (s *step) viewChoices(t *theme.Theme, width int) (lines []string) {
	if !s.suggesting() {
		return nil
	}
	texts := make([][]string, len(s.choices))
	cursor, _ := s.list.Cursor()
	s.choiceAt.lines = 1
	for i, c := range s.choices {
		mark, label := "  ", plain.Line(c.label)
		if i == cursor {
			mark, label = t.Key.Render(theme.MarkCursor)+" ", t.Bold.Render(label)
		}
		if c.detail != "" {
			label += "\n" + t.Muted.Render(c.detail)
		}
		texts[i] = ui.Hang(mark, label, width)
		s.choiceAt.lines = max(s.choiceAt.lines, len(texts[i]))
	}
	for i, text := range texts {
		for n, line := range ui.Block(text, ui.Size{W: width, H: s.choiceAt.lines}) {
			if i == cursor && n < len(text) {
				line = theme.Shade(line, t.Colors.Selection)
			}
			lines = append(lines, line)
		}
	}
	return lines
}

func (s *step) viewAside(t *theme.Theme, size ui.Size) []string {
	inner := ui.Inner(size)
	if inner.H == 0 || inner.W == 0 {
		return ui.Block(nil, size)
	}
	sheet := s.aside(t, inner)
	if sheet.focus > inner.H-2 && s.scroll.Top == 0 {
		s.scroll.Top = sheet.focus - inner.H/2
	}
	lines := s.scroll.Window(sheet.lines, inner.H)
	return ui.Pane{Title: plain.Line(sheet.title), Scroll: s.scroll.Position()}.Render(t, size, lines)
}
