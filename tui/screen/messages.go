package screen

import (
	"slices"

	"clawa/home/watch"
)

// Shown tells a screen that it has come to the front. One that is out of
// sight should only note that it is stale, and catch up now.
type Shown struct{}

// Restyled says that Env.Size or Env.Theme has changed.
type Restyled struct{}

// Indexed says that Env.Index has been loaded.
type Indexed struct{}

// Changed says that something on disk has changed, whoever wrote it, and that
// Env has caught up. The first one, with All set, follows the first frame.
type Changed watch.Batch

// Touches reports whether any of paths may have changed.
func (c Changed) Touches(paths ...string) bool {
	return c.All || slices.ContainsFunc(paths, func(p string) bool { return slices.Contains(c.Paths, p) })
}

// Open asks for a file; see Env.Open.
type Open struct {
	Path     string
	Line     int  // From 1; zero keeps the place.
	Edit     bool // In the built-in editor.
	External bool // In $VISUAL or $EDITOR.
}

// OpenConversation asks the Memory screen for a past conversation.
type OpenConversation struct {
	File string // The session file.
	Find string // Text to go to, if any.
	From ID     // The screen that escape goes back to, if any.
}

// OpenChange asks the Review screen for what waits on a file.
type OpenChange struct{ Path string }

// OpenHistory asks the Review screen for a file's kept versions.
type OpenHistory struct{ Path string }
