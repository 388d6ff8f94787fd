package browse

import (
	"errors"
	"fmt"
	"strings"

	tea "charm.land/bubbletea/v2"

	"clawa/home/draft"
	"clawa/memory/diff"
	"clawa/memory/plain"
	"clawa/memory/scan"
	"clawa/memory/store"
	"clawa/tui/dialog"
	"clawa/tui/theme"
	"clawa/tui/ui"
)

const (
	// mostAttempts bounds the race with a writer that keeps changing the file.
	mostAttempts = 5
	// sideWidth is no wider than a question's box, which then wraps nothing again.
	sideWidth = 68
)

// save writes the editor's text. then, which may be nil, runs once that has succeeded.
func (s *Screen) save(e *edit, then func() tea.Cmd) tea.Cmd { return s.attempt(e, "", then) }

// attempt saves unless that clashes, or widens an audience otherwise than was agreed.
func (s *Screen) attempt(e *edit, agreed string, then func() tea.Cmd) tea.Cmd {
	if e.saving {
		e.next = func() tea.Cmd { return s.attempt(e, agreed, then) }
		return nil
	}
	e.saving, e.next = true, then
	h, base, text, like := s.env.Home, e.base, e.editor.Text(), e.like
	var plan *draft.Save
	var saved draft.Base
	var failed error
	var clashes string
	t, scanner, width := s.env.Theme, s.shown.scanner, dialog.Room(s.env.Size, sideWidth).W
	unagreed := func() bool { return plan.Widened.Any() && plan.Widened.String() != agreed }
	return s.env.Do("Saving", func() (string, error) {
		for range mostAttempts {
			if plan, failed = draft.Prepare(h, base, text, like); failed != nil || unagreed() {
				break
			}
			if plan.Clash {
				clashes = bothSides(t, width, scanner, base.Text, text, plan.Disk.Text)
				break
			}
			saved, failed = plan.Apply()
			if _, stale := errors.AsType[*store.StaleError](failed); !stale {
				break
			}
		}
		return "", nil
	}, func() tea.Cmd {
		next := e.next
		e.saving, e.next = false, nil
		switch {
		case failed != nil:
			return s.env.Fail(fmt.Errorf("not saved, and still in the editor: %w", failed))
		case plan.Clash:
			return s.askClash(e, plan.Disk, clashes, next)
		case unagreed():
			ask := dialog.Confirm("Save and share?", widening(t, plan.Widened), "Save it", func() tea.Cmd { return s.attempt(e, plan.Widened.String(), next) })
			ask.Unasked = e.editor.Text() != text
			return s.env.Ask(ask)
		}
		return s.saved(e, saved, text, plan.Merged, next)
	})
}

// saved takes in the version that was written for text. Typing may have gone on since.
func (s *Screen) saved(e *edit, version draft.Base, text string, merged bool, then func() tea.Cmd) tea.Cmd {
	e.rebase(version)
	now, _ := diff.Merge(text, e.editor.Text(), version.Text)
	// Loading anew also drops a read from before the save, which would undo it on screen.
	cmd := tea.Batch(e.editor.SetText(now), s.load())
	if s.env.Say("Saved " + version.Path); merged {
		s.env.Say("Saved " + version.Path + ", merged with what had changed on disk")
	}
	if then != nil {
		return tea.Batch(cmd, then())
	}
	return cmd
}

// bothSides shows each place where the two texts clash.
func bothSides(t *theme.Theme, width int, scanner *scan.Scanner, base, mine, theirs string) string {
	var out strings.Builder
	side := func(title, bar string, lines []string) {
		if out.WriteString("\n" + t.Bold.Render(title)); len(lines) == 0 {
			out.WriteString("\n" + bar + t.Muted.Render("(deleted)"))
		}
		for _, line := range lines {
			for _, row := range ui.Wrap(plain.Text(strings.TrimRight(line, "\r\n")), width-ui.Width(bar)) {
				out.WriteString("\n" + bar + row)
			}
		}
	}
	diff.Resolve(scanner.Screen(base), scanner.Screen(mine), scanner.Screen(theirs), func(c diff.Conflict) []string {
		out.WriteString("\n")
		side("Yours", t.Accent.Render("┃ "), c.A)
		side("On disk", t.Glow.Render("┃ "), c.B)
		return nil
	})
	return out.String()
}

// askClash lets the owner settle a clash with the version on disk. Whichever
// side loses is still in the file's history or the editor's.
func (s *Screen) askClash(e *edit, disk draft.Base, clashes string, then func() tea.Cmd) tea.Cmd {
	settle := func(text string) tea.Cmd {
		e.rebase(disk)
		return e.editor.SetText(text)
	}
	take := func(side func(diff.Conflict) []string) tea.Cmd {
		text, _ := diff.Resolve(e.base.Text, e.editor.Text(), disk.Text, side)
		return settle(text)
	}
	return s.env.Ask(&dialog.Choice{
		Title: "Changed on disk", Unasked: true,
		Body: plain.Line(disk.Path) + " was changed in the same place while you edited it. Nothing has been saved." + clashes,
		Options: []dialog.Option{
			{Key: "b", Label: "Keep both, marked, and go on editing", Run: func() tea.Cmd {
				text, _ := diff.Merge(e.base.Text, e.editor.Text(), disk.Text)
				cmd := settle(text)
				e.editor.GoTo(lineOf(text, "<<<<<<<"), s.env.Size.H/4)
				return cmd
			}},
			{Key: "y", Label: "Save yours; undo brings back the other", Run: func() tea.Cmd {
				return tea.Batch(take(func(c diff.Conflict) []string { return c.A }), s.save(e, then))
			}},
			{Key: "d", Label: "Take the disk's; ctrl+z brings back yours", Run: func() tea.Cmd {
				return take(func(c diff.Conflict) []string { return c.B })
			}},
		},
	})
}
