// Package ui lays out styled text: lines, panes, lists and bars. A block is a
// slice of lines of equal width. Callers make users' text safe first, with
// package plain; everything here copes with any size, down to nothing.
package ui

import (
	"io"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"clawa/memory/plain"
	"clawa/tui/theme"
)

// Size is an area in cells.
type Size struct{ W, H int }

// Width returns how many cells styled text takes.
func Width(s string) int { return ansi.StringWidth(s) }

// Spaces returns n spaces, or none if n is negative.
func Spaces(n int) string { return strings.Repeat(" ", max(n, 0)) }

// Clip shortens s to at most width cells, ending it with an ellipsis.
func Clip(s string, width int) string {
	if width <= 0 {
		return ""
	}
	return ansi.Truncate(s, width, "…")
}

// ClipPath shortens a path from the left, since its end says the most.
func ClipPath(s string, width int) string {
	over := Width(s) - width
	if over <= 0 || width <= 1 {
		return Clip(s, width)
	}
	if clipped := ansi.TruncateLeft(s, over+1, "…"); Width(clipped) <= width {
		return clipped
	}
	return ansi.TruncateLeft(s, over+2, "…") // The cut fell inside a wide character.
}

// Fit clips or pads s to exactly width cells.
func Fit(s string, width int) string {
	w := Width(s)
	if w > width {
		s = Clip(s, width)
		w = Width(s)
	}
	return s + Spaces(width-w)
}

// Right aligns s to the right of width cells.
func Right(s string, width int) string { return Spaces(width-Width(s)) + Clip(s, width) }

// Center puts s in the middle of width cells.
func Center(s string, width int) string { return Fit(Spaces((width-Width(s))/2)+s, width) }

// Spread puts left and right at the ends of width cells. left gives way first.
func Spread(left, right string, width int) string {
	if right == "" {
		return Fit(left, width)
	}
	return Fit(Fit(left, width-Width(right)-1)+" "+right, width)
}

// Break puts line breaks between the words of text, or inside one that is wider
// than width. A hyphen is no place for one: it would split paths and flags.
func Break(text string, width int) string {
	const unbreakable = "\u2011"
	width = max(width, 1)
	broken := ansi.Wrap(strings.ReplaceAll(text, "-", unbreakable), width, "")
	return ansi.Hardwrap(strings.ReplaceAll(broken, unbreakable, "-"), width, true) // ansi.Wrap can overshoot by a cell.
}

// Wrap breaks text into lines of at most width cells, each with its styles whole.
func Wrap(text string, width int) []string {
	var out strings.Builder
	styled := lipgloss.NewWrapWriter(&out)
	_, _ = io.WriteString(styled, Break(strings.ReplaceAll(text, "\t", "    "), width)) // A Builder never fails.
	_ = styled.Close()
	return strings.Split(out.String(), "\n")
}

// Rule returns a horizontal line with an optional label in it.
func Rule(t *theme.Theme, label string, width int) string {
	if label != "" {
		label = t.Faint.Render("── ") + label + " "
	}
	return Fit(label+t.Faint.Render(strings.Repeat("─", max(width-Width(label), 0))), width)
}

// Dots joins the parts that are not blank with a quiet separator.
func Dots(t *theme.Theme, parts ...string) string {
	var kept []string
	for _, p := range parts {
		if p != "" {
			kept = append(kept, p)
		}
	}
	return strings.Join(kept, t.Faint.Render(" · "))
}

// Hint shows a key and what it does, as the footer does.
func Hint(t *theme.Theme, key, does string) string {
	return t.Key.Render(key) + " " + t.Muted.Render(does)
}

// ShortPath drops whole folders from the start of a path while it can: half a name says nothing.
func ShortPath(path string, width int) string {
	short := ClipPath(path, width)
	if i := strings.IndexByte(short, '/'); short != path && i >= 0 && i < len(short)-1 {
		return "…" + short[i:]
	}
	return short
}

// Path shows a file's path safely, with its folder quieter than its name.
func Path(t *theme.Theme, path string, width int) string {
	path = ShortPath(plain.Line(path), width)
	i := strings.LastIndexByte(path, '/') + 1
	if i == 0 {
		return path
	}
	return t.Muted.Render(path[:i]) + path[i:]
}

// Hang wraps text after a mark, with later lines set in under the first.
func Hang(mark, text string, width int) []string {
	lines := Wrap(text, width-Width(mark))
	for i := range lines {
		lines[i], mark = mark+lines[i], Spaces(Width(mark))
	}
	return lines
}

// Outdent wraps text with its later lines set in, so that each entry of a list stands out.
func Outdent(text string, width int) []string {
	if Width(text) <= width {
		return []string{strings.ReplaceAll(text, "\t", " ")}
	}
	lines := Hang("  ", text, width)
	lines[0] = lines[0][2:]
	return lines
}

// Tally shows how many lines a change adds and removes.
func Tally(t *theme.Theme, added, removed int) string {
	var parts []string
	if added > 0 {
		parts = append(parts, t.Good.Render("+"+plain.Number(added)))
	}
	if removed > 0 {
		parts = append(parts, t.Error.Render("−"+plain.Number(removed)))
	}
	return strings.Join(parts, " ")
}
