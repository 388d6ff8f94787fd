package discordtest

import (
	"maps"
	"mime"
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/gorilla/websocket"
)

type object = map[string]any

type connection struct {
	*websocket.Conn
	sequence int
}

func (s *Server) serveGateway(w http.ResponseWriter, r *http.Request) {
	ws, err := (&websocket.Upgrader{}).Upgrade(w, r, nil)
	if err != nil {
		return
	}
	defer ws.Close()
	// A failed write shows as a failed read below.
	_ = ws.WriteJSON(object{"op": 10, "d": object{"heartbeat_interval": 41250}})
	for {
		var packet struct {
			Op int
			D  any
		}
		if ws.ReadJSON(&packet) != nil {
			return
		}
		identity, _ := packet.D.(object)
		token, _ := identity["token"].(string)
		s.change(func() {
			switch {
			case packet.Op == 1:
				_ = ws.WriteJSON(object{"op": 11})
			case packet.Op != 2: // no session here can be resumed
				_ = ws.WriteJSON(object{"op": 9, "d": false})
			case strings.TrimPrefix(token, "Bot ") != s.Token():
				_ = ws.WriteMessage(websocket.CloseMessage, websocket.FormatCloseMessage(4004, "Authentication failed."))
			default:
				s.gateway = &connection{Conn: ws}
				s.dispatch("READY", object{"session_id": "s", "user": object{"id": BotID, "username": "moss", "bot": true}})
			}
		})
	}
}

// Drop cuts the gateway connection without a close code.
func (s *Server) Drop() {
	s.change(func() {
		if s.gateway != nil {
			s.gateway.Close()
			s.gateway = nil
		}
	})
}

// Repeat sends a message's event again, as Discord may.
func (s *Server) Repeat(id string) {
	s.change(func() { s.dispatch("MESSAGE_CREATE", s.wire(s.find(id), true)) })
}

func (s *Server) dispatch(event string, data object) {
	if c := s.gateway; c != nil {
		c.sequence++
		_ = c.WriteJSON(object{"op": 0, "t": event, "s": c.sequence, "d": data}) // events may be lost
	}
}

// wire is a message as Discord sends it. Only events carry the guild.
func (s *Server) wire(m *Message, event bool) object {
	o := object{
		"id": m.ID, "channel_id": m.Channel, "content": m.Text, "type": 0,
		"author":     object{"id": m.Author, "username": "user" + m.Author, "bot": m.Bot},
		"components": []object{{"type": 17}}, // newer than discordgo
	}
	if event && s.kinds[m.Channel] == GuildText {
		o["guild_id"] = "1"
	}
	if strings.Contains(m.Text, "<@"+BotID+">") {
		o["mentions"] = []object{{"id": BotID, "username": "moss"}}
	}
	if to := s.find(m.ReplyTo); to != nil {
		o["type"] = 19
		o["referenced_message"] = object{"id": to.ID, "content": to.Text, "author": object{"id": to.Author}}
	}
	var files []object
	for _, name := range slices.Sorted(maps.Keys(m.Files)) {
		files = append(files, object{
			"filename": name, "size": len(m.Files[name]), "content_type": mime.TypeByExtension(path.Ext(name)),
			"url": "https://cdn.discordapp.com/attachments/" + m.ID + "/" + name,
		})
	}
	o["attachments"] = files
	return o
}
