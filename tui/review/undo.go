package review

import (
	"errors"
	"time"

	tea "charm.land/bubbletea/v2"

	"clawa/home/desk"
	"clawa/memory/plain"
	"clawa/memory/review"
	"clawa/memory/store"
	"clawa/tui/action"
	"clawa/tui/dialog"
	"clawa/tui/screen"
)

// recent is how long a step is undone without a question. After that the owner
// may not have it in mind, and the key may be a slip.
const recent = 15 * time.Minute

// UndoAction takes back the owner's last step, on whichever screen it was made.
func UndoAction(env *screen.Env) action.Action {
	return action.Action{Keys: action.Keys("u"), Title: "Undo your last accept, reject, edit, move or delete", Run: func() tea.Cmd { return undoLast(env, nil) }}
}

// undoLast waits for a decision that is being saved, if any, or it would take back the one before.
func undoLast(env *screen.Env, saving <-chan struct{}) tea.Cmd {
	h := env.Home
	return screen.Go(func() (review.Step, error) {
		if saving != nil {
			<-saving
		}
		return desk.Last(h)
	}, func(step review.Step, err error) tea.Cmd {
		switch {
		case errors.Is(err, review.ErrNothingToUndo):
			return env.Say("Nothing to undo")
		case err != nil:
			return env.Fail(err)
		case time.Since(step.Time) < recent:
			return undo(env, step)
		}
		body := "Your last step (" + plain.When(step.Time, time.Now()) + ") was to " + plain.Line(step.Label) + "."
		return env.Ask(dialog.Confirm("Undo it?", body, "Undo", func() tea.Cmd { return undo(env, step) }))
	})
}

func undo(env *screen.Env, step review.Step) tea.Cmd {
	h, label := env.Home, plain.Line(step.Label)
	var overtaken error
	return env.Do("Undoing", func() (string, error) {
		err := desk.UndoStep(h, step)
		if errors.Is(err, review.ErrOvertaken) {
			overtaken = err
			return "", nil
		}
		return "Undid: " + label, err
	}, func() tea.Cmd {
		if overtaken == nil {
			return func() tea.Msg { return undone{step.Paths} }
		}
		return env.Ask(&dialog.Choice{Title: "That cannot be undone", Body: plain.Line(overtaken.Error()) + ".", Options: []dialog.Option{
			{Key: "h", Label: "See the file's history", Run: func() tea.Cmd {
				path := step.Paths[0]
				if file, ok := errors.AsType[*store.FileError](overtaken); ok {
					path = file.Path
				}
				return env.Show(screen.Review, screen.OpenHistory{Path: path})
			}},
			{Key: "s", Label: "Skip it, so that the step before is next", Run: func() tea.Cmd {
				return env.Do("Skipping", func() (string, error) { return "Skipped: " + label, desk.Skip(h, step) }, nil)
			}},
		}})
	})
}

// undone tells the screen which files an undo touched, so that it can go back to them.
type undone struct{ paths []string }
