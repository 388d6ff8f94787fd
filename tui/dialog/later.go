package dialog

import (
	tea "charm.land/bubbletea/v2"

	"clawa/tui/screen"
	"clawa/tui/theme"
	"clawa/tui/ui"
)

// Later is for a dialog that needs something from disk first. Until work ends
// and then runs, keys are dropped, as they are meant for that dialog and would
// otherwise act on the screen. Escape gives up waiting.
func Later[T any](env *screen.Env, doing string, work func() (T, error), then func(T) tea.Cmd) tea.Cmd {
	var value T
	var err error
	w := &waiting{func() tea.Cmd {
		if err != nil {
			return env.Fail(err)
		}
		return then(value)
	}}
	env.Ask(w)
	return env.Do(doing, func() (string, error) {
		value, err = work()
		return "", nil
	}, func() tea.Cmd { return func() tea.Msg { return w } })
}

// waiting is a dialog that draws nothing. As a message, it says that its wait is over.
type waiting struct{ over func() tea.Cmd }

func (w *waiting) Update(msg tea.Msg) (tea.Cmd, bool) {
	if ended, _ := msg.(*waiting); ended == w {
		return w.over(), true
	}
	key, ok := msg.(tea.KeyPressMsg)
	return nil, ok && key.Code == tea.KeyEscape
}

func (*waiting) View(*theme.Theme, ui.Size) []string { return nil }
