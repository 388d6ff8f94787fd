package browse

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"clawa/home"
	"clawa/home/pi"
	"clawa/home/room/roomlog"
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

// A chat is a past conversation.
type chat struct {
	pi.Info
	with string // A specialist, or a room's tier; blank for the main Clawa at the terminal.
}

// chatsOf lists the conversations of the crew and the rooms, newest first, with their titles masked.
func chatsOf(h *home.Home) (chats []chat, failed error) {
	scanner := h.Scanner()
	for _, c := range h.Crew {
		infos, err := pi.List(h.Store.Abs(c.Dir))
		failed = errors.Join(failed, err)
		for _, info := range infos {
			info.Title = cmp.Or(info.MaskedTitle(scanner.Screen), "Untitled")
			if chats = append(chats, chat{Info: info}); !c.IsMain() {
				chats[len(chats)-1].with = c.Name
			}
		}
	}
	for _, past := range roomlog.All(h) {
		chats = append(chats, chat{pi.Info{Path: past.File, Title: past.Key, Modified: past.Start}, past.Tier.String()})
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
		roots = append(roots, &node{key: c.Path, label: c.Title, note: c.with, subject: subject{kind: chatSubject, path: c.Path}})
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
