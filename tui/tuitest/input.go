package tuitest

import (
	"strings"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
)

// Send gives the program any message.
func (term *Terminal) Send(msg tea.Msg) { term.program.Send(msg) }

// Press presses keys, named as actions name them: "e", "enter", "ctrl+k", "shift+left".
func (term *Terminal) Press(keys ...string) {
	for _, key := range keys {
		term.Send(Key(key))
	}
}

// Type presses the key of each character.
func (term *Terminal) Type(text string) {
	for _, r := range text {
		if r == '\n' {
			term.Press("enter")
		} else {
			term.Send(tea.KeyPressMsg{Code: r, Text: string(r)})
		}
	}
}

// Paste pastes text.
func (term *Terminal) Paste(text string) { term.Send(tea.PasteMsg{Content: text}) }

// Click clicks where the screen first shows text.
func (term *Terminal) Click(text string) {
	term.t.Helper()
	term.Wait(text)
	for y, line := range strings.Split(term.Screen(), "\n") {
		if before, _, ok := strings.Cut(line, text); ok {
			at := tea.Mouse{X: ansi.StringWidth(before), Y: y, Button: tea.MouseLeft}
			term.Send(tea.MouseClickMsg(at))
			term.Send(tea.MouseReleaseMsg(at))
			return
		}
	}
}

// Resize changes the terminal's size.
func (term *Terminal) Resize(width, height int) {
	term.mu.Lock()
	term.emulator.Resize(width, height)
	term.mu.Unlock()
	term.Send(tea.WindowSizeMsg{Width: width, Height: height})
}

// Key returns the message of a named key.
func Key(name string) tea.KeyPressMsg {
	var key tea.KeyPressMsg
	for _, m := range []struct {
		prefix string
		mod    tea.KeyMod
	}{{"ctrl+", tea.ModCtrl}, {"alt+", tea.ModAlt}, {"shift+", tea.ModShift}} {
		if rest, ok := strings.CutPrefix(name, m.prefix); ok {
			name, key.Mod = rest, key.Mod|m.mod
		}
	}
	if name == "space" {
		name = " "
	}
	if r, size := utf8.DecodeRuneInString(name); size == len(name) {
		if key.Code = r; key.Mod == 0 {
			key.Text = name
		}
		return key
	}
	for _, code := range []rune{
		tea.KeyEnter, tea.KeyEscape, tea.KeyTab, tea.KeyBackspace, tea.KeyDelete, tea.KeyUp, tea.KeyDown,
		tea.KeyLeft, tea.KeyRight, tea.KeyHome, tea.KeyEnd, tea.KeyPgUp, tea.KeyPgDown, tea.KeyF1, tea.KeyF2, tea.KeyF3,
	} {
		if (tea.Key{Code: code}).String() == name {
			key.Code = code
			return key
		}
	}
	panic("no key is called " + name)
}
