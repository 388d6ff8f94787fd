package check

import (
	"path"
	"strings"

	"clawa/home"
)

// privacy is one of the things that should stay out of a public repository.
type privacy struct {
	place  string // the file, or the folder with a final slash, to tell git to ignore
	what   string
	secret bool // it belongs in no repository, not even a private one
}

// Private reports whether a file should stay out of a public repository.
func Private(h *home.Home, file string) bool {
	return privacyOf(h, file).place != ""
}

func privacyOf(h *home.Home, file string) privacy {
	// Any Clawa's folder may have a .pi of its own.
	dir, inPi, found := strings.Cut("/"+file, "/.pi/")
	pi := strings.TrimPrefix(dir+"/.pi/", "/")
	top, _, _ := strings.Cut(file, "/")
	switch {
	case path.Base(file) == "bot.env":
		return privacy{file, "the Discord bot's token", true}
	case file == h.Owner(file).Path(".env") || inPi == "auth.json":
		return privacy{file, "keys and logins", true}
	case top == home.StateDir && file != home.ConfigPath && path.Base(file) != ".gitignore":
		return privacy{home.StateDir + "/", "clawa's history and the rooms' conversations", true}
	case file == home.ConfigPath:
		return privacy{file, "your trust list", false}
	case home.InVault(file):
		return privacy{top + "/", "your memory", false}
	case h.Kind(file) == home.KindDocument:
		return privacy{file, "a living document", false}
	case !found:
		return privacy{}
	case strings.HasPrefix(inPi, "sessions/"):
		return privacy{pi + "sessions/", "whole conversations", true}
	case strings.HasPrefix(inPi, "clawa-discord/"):
		return privacy{pi + "clawa-discord/", "the Discord archive", false}
	case strings.HasPrefix(inPi, "context/"):
		return privacy{pi + "context/", "the notes of your chats", false}
	case strings.HasPrefix(inPi, "clawa-memory.sqlite"):
		return privacy{file, "the old memory database", false}
	case inPi == "claw.jsonc":
		return privacy{file, "your crew's names and folders", false}
	}
	return privacy{}
}
