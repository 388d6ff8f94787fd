package tools

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"clawa/home/pi"
	"clawa/home/room/roomlog"
)

// chat is a Pi session that the caller may read.
type chat struct {
	ID      string    `json:"chat_id"`
	Agent   string    `json:"agent_name,omitempty"`
	Title   string    `json:"title,omitempty"`
	Started time.Time `json:"started_at,omitzero"`
	Current bool      `json:"current,omitempty"`

	file string
}

// chats lists what the caller may read, newest first. Below T1 that is the
// room's current session alone: an earlier one may hold text since un-shared.
func (r *request) chats(a historyArguments) ([]chat, error) {
	var chats []chat
	add := func(agent string, infos []pi.Info, err error) error {
		for _, info := range infos {
			if a.AgentName == "" || strings.EqualFold(a.AgentName, agent) {
				chats = append(chats, chat{info.ID, agent, info.MaskedTitle(r.shelf.Mask), info.Started, info.Path == r.SessionFile, info.Path})
			}
		}
		return err
	}
	switch {
	case !r.private():
	case a.Room != "":
		for _, file := range roomlog.Sessions(r.home, a.Room) {
			past, _ := roomlog.Of(r.home, file)
			if infos, err := pi.ListIn(filepath.Dir(file)); add(past.Clawa, infos, err) != nil {
				return nil, err
			}
		}
	default:
		for _, clawa := range r.home.Crew {
			if infos, err := pi.List(r.home.Store.Abs(clawa.Dir)); add(clawa.ID, infos, err) != nil {
				return nil, err
			}
		}
	}
	slices.SortStableFunc(chats, func(a, b chat) int { return b.Started.Compare(a.Started) })
	listed := slices.ContainsFunc(chats, func(c chat) bool { return c.Current })
	if !listed && r.SessionFile != "" && (!r.private() || a.Room == "" && a.AgentName == "") {
		chats = slices.Insert(chats, 0, r.current())
	}
	return chats, nil
}

func (r *request) current() chat { return chat{ID: r.SessionID, Current: true, file: r.SessionFile} }

// chosen finds the one chat that the arguments name: by default this one, or a room's or a Clawa's latest.
func (r *request) chosen(a historyArguments) (chat, error) {
	id, _, _ := strings.Cut(cmp.Or(a.ChatID, a.WindowID), ":")
	if id == "current" {
		id = ""
	}
	own := !r.private() || a.Room == "" && (a.AgentName == "" || strings.EqualFold(a.AgentName, r.home.Clawa.ID))
	if own && (id == "" || id == r.SessionID) {
		return r.current(), nil
	}
	chats, err := r.chats(a)
	for _, c := range chats {
		if c.ID == id || id == "" {
			return c, nil
		}
	}
	return chat{}, cmp.Or(err, errors.New("no such chat; list_chats gives the ids"))
}

// item is one message of a chat.
type item struct {
	ID     string    `json:"item_id"`
	Chat   string    `json:"chat_id"`
	Window string    `json:"window_id"`
	Role   pi.Role   `json:"role"`
	Tool   string    `json:"tool_name,omitempty"`
	Time   time.Time `json:"time,omitzero"`
	Text   string    `json:"text"` // not masked until it is shown
	Chars  int       `json:"total_chars,omitempty"`
	Next   int       `json:"next_offset_chars,omitempty"`
}

// items lists the messages of a chat's active branch that pass the filters, oldest first.
func (r *request) items(c chat, a historyArguments) ([]item, error) {
	session, err := pi.Open(c.file)
	if c.file == "" || errors.Is(err, fs.ErrNotExist) { // Pi saves a session only after its first reply
		return nil, nil
	}
	var messages []pi.Message
	if err == nil {
		messages, err = session.History("")
	}
	if err != nil {
		return nil, fmt.Errorf("chat %s cannot be read", c.ID) // the cause names a path of this machine
	}
	var items []item
	window := c.ID + ":root"
	for _, m := range messages {
		if m.Role == pi.Compaction {
			window = c.ID + ":" + m.ID
		}
		text := m.Text
		for _, call := range m.Calls {
			text += "\n" + call.Name + " " + unquoted(call.Arguments)
		}
		if a.admits(m) && (a.WindowID == "" || a.WindowID == window) {
			items = append(items, item{ID: m.ID, Chat: c.ID, Window: window, Role: m.Role, Tool: m.Tool, Time: m.Time, Text: strings.TrimSpace(text)})
		}
	}
	return items, nil
}

// unquoted writes a call's arguments as plain lines, in which a secret is recognised as it is in a page.
func unquoted(arguments string) string {
	var lines []string
	gjson.Parse(arguments).ForEach(func(key, value gjson.Result) bool {
		lines = append(lines, key.String()+": "+value.String())
		return true
	})
	return strings.Join(lines, "\n")
}

func (a historyArguments) admits(m pi.Message) bool {
	role := strings.EqualFold(a.Role, string(m.Role)) || a.Role == "tool" && m.Role == pi.ToolResult
	return (a.Role == "" || role) &&
		(a.ToolName == "" || a.ToolName == m.Tool || slices.ContainsFunc(m.Calls, func(c pi.ToolCall) bool { return c.Name == a.ToolName })) &&
		(a.ToolNamespace == "" || slices.ContainsFunc(m.Calls, func(c pi.ToolCall) bool { return c.Namespace == a.ToolNamespace }))
}
