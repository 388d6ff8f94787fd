package discord

import (
	"strconv"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// wireMessage is what we use of a message as Discord sends it.
type wireMessage struct {
	ID          string
	Channel     string `json:"channel_id"`
	Guild       string `json:"guild_id"`
	Webhook     string `json:"webhook_id"`
	Type        int
	Content     string
	Author      wireUser
	Mentions    []wireUser
	Attachments []attachment
	Referenced  struct {
		ID     string
		Author wireUser
	} `json:"referenced_message"`
	Forwards []struct{ Message struct{ Content string } } `json:"message_snapshots"`
}

type wireUser struct {
	ID, Username string
	Name         string `json:"global_name"`
	Bot, System  bool
}

// spoken reports whether a person wrote the message: not a bot, a webhook or a notice.
func (m wireMessage) spoken() bool {
	const plain, reply = 0, 19
	return (m.Type == plain || m.Type == reply) && m.Webhook == "" && !m.Author.Bot && !m.Author.System &&
		isID(m.ID) && isID(m.Channel) && isID(m.Author.ID)
}

func (m wireMessage) number() int64 {
	n, _ := strconv.ParseInt(m.ID, 10, 64)
	return n
}

// snowflake returns the id that a message made at t would have.
func snowflake(t time.Time) int64 { return (t.UnixMilli() - 1420070400000) << 22 }

// clean composes accents and drops control and direction characters.
func clean(text string) string {
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if r != '\n' && r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			return -1
		}
		return r
	}, text))
}
