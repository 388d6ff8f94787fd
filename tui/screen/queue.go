package screen

import "clawa/home/desk"

// Queued says what waits for review, riskiest first. The Review screen sends it
// whenever it has loaded the queue, even while out of sight. Items is read-only.
type Queued struct {
	Items []desk.Item
	Err   error // Why the queue could not be loaded.
}
