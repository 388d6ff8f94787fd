package tui

import (
	"errors"
	"fmt"
	"os"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/term"
)

// outlined is a model whose first frame is drawn at once, where Bubble Tea would
// wait a tick. It has no colours: the terminal has yet to say what its background is.
type outlined struct {
	tea.Model
	drawn bool
}

// Init draws, since by now the terminal is raw and an answering key arrives as it was typed.
func (o *outlined) Init() tea.Cmd {
	width, height, _ := term.GetSize(os.Stdout.Fd())
	_, resized := o.Update(tea.WindowSizeMsg{Width: width, Height: height})
	frame := strings.ReplaceAll(ansi.Strip(o.View().Content), "\n", "\r\n")
	// Bubble Tea saves the cursor again, and some terminals have one place to keep it.
	fmt.Print(ansi.SetModeAltScreenSaveCursor + ansi.CursorHomePosition + frame + ansi.RestoreCursor)
	o.drawn = true
	return tea.Batch(resized, o.Model.Init())
}

// leave gives the screen back after a failure, which Bubble Tea does only once it
// has drawn there itself. A panic's trace must stay in view.
func (o *outlined) leave(err error) {
	if o.drawn && err != nil && !errors.Is(err, tea.ErrProgramPanic) {
		fmt.Print(ansi.ResetModeAltScreenSaveCursor)
	}
}
