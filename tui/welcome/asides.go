package welcome

import (
	"maps"
	"slices"
	"strings"

	"clawa/home"
	"clawa/home/setup"
	"clawa/memory/plain"
	"clawa/tui/picture"
	"clawa/tui/theme"
	"clawa/tui/ui"
)

// cached draws an aside that never changes only once for each size and theme.
func cached(draw aside) aside {
	var last sheet
	var lastTheme *theme.Theme
	var lastSize ui.Size
	return func(t *theme.Theme, size ui.Size) sheet {
		if t != lastTheme || size != lastSize {
			last, lastTheme, lastSize = draw(t, size), t, size
		}
		return last
	}
}

// shaping shows a file as the answers make it, marking the lines that differ
// between the two sets of answers.
func shaping(file string, answers func(answered bool) setup.Answers) aside {
	return func(t *theme.Theme, size ui.Size) sheet {
		// The templates are embedded and tested; creating would report their error.
		now, _ := answers(true).Files()
		other, _ := answers(false).Files()
		unchanged := strings.Split(string(other[file]), "\n")
		s := sheet{title: file}
		for i, line := range strings.Split(strings.TrimSpace(string(now[file])), "\n") {
			if i < len(unchanged) && line != unchanged[i] && s.focus == 0 {
				s.focus = len(s.lines) + 1
				for _, row := range ui.Outdent(t.Glow.Bold(true).Render(plain.Line(line)), size.W) {
					s.lines = append(s.lines, theme.Shade(ui.Fit(row, size.W), t.Colors.Selection))
				}
			} else {
				s.lines = append(s.lines, markdown(t, line, size.W)...)
			}
		}
		return s
	}
}

// markdown shows text as it is, with headings and comments set apart.
func markdown(t *theme.Theme, text string, width int) (lines []string) {
	for line := range strings.SplitSeq(plain.Text(text), "\n") {
		switch {
		case strings.HasPrefix(line, "#"):
			line = t.Heading.Render(line)
		case strings.HasPrefix(line, "<"):
			line = t.Muted.Render(line)
		}
		lines = append(lines, ui.Outdent(line, width)...)
	}
	return lines
}

// layout lists the files that a plan makes.
func (m *Model) layout(plan func() setup.Plan) aside {
	holds := map[string]string{
		home.Instructions: "house rules", "CLAW.md": "who your agent is", "HUMAN.md": "who you are", "CLAWAS.md": "its crew",
		"CURIOUS.md": "open questions", "TOOLS.md": "how things work here", "memory/index.md": "the vault's front door",
		"memory/AGENTS.md": "how to keep the vault", home.CrewPath: "marks this as a home", ".gitignore": "keeps private files out",
	}
	return func(t *theme.Theme, _ ui.Size) sheet {
		p := plan()
		files, _ := p.Answers.Files()
		maps.Copy(files, p.Brought)
		paths := slices.SortedFunc(maps.Keys(files), func(a, b string) int {
			return strings.Compare(strings.Replace(a, ".", "~", 1), strings.Replace(b, ".", "~", 1)) // Dot files go last.
		})
		s := sheet{title: home.Tilde(p.Dir), lines: []string{""}}
		for _, path := range paths {
			s.lines = append(s.lines, ui.Fit(path, len("memory/AGENTS.md")+1)+t.Muted.Render(holds[path]))
		}
		return s
	}
}

func noPortrait(t *theme.Theme, size ui.Size) sheet {
	return sheet{title: "CLAWA.png", lines: ui.Empty(t, size, "No portrait yet", "PNG, JPEG, WebP or GIF.", "You can add one at any time.")}
}

func drawn(title string, p picture.Picture) aside {
	return cached(func(t *theme.Theme, size ui.Size) sheet { return sheet{title: title, lines: p.Centered(t, size)} })
}
