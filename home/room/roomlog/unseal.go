package roomlog

import (
	"strconv"
	"strings"
)

// Unseal undoes Envelope, for showing a conversation. The sender is blank for
// the owner or a task. Any other text comes back as it is.
func Unseal(envelope string) (sender, message string) {
	first, rest, _ := strings.Cut(envelope, "\n")
	_, rest, _ = strings.Cut(rest, "\n")
	introduction := strings.TrimSuffix(first, ":")
	message = rest[:max(strings.LastIndexByte(rest, '\n'), 0)]
	if Quote(introduction, message) != envelope {
		return "", envelope
	}
	if at := strings.IndexByte(introduction, '"'); at >= 0 {
		quoted, _ := strconv.QuotedPrefix(introduction[at:])
		sender, _ = strconv.Unquote(quoted) // Blank, if that was no name.
	}
	return sender, message
}
