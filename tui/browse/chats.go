package browse

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"clawa/home"
	"clawa/home/pi"
	"clawa/memory"
	"clawa/memory/plain"
	"clawa/tui/screen"
)

func chatShelf() *shelf {
	return &shelf{
		name: "Chats", list: listChats,
		empty:    []string{"No conversation yet", "Start one with `clawa chat`. It can then be read and remembered here."},
		outdated: func(_ *shelf, _ *screen.Env, c screen.Changed) bool { return c.Sessions },
	}
}

func noteShelf() *shelf {
	return &shelf{
		name: "Notes", list: listNotes,
		empty:    []string{"No notes yet", "The agent keeps notes as scratch paper for one conversation. What should last belongs in a page."},
		outdated: func(sh *shelf, env *screen.Env, c screen.Changed) bool { return c.Sessions || sh.relisted(env) },
	}
}

// A chat is a past conversation of one Clawa.
type chat struct {
	pi.Info
	clawa home.Clawa
}

// chatsOf lists the whole crew's conversations, newest first, with their titles masked.
func chatsOf(h *home.Home) (chats []chat, failed error) {
	scanner := h.Scanner()
	for _, c := range h.Crew {
		infos, err := pi.List(h.Store.Abs(c.Dir))
		failed = errors.Join(failed, err)
		for _, info := range infos {
			// The word that a title was cut in may be half a secret, which is not recognised.
			if words, cut := strings.CutSuffix(info.Title, "…"); cut {
				info.Title = strings.TrimRightFunc(words, func(r rune) bool { return r > ' ' && r <= '~' }) + "…"
			}
			info.Title = cmp.Or(scanner.Screen(info.Title), "Untitled")
			chats = append(chats, chat{info, c})
		}
	}
	slices.SortStableFunc(chats, func(a, b chat) int { return b.Modified.Compare(a.Modified) })
	return chats, failed
}

func listChats(from holdings) (listing, error) {
	chats, err := chatsOf(from.home)
	var roots []*node
	var last string
	for _, c := range chats {
		if day := dayOf(c.Modified, time.Now()); day != last {
			roots, last = append(roots, heading(day)), day
		}
		n := &node{key: c.Path, label: c.Title, subject: subject{kind: chatSubject, path: c.Path}}
		if !c.clawa.IsMain() {
			n.note = c.clawa.Name
		}
		roots = append(roots, n)
	}
	return newListing(roots, plain.Count(len(chats), "conversation")), err
}

func dayOf(t, now time.Time) string {
	const day = "Monday 2 January 2006"
	switch t.Format(day) {
	case now.Format(day):
		return "Today"
	case now.AddDate(0, 0, -1).Format(day):
		return "Yesterday"
	}
	return strings.TrimSuffix(t.Format(day), now.Format(" 2006"))
}

// listNotes groups the notes by conversation. A note's path is CHAT/CLAWA/notes/NAME.
func listNotes(from holdings) (listing, error) {
	byChat, count := map[string]*node{}, 0
	var roots []*node
	for _, f := range from.files {
		rest, isNote := strings.CutPrefix(f.Path, home.NotesDir+"/")
		if !isNote {
			continue
		}
		id, rest, _ := strings.Cut(rest, "/")
		if byChat[id] == nil {
			byChat[id] = &node{key: "chat:" + id, label: id, unfolded: true}
			roots = append(roots, byChat[id])
		}
		n := fileNode(f.Path, pageName(f.Path))
		if writer, _, ok := strings.Cut(rest, "/notes/"); ok && writer != home.MainID {
			n.note = writer
		}
		byChat[id].children, count = append(byChat[id].children, n), count+1
	}
	if count == 0 {
		return newListing(nil, ""), nil
	}
	chats, err := chatsOf(from.home)
	when := map[*node]time.Time{}
	for _, c := range chats {
		if n := byChat[c.ID]; n != nil {
			n.label, when[n] = c.Title, c.Modified
		}
	}
	for _, n := range roots {
		n.subject = group(n.label, "The notes of one conversation.")
	}
	slices.SortStableFunc(roots, func(a, b *node) int { return when[b].Compare(when[a]) })
	return newListing(roots, plain.Count(count, "note")), err
}

// transcript writes out what was said on a conversation's last branch, and
// names the tools that were used on the way.
func transcript(h *home.Home, file string) (text string, session *pi.Session, err error) {
	if session, err = pi.Open(file); err != nil {
		return "", nil, err
	}
	messages, err := session.History("")
	dir, _ := h.Store.Rel(session.Cwd)
	names := map[pi.Role]string{pi.User: "You", pi.Assistant: h.Owner(dir).Name, pi.Compaction: "Summary of the above"}
	var blocks []string
	var speaker pi.Role
	for _, m := range messages {
		if names[m.Role] == "" {
			continue
		}
		if m.Role != speaker {
			blocks, speaker = append(blocks, "## "+names[m.Role]+" · "+plain.When(m.Time, time.Now())), m.Role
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
