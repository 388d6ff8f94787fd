package tui_test

import (
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"clawa/home"
	"clawa/home/demo"
	"clawa/home/hometest"
	"clawa/tui"
	"clawa/tui/tuitest"
)

var sittings = flag.Int("sittings", 4, "how many seeds of random input to try")

// sample opens a copy of the demo home for a user with no Pi and no real editor.
func sample(t testing.TB) *home.Home {
	t.Setenv("HOME", t.TempDir())
	t.Setenv("CLAWA_PI", "no-such-pi")
	t.Setenv("VISUAL", "no-such-editor")
	h, err := demo.Create(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { h.Close() })
	return h
}

// watched checks every frame, and the keys of every state.
type watched struct {
	*tui.Model
	t    *testing.T
	size tea.WindowSizeMsg
}

func (w *watched) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if size, ok := msg.(tea.WindowSizeMsg); ok {
		w.size = size
	}
	_, cmd := w.Model.Update(msg)
	if clash := w.Clash(); clash != "" && !w.t.Failed() {
		w.t.Error(clash)
	}
	return w, cmd
}

func (w *watched) View() tea.View {
	v := w.Model.View()
	lines := strings.Split(v.Content, "\n")
	for _, line := range lines {
		fits := len(lines) <= max(w.size.Height, 1) && ansi.StringWidth(line) <= w.size.Width
		if (!fits || strings.ContainsAny(line, "\a\r\t") || strings.Contains(line, "\x1b[2J")) && !w.t.Failed() {
			w.t.Errorf("at %v, a frame of %d lines holds %q", w.size, len(lines), line)
		}
	}
	return v
}

func TestRandomInputNeverBreaksAFrame(t *testing.T) {
	const hostile = "\x1b[2J\a\x1b]0;x\a語🦀\t\r\n[[../"
	keys := strings.Fields(`enter enter enter esc esc esc tab tab up down down down left right pgdown end home space backspace
		ctrl+k ctrl+s ctrl+z ctrl+f ctrl+t ctrl+r shift+down 1 2 3 4 5 6 7 / ? [ ]`)
	for _, r := range "abcdefghijklmnoprstuvwxyzABCDFHLMNOPRSTUVWXYZ" { // Not q, nor E, which leave.
		keys = append(keys, string(r))
	}
	sizes := [][2]int{{1, 1}, {2, 40}, {40, 3}, {9, 6}, {60, 20}, {72, 10}, {80, 24}, {80, 24}, {160, 45}}
	for seed := range *sittings {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			h := sample(t)
			hometest.Write(t, h, "memory/a\x1b[2J\a.md", "# "+hostile+"\n"+hostile)
			hometest.Write(t, h, "CURIOUS.md", hostile)
			m := tui.New(h, tui.Options{})
			t.Cleanup(func() { m.Close(io.Discard) })
			term := tuitest.Run(t, &watched{Model: m, t: t}, 80, 24)
			term.Wait("Waiting for review", "prices.md")
			random := rand.New(rand.NewPCG(uint64(seed), 0))
			for range 600 {
				at := tea.Mouse{X: random.IntN(90), Y: random.IntN(22), Button: tea.MouseLeft}
				switch size := sizes[random.IntN(len(sizes))]; random.IntN(30) {
				case 0, 1:
					term.Resize(size[0], size[1])
				case 2:
					term.Paste(hostile)
				case 3, 4:
					term.Send(tea.MouseClickMsg(at))
				case 5:
					at.Button = tea.MouseWheelDown
					term.Send(tea.MouseWheelMsg(at))
				default:
					term.Press(keys[random.IntN(len(keys))])
				}
			}
		})
	}
}
