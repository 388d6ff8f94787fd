package discord

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"clawa/home"
	"clawa/home/bridge/tool"
	"clawa/home/pulse/spec"
	"clawa/home/trust"
)

// Tools returns discord_send and discord_history for a pulse or the terminal,
// or nothing in a home without a bot. since is when the room's session began.
func Tools(h *home.Home, r trust.Room, since time.Time) []tool.Tool {
	config, err := ReadConfig(h)
	if err != nil || !config.HasToken() || r.Tier != trust.T1 && !r.IsPulse() {
		return nil
	}
	return reach{home: h, config: config, client: newClient(config), room: r, since: since}.tools()
}

// OwnersTools is Tools for the bridge, which knows of no session: it serves T1 alone.
func OwnersTools(h *home.Home, r trust.Room) []tool.Tool {
	if r.Tier != trust.T1 {
		return nil
	}
	return Tools(h, r, time.Time{})
}

// reach is how far the Discord tools may go in one turn.
type reach struct {
	home   *home.Home
	config Config
	client client
	room   trust.Room
	since  time.Time
	cause  message // what started the turn, if it came from Discord

	confirm confirmation // how the owner is asked in such a turn
}

func (r reach) tools() []tool.Tool { return []tool.Tool{sendTool{r}, historyTool{r}} }

// target turns the model's name for a channel into a room that this turn may
// name: its own, one of a pulse's channels, or any at T1.
func (r reach) target(name string) (string, error) {
	own, channels := r.cause.room, r.room.Grants.Channels
	switch name = strings.TrimSpace(name); {
	case name != "" && name != "current" && name != r.cause.channel:
	case own != "":
		return own, nil
	case len(channels) == 1:
		return channels[0], nil
	default:
		return "", errors.New("name the channel: its id, or dm:<user id>")
	}
	if name == "dm" {
		name += ":" + r.config.defaultDM
	}
	if r.room.Tier == trust.T1 {
		for _, entry := range r.home.Settings().Trust {
			if isDiscord(entry.Key) && entry.Name != "" && strings.EqualFold(strings.TrimPrefix(entry.Name, "#"), strings.TrimPrefix(name, "#")) {
				name = entry.Key
			}
		}
	}
	key, err := spec.ChannelKey(name)
	switch {
	case r.room.Tier == trust.T1, err == nil && (key == own || r.room.IsPulse() && slices.Contains(channels, key)):
		return key, err
	case r.room.IsPulse():
		return "", errors.New("that channel is not among this pulse's channels")
	}
	return "", errors.New("from here only the current channel can be reached")
}

func (r reach) archive() (archive, error) {
	db, err := r.home.State()
	return archive{db}, err
}

// lookUp finds the message that a handle names in one room.
func (a archive) lookUp(room, name string) (message, error) {
	handle, _ := parseHandle(strings.Trim(name, "[] "))
	m, ok, err := a.byHandle(room, handle)
	if !ok && err == nil {
		err = fmt.Errorf("no message in that channel has the handle %q", name)
	}
	return m, err
}

func decodeArguments(call tool.Call, v any) error {
	d := json.NewDecoder(bytes.NewReader(call.Arguments))
	d.DisallowUnknownFields()
	return d.Decode(v)
}
