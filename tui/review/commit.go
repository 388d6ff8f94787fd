package review

import (
	"fmt"
	"strings"

	tea "charm.land/bubbletea/v2"

	"clawa/home/desk"
	"clawa/memory/diff"
	"clawa/memory/plain"
	"clawa/tui/dialog"
	"clawa/tui/screen"
	"clawa/tui/theme"
	"clawa/tui/ui"
)

// listedFiles is how many files of each sort the commit dialog names.
const listedFiles = 5

func commit(env *screen.Env) tea.Cmd {
	h := env.Home
	return dialog.Later(env, "Asking git", func() (*desk.Commit, error) { return desk.Prepare(h) }, func(c *desk.Commit) tea.Cmd {
		// A "no" is asked about again only when it leaves nothing to commit.
		if c.Unanswered() || len(c.Files) == 0 && len(c.Private) > 0 {
			return askPrivate(env, c)
		}
		return askMessage(env, c)
	})
}

func askPrivate(env *screen.Env, c *desk.Commit) tea.Cmd {
	answer := func(private bool) func() tea.Cmd {
		return func() tea.Cmd {
			return dialog.Later(env, "Asking git", func() (*desk.Commit, error) { return c.Answer(private) }, func(c *desk.Commit) tea.Cmd { return askMessage(env, c) })
		}
	}
	t := env.Theme
	return env.Ask(&dialog.Choice{
		Title: "Is this remote private?",
		Body: "Git pushes this home to\n  " + t.Bold.Render(plain.Line(c.Addresses())) +
			"\n\nWhoever can read that could read these private files:\n" + listed(t, c.Private, nil),
		Options: []dialog.Option{
			{Key: "n", Label: "No, or not sure: leave them out", Run: answer(false)},
			{Key: "y", Label: "Yes, only I can read it: do not ask again", Run: answer(true)},
		},
	})
}

func askMessage(env *screen.Env, c *desk.Commit) tea.Cmd {
	t := env.Theme
	var body []string
	if len(c.Files) > 0 {
		paths := make([]string, len(c.Files))
		for i, file := range c.Files {
			paths[i] = file.Path
		}
		body = append(body, listed(t, paths, func(i int) string {
			it := desk.Item{Item: c.Files[i]}
			it.Added, it.Removed = diff.Count(it.Hunks)
			return counts(t, it)
		}))
	}
	if len(c.Ignored) > 0 {
		body = append(body, t.Warning.Render("Skipped, as ignored by git or behind a link:"), listed(t, c.Ignored, nil))
	}
	if len(c.Private) > 0 {
		body = append(body, t.Warning.Render("Left out, as the remote is not known to be private:"), listed(t, c.Private, nil))
	}
	switch {
	case len(body) == 0:
		return env.Say("Nothing to commit: git has all that you have accepted")
	case len(c.Files) == 0:
		return env.Ask(&dialog.Reader{Title: "Nothing to commit", Body: strings.Join(body, "\n")})
	}
	files := plain.Count(len(c.Files), "file")
	return env.Ask(&dialog.Input{
		Title: "Commit " + files, Body: strings.Join(body, "\n"), Value: c.Subject(), Placeholder: c.Subject(),
		Submit: func(message string) (tea.Cmd, error) {
			return env.Do("Committing", func() (string, error) {
				id, err := c.Make(message)
				return fmt.Sprintf("Committed %s as %.7s", files, id), err
			}, nil), nil
		},
	})
}

// listed names the first few paths, one to a line. detail may be nil.
func listed(t *theme.Theme, paths []string, detail func(i int) string) string {
	const width = 40
	var lines []string
	for i, path := range paths[:min(len(paths), listedFiles)] {
		line := "  " + ui.Path(t, path, width)
		if detail != nil {
			line += "  " + detail(i)
		}
		lines = append(lines, line)
	}
	if more := len(paths) - listedFiles; more > 0 {
		lines = append(lines, t.Muted.Render("  and "+plain.Number(more)+" more"))
	}
	return strings.Join(lines, "\n")
}
