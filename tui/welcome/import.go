package welcome

import (
	"errors"

	tea "charm.land/bubbletea/v2"

	"clawa/home"
	"clawa/home/importer"
	"clawa/home/setup"
	"clawa/memory/plain"
	"clawa/tui/theme"
	"clawa/tui/ui"
)

func (m *Model) askSource() *step {
	return &step{
		stage: stage{1, 2}, title: "Where does your agent live now?",
		about: "Name its OpenClaw workspace or Hermes home. That folder is only read, never changed.",
		field: ui.NewField("", "type a path, or drop a folder"), choices: suggest(m.user.oldHomes...),
		aside: func(t *theme.Theme, size ui.Size) sheet {
			return sheet{title: "What goes where", lines: ui.Empty(t, size, "You see the mapping first",
				"No line is lost: what is over a budget moves to a linked page.", "", "Credentials and settings stay behind.")}
		},
		submit: func(typed string) tea.Cmd {
			return try(m, "Reading", func() (*importer.Mapping, error) {
				if typed == "" {
					return nil, errors.New("name the folder that holds SOUL.md")
				}
				dir, err := existing(typed)
				if err != nil {
					return nil, err
				}
				return importer.Read(dir)
			}, func(mapping *importer.Mapping) tea.Cmd { return m.next(m.askDestination(mapping)) })
		},
	}
}

func (m *Model) askDestination(mapping *importer.Mapping) *step {
	shown := cached(func(t *theme.Theme, size ui.Size) sheet { return mapped(t, size.W, mapping) })
	s := m.placeStep(mapping.Plan, func(plan setup.Plan) tea.Cmd {
		m.plan = plan
		return m.next(m.confirm("Import it", shown))
	})
	s.stage, s.aside = stage{2, 2}, shown
	return s
}

func mapped(t *theme.Theme, width int, mapping *importer.Mapping) sheet {
	var lines []string
	for _, move := range mapping.Moves {
		text := plain.Line(move.From) + t.Accent.Render(" → ") + plain.Line(move.To)
		if detail := t.Muted.Render(move.Detail()); ui.Width(text+detail) < width {
			lines = append(lines, ui.Spread(text, detail, width))
		} else {
			lines = append(lines, ui.Outdent(text, width)...)
			for _, line := range ui.Wrap(detail, width) {
				lines = append(lines, ui.Right(line, width))
			}
		}
	}
	if len(mapping.Left) > 0 {
		lines = append(lines, "", ui.Heading(t, "Left behind", width))
	}
	for _, left := range mapping.Left {
		lines = append(lines, ui.Outdent(plain.Line(left.Path)+" "+t.Muted.Render(left.Reason), width)...)
	}
	return sheet{title: "From " + home.Tilde(mapping.Source), lines: lines}
}
