package ui

import "clawa/tui/theme"

// Heading draws a row that names the rows under it.
func Heading(t *theme.Theme, label string, width int) string {
	return t.Muted.Bold(true).Render(Clip(label, width))
}

// Good says that something went well.
func Good(t *theme.Theme, text string) string { return t.Good.Render(signed(theme.MarkGood, text)) }

// Warning says that something wants a look.
func Warning(t *theme.Theme, text string) string {
	return t.Warning.Render(signed(theme.MarkWarning, text))
}

// Error says that something has failed or is unsafe.
func Error(t *theme.Theme, text string) string { return t.Error.Render(signed(theme.MarkError, text)) }

func signed(mark, text string) string {
	if text == "" {
		return mark
	}
	return mark + " " + text
}

// Overrun names what a budget does to a document, in the colour of its finding. It is blank if all is sent.
func Overrun(t *theme.Theme, used, limit int) string {
	switch {
	case used <= limit:
		return ""
	case limit <= 0:
		return t.Error.Render("dropped")
	}
	return t.Warning.Render("cut")
}
