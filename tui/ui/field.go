package ui

import (
	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"clawa/memory/plain"
	"clawa/tui/theme"
)

// Field is one line of typed text.
type Field struct {
	input       textinput.Model
	placeholder string
	selected    bool // All of the text, so that typing replaces it.
}

// NewField returns a field that holds value, or shows placeholder while it is blank.
func NewField(value, placeholder string) *Field {
	f := &Field{input: textinput.New(), placeholder: placeholder}
	f.input.Prompt = ""
	f.input.KeyMap.Paste.SetEnabled(false) // The terminal's own paste needs no helper program.
	f.input.SetStyles(textinput.Styles{})  // A blinking cursor would wake an idle program.
	f.input.Focus()
	f.SetValue(value)
	return f
}

// Conceal shows dots in place of what is typed.
func (f *Field) Conceal() { f.input.EchoMode, f.input.EchoCharacter = textinput.EchoPassword, '•' }

// Select selects the text: typing replaces it, and any other key keeps it.
func (f *Field) Select() { f.selected = f.Value() != "" }

// Value returns the text.
func (f *Field) Value() string { return f.input.Value() }

// SetValue replaces the text and puts the cursor after it.
func (f *Field) SetValue(value string) {
	f.input.SetValue(value)
	f.input.CursorEnd()
}

// Update takes a key or a paste, and reports whether the text changed.
func (f *Field) Update(msg tea.Msg) bool {
	before := f.Value()
	key, pressed := msg.(tea.KeyPressMsg)
	if _, pasted := msg.(tea.PasteMsg); f.selected && (pressed || pasted) {
		if f.selected = false; pasted || key.Text != "" || key.Code == tea.KeyBackspace {
			f.SetValue("")
		}
	}
	f.input, _ = f.input.Update(msg)
	return f.Value() != before
}

// Render draws the field, with its prompt and cursor, in width cells.
func (f *Field) Render(t *theme.Theme, width int) string {
	if f.selected {
		return Fit(t.Key.Render("❯ ")+t.Accent.Reverse(true).Render(plain.Line(f.Value())), width)
	}
	f.input.SetStyles(textinput.Styles{
		Focused: textinput.StyleState{Placeholder: t.Muted},
		Cursor:  textinput.CursorStyle{Color: t.Colors.Accent},
	})
	if room := max(width-3, 1); room != f.input.Width() {
		f.input.SetWidth(room)
		f.input.SetCursor(f.input.Position()) // Scrolls the cursor into the new width.
	}
	f.input.Placeholder = Clip(f.placeholder, f.input.Width())
	return Fit(t.Key.Render("❯ ")+f.input.View(), width)
}
