package pi

import (
	"context"
	"errors"

	"clawa/home"
)

// measured stops a turn at its first request, with the model's context window.
type measured int

func (measured) Error() string { return "only the model's window was wanted" }

// Window returns how many tokens the model of a turn can hold, which only Pi
// knows. It fails as Run would for a model that is missing, and sends nothing.
func Window(ctx context.Context, h *home.Home, t Turn) (int, error) {
	t.Message, t.Session, t.measuring = "This is never sent.", "", true
	_, err := Run(ctx, h, t)
	if window, ok := errors.AsType[measured](err); ok {
		return int(window), nil
	}
	if err == nil {
		err = errors.New("an extension answered in place of the model")
	}
	return 0, err
}
