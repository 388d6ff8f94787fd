// Package tuitest runs the home manager in a terminal emulator, so that tests
// press keys and read what a user would see.
package tuitest

import (
	"io"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"charm.land/cvt"
	"github.com/charmbracelet/colorprofile"

	"clawa/home"
	"clawa/tui"
)

// patience only bounds a failure; a passing test never waits this long.
const patience = 60 * time.Second

// Terminal is a running program and its screen.
type Terminal struct {
	t       testing.TB
	program *tea.Program
	ended   chan struct{}

	mu       sync.Mutex
	emulator *cvt.Emulator
	frames   []time.Duration
}

// Start opens the home manager on h, until the test ends.
func Start(t testing.TB, h *home.Home, width, height int) *Terminal {
	t.Helper()
	m := tui.New(h, tui.Options{})
	t.Cleanup(func() { m.Close(io.Discard) })
	return Run(t, m, width, height)
}

// Run runs any model until the test ends, and returns once it has drawn something.
func Run(t testing.TB, model tea.Model, width, height int) *Terminal {
	t.Helper()
	term := &Terminal{t: t, emulator: cvt.NewEmulator(width, height), ended: make(chan struct{})}
	term.program = tea.NewProgram(&timed{Model: model, term: term},
		tea.WithInput(nil), tea.WithOutput(screenWriter{term}), tea.WithWindowSize(width, height),
		tea.WithEnvironment([]string{"TERM=xterm-256color"}), tea.WithColorProfile(colorprofile.TrueColor),
		tea.WithFPS(120), tea.WithoutSignalHandler())
	go io.Copy(io.Discard, term.emulator) //nolint:errcheck // Undrained replies would block its Write.
	var err error
	go func() {
		defer close(term.ended)
		_, err = term.program.Run()
	}()
	t.Cleanup(func() {
		term.program.Quit()
		<-term.ended
		term.emulator.InputPipe().(io.Closer).Close()
		if err != nil {
			t.Errorf("the program failed: %v", err)
		}
	})
	term.Until("a first frame", func() bool { return strings.TrimSpace(term.Screen()) != "" })
	return term
}

type screenWriter struct{ *Terminal }

func (w screenWriter) Write(p []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	text := string(p)
	if w.program != nil { // With no terminal for input, Bubble Tea counts on a line discipline to add these.
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	_, err := w.emulator.WriteString(text)
	return len(p), err
}

// Screen returns the text on the screen now.
func (term *Terminal) Screen() string {
	term.mu.Lock()
	defer term.mu.Unlock()
	return term.emulator.String()
}

// Wait returns once the screen shows every text.
func (term *Terminal) Wait(texts ...string) {
	term.t.Helper()
	term.Until(strings.Join(texts, " + "), func() bool {
		screen := term.Screen()
		return !slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(screen, text) })
	})
}

// Gone returns once the screen does not show text.
func (term *Terminal) Gone(text string) {
	term.t.Helper()
	term.Until("the end of "+text, func() bool { return !strings.Contains(term.Screen(), text) })
}

// Ended returns once the program has quit.
func (term *Terminal) Ended() {
	term.t.Helper()
	select {
	case <-term.ended:
	case <-time.After(patience):
		term.t.Fatalf("the program did not quit; the screen is:\n%s", term.Screen())
	}
}

// Until returns once done does, and otherwise fails the test, showing the screen.
func (term *Terminal) Until(what string, done func() bool) {
	term.t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			term.t.Fatalf("never saw %s; the screen is:\n%s", what, term.Screen())
		}
	}
}

// Frames returns how long each key since the last call took to become a frame, for benchmarks.
func (term *Terminal) Frames() []time.Duration {
	term.Send(nil) // Taken only once the last key has been drawn.
	term.mu.Lock()
	defer term.mu.Unlock()
	frames := term.frames
	term.frames = nil
	return frames
}

// timed measures a key's Update and the View that follows it.
type timed struct {
	tea.Model
	term    *Terminal
	pressed time.Time
}

func (m *timed) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if _, ok := msg.(tea.KeyPressMsg); ok {
		m.pressed = time.Now()
	}
	var cmd tea.Cmd
	m.Model, cmd = m.Model.Update(msg)
	return m, cmd
}

func (m *timed) View() tea.View {
	v := m.Model.View()
	if !m.pressed.IsZero() {
		took := time.Since(m.pressed)
		m.term.mu.Lock()
		defer m.term.mu.Unlock()
		m.term.frames, m.pressed = append(m.term.frames, took), time.Time{}
	}
	return v
}
