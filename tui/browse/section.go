package browse

import (
	"fmt"
	"strings"

	tea "charm.land/bubbletea/v2"

	"clawa/home/vault"
	"clawa/memory"
	"clawa/memory/plain"
	"clawa/tui/dialog"
	"clawa/tui/screen"
)

// A section is a part of a file that could become a page.
type section struct {
	memory.Heading
	file  string
	frees int  // Its units, less those of the link that stays.
	lost  bool // A budget cuts off some of it.
}

// MoveSection asks where to move the section around a line (from 1) of a saved
// file, leaving a link behind. If the line is 0 or in no section, it asks which first.
func MoveSection(env *screen.Env, path string, line int) tea.Cmd {
	h := env.Home
	var chosen memory.Heading
	title := "Move which section of " + plain.Line(path) + "?"
	return dialog.Later(env, "Reading", func() (sections []section, _ error) {
		c := read(h, nil, subject{kind: fileSubject, path: path})
		text := c.text.Text
		if c.text.Lost > 0 {
			title += " It is " + plain.Count(c.units-c.meter.Allowance, "unit") + " over"
		}
		if at, ok := vault.SectionAt(text, line); ok {
			chosen = at
		}
		for i, heading := range memory.Headings(text) {
			if i == 0 {
				if _, ok := vault.SectionAt(text, heading.Line); !ok {
					continue // The document's title.
				}
			}
			frees := vault.SectionFrees(h, path, text, heading)
			heading.Text = c.scanner.Screen(heading.Text)
			sections = append(sections, section{heading, path, frees, heading.End > len(text)-c.text.Lost})
		}
		if c.err == nil && len(sections) == 0 {
			return nil, fmt.Errorf("%s has no section to move; put a ## heading over the text first", path)
		}
		return sections, c.err
	}, func(sections []section) tea.Cmd {
		items := make([]dialog.Item, len(sections))
		for i, sec := range sections {
			items[i] = sec.item(env)
			if sec.Line == chosen.Line {
				return items[i].Run()
			}
		}
		return env.Ask(dialog.NewPicker(title, items))
	})
}

func (sec section) item(env *screen.Env) dialog.Item {
	size := "frees " + plain.Count(sec.frees, "unit")
	item := dialog.Item{Label: strings.Repeat("  ", max(sec.Level-2, 0)) + sec.Text, Detail: size, Run: func() tea.Cmd {
		body := fmt.Sprintf("%s (%s) goes to the end of this page, which need not exist. Its heading stays in %s, with a link.",
			env.Theme.Bold.Render(plain.Line(sec.Text)), size, plain.Line(sec.file))
		return sec.ask(env, body, vault.SectionPage(env.Home, sec.Heading))
	}}
	if sec.lost {
		item.Detail = "cut · " + size
	}
	return item
}

func (sec section) ask(env *screen.Env, body, value string) tea.Cmd {
	return askPath(env, "Move a section to memory", body, value, func(to string) tea.Cmd {
		h, index := env.Home, indexed(env)
		return screen.Go(func() (*vault.Plan, error) {
			// The agent may have written to the file while the question was open.
			text, _ := h.Store.Text(sec.file)
			if now, _ := vault.SectionAt(text, sec.Line); h.Scanner().Screen(now.Text) != sec.Text {
				return nil, fmt.Errorf("%s has changed; press esc and choose the section again", sec.file)
			}
			return vault.MoveSection(h, index(), sec.file, sec.Line, to)
		}, func(plan *vault.Plan, err error) tea.Cmd {
			if err != nil {
				return sec.ask(env, refusal(env.Theme, err), to)
			}
			return confirmPlan(env, plan, "Move the section?", "Move it", func() tea.Cmd {
				return env.Do("Moving", func() (string, error) { return "Moved “" + sec.Text + "” to " + plan.Path, plan.Apply() }, nil)
			})
		})
	})
}
