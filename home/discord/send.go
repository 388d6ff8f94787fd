package discord

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/bwmarrin/discordgo"

	"clawa/home/bridge/tool"
	"clawa/home/room"
	"clawa/home/trust"
	"clawa/memory/plain"
	"clawa/memory/store"
)

// Discord's limits on what one message may carry.
const (
	maxFiles     = 10
	maxFileBytes = 10 << 20
	maxAllBytes  = 25 << 20
)

type sendTool struct{ reach }

func (t sendTool) Spec() tool.Spec {
	files := ""
	if t.room.Tier == trust.T1 {
		files = `"files": {"type": "array", "maxItems": 10, "items": {"type": "object", "required": ["path"], "properties": {"path": {"type": "string"}}}},`
	}
	return tool.Spec{
		Name:        "discord_send",
		Description: "Post a message, a reply or a reaction on Discord, at once.",
		Parameters: []byte(`{"type": "object", "properties": {
			"channel": {"type": "string", "description": "A channel id or dm:<user id>. Leave it out for the current channel."},
			"message": {"type": "string"},
			"replyTo": {"type": "string", "description": "The handle of the message to answer, such as m4."},` + files + `
			"reaction": {"type": "object", "required": ["to", "emoji"], "properties": {"to": {"type": "string", "description": "A handle."}, "emoji": {"type": "string"}}}}}`),
	}
}

type sendArguments struct {
	Channel, Message, ReplyTo string
	Files                     []struct{ Path string }
	Reaction                  struct{ To, Emoji string }
}

func (t sendTool) Call(ctx context.Context, call tool.Call) (tool.Result, error) {
	var args sendArguments
	if err := decodeArguments(call, &args); err != nil {
		return tool.Result{}, err
	}
	return tool.Result{Text: "Sent."}, t.send(ctx, call, args)
}

func (t sendTool) send(ctx context.Context, call tool.Call, args sendArguments) error {
	target, err := t.target(args.Channel)
	if err != nil {
		return err
	}
	if squeeze(args.Message+args.Reaction.Emoji) == "" && len(args.Files) == 0 {
		return errors.New("give a message or a reaction")
	}
	files, err := t.readFiles(args)
	if err != nil {
		return err
	}
	a, err := t.archive()
	if err != nil {
		return err
	}
	var answered, reacted message
	if args.ReplyTo != "" {
		if answered, err = a.lookUp(target, args.ReplyTo); err != nil {
			return err
		}
	}
	if args.Reaction.Emoji != "" {
		if reacted, err = a.lookUp(target, args.Reaction.To); err != nil {
			return err
		}
	}
	elsewhere := target != t.cause.room
	if elsewhere || t.room.Tier != trust.T1 {
		args.Message = room.Outgoing(t.home, args.Message)
	}
	if t.confirm == nil {
		t.confirm = call.Confirm
	}
	if elsewhere && t.room.Tier == trust.T1 && !t.confirm(ctx, "Post this to "+t.describe(target)+"?", args.exactly()) {
		return errors.New("not sent: a post to another room needs the owner's yes, and none was given")
	}
	if args.Reaction.Emoji != "" {
		if err := t.client.react(ctx, reacted, args.Reaction.Emoji); err != nil {
			return err
		}
	}
	return t.post(ctx, a, target, answered.id, args, files)
}

// describe names a room as the owner knows it, with who may be listening.
func (t sendTool) describe(key string) string {
	entry, listed, _ := t.home.Settings().Trust.Find(key) // a key that cannot be found is unlisted
	switch {
	case !listed:
		return key + " (not a listed room)"
	case entry.Name != "":
		key = entry.Name + ", " + key
	}
	return fmt.Sprintf("%s (%s)", key, entry.Tier)
}

// exactly is all that would leave, for the owner to confirm.
func (args sendArguments) exactly() string {
	text := args.Message
	for _, f := range args.Files {
		text += "\n[file] " + f.Path
	}
	if args.Reaction.Emoji != "" {
		text += "\n[reaction to " + args.Reaction.To + "] " + args.Reaction.Emoji
	}
	return text
}

func (t sendTool) post(ctx context.Context, a archive, target, replyTo string, args sendArguments, files []*discordgo.File) (err error) {
	channel, status := t.cause.channel, done
	if target != t.cause.room {
		status = overheard // that room's own session has not seen it
		if channel, err = t.client.channelOf(ctx, target); err != nil {
			return err
		}
	}
	cause := cmp.Or(t.cause.id, rand.Text())
	for _, f := range args.Files {
		cause += " " + f.Path
	}
	all := posts(cause, target, channel, replyTo, args.Message)
	if len(files) > 0 {
		if len(all) == 0 {
			all = []post{{room: target, channel: channel, replyTo: replyTo, nonce: nonce(cause)}}
		}
		all[len(all)-1].files = files
	}
	for _, p := range all {
		p.status = status
		began := time.Now().UnixMilli()
		err = deliver(ctx, t.client, a, p)
		// Once more, looking first: told of a failure, the model would just post it again.
		if err != nil && !refused(err) && len(p.files) == 0 && sleep(ctx, time.Second) == nil {
			p.triedAt = began
			err = deliver(ctx, t.client, a, p)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (t sendTool) readFiles(args sendArguments) ([]*discordgo.File, error) {
	if len(args.Files) > 0 && t.room.Tier != trust.T1 {
		return nil, errors.New("files cannot be sent from this room")
	}
	var files []*discordgo.File
	total := 0
	for _, f := range args.Files {
		name := f.Path
		if !filepath.IsAbs(name) {
			name = filepath.Join(t.home.Dir(), name)
		}
		data, err := store.ReadFile(name)
		if err != nil {
			return nil, err
		}
		if total += len(data); len(data) > maxFileBytes || total > maxAllBytes || len(files) == maxFiles {
			return nil, fmt.Errorf("%s does not fit: a message takes %d files, of %s each and %s in all", f.Path, maxFiles, plain.Size(maxFileBytes), plain.Size(maxAllBytes))
		}
		files = append(files, &discordgo.File{Name: filepath.Base(name), Reader: bytes.NewReader(data)})
	}
	return files, nil
}
