// Package dialog has the boxes that screens open: a choice, a line of input, a
// fuzzy picker and a text to read. Escape closes each one and does nothing.
// Their bodies may be styled, so callers make users' text safe first.
package dialog

import (
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"clawa/tui/theme"
	"clawa/tui/ui"
)

const (
	boxWidth = 68

	// settle is the pause in typing that an unasked dialog waits for.
	settle = 400 * time.Millisecond
)

// Option is one answer to a Choice.
type Option struct {
	Key   string // Chooses it at once.
	Label string
	Run   func() tea.Cmd // May be nil.
}

// Choice asks a question with a few answers. Enter takes the selected one, at
// first the top one, so put the safest there. A long body scrolls.
type Choice struct {
	Title, Body string
	Options     []Option

	// Unasked is for a question that may interrupt typing: keys are ignored
	// until there has been a pause, so that text is not taken for an answer.
	Unasked bool

	list      ui.List
	body      passage
	firstLine int
	lastKey   time.Time
}

// Confirm asks before an act. yes names the act: "Delete it".
func Confirm(title, body, yes string, run func() tea.Cmd) *Choice {
	return &Choice{Title: title, Body: body, Options: []Option{{Key: "n", Label: "Cancel"}, {Key: "y", Label: yes, Run: run}}}
}

// Update implements screen.Dialog.
func (c *Choice) Update(msg tea.Msg) (tea.Cmd, bool) {
	c.list.SetCount(len(c.Options))
	switch msg := msg.(type) {
	case tea.MouseClickMsg:
		if c.list.Click(msg.Y - c.firstLine) {
			return c.choose()
		}
	case tea.MouseWheelMsg:
		c.body.scroll.Update(msg)
	case tea.KeyPressMsg:
		if c.Unasked && (c.lastKey.IsZero() || time.Since(c.lastKey) < settle) {
			c.lastKey = time.Now()
			return nil, false
		}
		c.Unasked = false
		key := msg.String()
		for i, o := range c.Options {
			if o.Key == key {
				c.list.Select(i)
				return c.choose()
			}
		}
		switch key {
		case "esc":
			return nil, true
		case "enter":
			return c.choose()
		case "pgup", "pgdown":
			c.body.scroll.Update(msg)
		default:
			c.list.Update(msg)
		}
	}
	return nil, false
}

func (c *Choice) choose() (tea.Cmd, bool) {
	if i, ok := c.list.Cursor(); ok && c.Options[i].Run != nil {
		return c.Options[i].Run(), true
	}
	return nil, true
}

// View implements screen.Dialog.
func (c *Choice) View(t *theme.Theme, room ui.Size) []string {
	if c.lastKey.IsZero() {
		c.lastKey = time.Now()
	}
	inner := Room(room, boxWidth)
	lines := c.body.window(c.Body, ui.Size{W: inner.W, H: inner.H - len(c.Options) - 1})
	hints := []string{ui.Hint(t, "enter", "choose"), ui.Hint(t, "esc", "cancel")}
	if c.body.scroll.Position().Total > len(lines) {
		hints = append([]string{ui.Hint(t, "pgdown", "more")}, hints...)
	}
	if len(lines) > 0 {
		lines = append(lines, "")
	}
	c.firstLine = ui.PaneTop + len(lines)
	c.list.SetCount(len(c.Options))
	options := c.list.Render(t, ui.Size{W: inner.W, H: min(len(c.Options), inner.H)}, true, func(i, width int) string {
		return ui.Spread(c.Options[i].Label, t.Key.Render(c.Options[i].Key)+" ", width)
	})
	return Box(t, c.Title, inner.W, append(lines, options...), hints...)
}

// Room returns the room inside a box that would like to be width cells wide.
func Room(room ui.Size, width int) ui.Size {
	return ui.Inner(ui.Size{W: min(room.W, width), H: room.H})
}

// Box frames the lines of a dialog, with hints for its keys on the bottom edge.
func Box(t *theme.Theme, title string, width int, lines []string, hints ...string) []string {
	pane := ui.Pane{Title: title, Foot: strings.Join(hints, "  "), Focused: true}
	return pane.Render(t, ui.Size{W: width + 2*ui.PaneLeft, H: len(lines) + 2*ui.PaneTop}, lines)
}
