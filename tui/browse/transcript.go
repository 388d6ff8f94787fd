package browse

import (
	"strings"
	"time"

	"clawa/home"
	"clawa/home/pi"
	"clawa/home/room/roomlog"
	"clawa/memory"
	"clawa/memory/plain"
)

// transcript writes out what was said on a conversation's last branch, and
// names the tools that were used on the way.
func transcript(h *home.Home, file string) (text string, session *pi.Session, err error) {
	if session, err = pi.Open(file); err != nil {
		return "", nil, err
	}
	messages, err := session.History("")
	dir, _ := h.Store.Rel(session.Cwd)
	names := map[pi.Role]string{pi.User: "You", pi.Assistant: h.Owner(dir).Name, pi.Compaction: "Summary of the above"}
	past, inRoom := roomlog.Of(h, file)
	if inRoom {
		names[pi.User] = "The room, at " + past.Tier.String()
		if as, err := h.As(past.Clawa); err == nil {
			names[pi.Assistant] = as.Clawa.Name
		}
	}
	var blocks []string
	var speaker string
	for _, m := range messages {
		name := names[m.Role]
		if inRoom && m.Role == pi.User {
			var sender string
			if sender, m.Text = roomlog.Unseal(m.Text); sender != "" {
				name = "“" + plain.Line(sender) + "”"
			}
		}
		if name == "" {
			continue
		}
		if name != speaker {
			blocks, speaker = append(blocks, "## "+name+" · "+plain.When(m.Time, time.Now())), name
		}
		if said := strings.TrimSpace(m.Text); said != "" {
			blocks = append(blocks, closed(said))
		}
		var asides []string
		for _, call := range m.Calls {
			asides = append(asides, "used `"+call.Name+"`")
		}
		if len(m.Images) > 0 {
			asides = append(asides, "sent "+plain.Count(len(m.Images), "image"))
		}
		if m.Failed {
			asides = append(asides, "did not finish")
		}
		if len(asides) > 0 {
			blocks = append(blocks, "> "+strings.Join(asides, ", "))
		}
	}
	return strings.Join(blocks, "\n\n"), session, err
}

// closed ends a block of code that a message left open, which would swallow the next.
func closed(message string) string {
	for _, fence := range []string{"", "\n```", "\n~~~"} {
		var last memory.Line
		for last = range memory.Lines(message + fence + "\n\nnext") {
		}
		if last.Kind != memory.CodeLine {
			return message + fence
		}
	}
	return message
}

// lineOf returns the first line of text that holds find, however it is cased or accented, or 0.
func lineOf(text, find string) int {
	before, _, found := strings.Cut(memory.Fold(text), memory.Fold(find))
	if !found {
		return 0
	}
	return 1 + strings.Count(before, "\n")
}
