package room

import (
	"context"
	"path/filepath"

	"clawa/home"
	"clawa/home/room/roomlog"
)

// Redact rewrites a session of a room, once the turns that wait there have ended.
// The room's next turn starts a new one.
func Redact(ctx context.Context, h *home.Home, past roomlog.Past, rewrite func(session string) string) error {
	folder := filepath.Dir(filepath.Dir(past.File))
	mine, err := join(ctx, filepath.Join(folder, "queue"), func(int) error { return nil })
	if err != nil {
		return err
	}
	defer mine.leave()
	return roomlog.Redact(h, past, rewrite)
}
