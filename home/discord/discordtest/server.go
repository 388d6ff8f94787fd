// Package discordtest is a loopback stand-in for Discord's gateway and REST
// API, written from their documented behaviour.
package discordtest

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"
)

// BotID is the user that logs in.
const BotID = "999"

// Kinds of channel, by Discord's numbers.
const (
	GuildText = 0
	DM        = 1
	GroupDM   = 3
)

// A Message is one message in a channel.
type Message struct {
	ID, Channel, Author, Text string
	ReplyTo                   string
	Bot                       bool
	Files                     map[string][]byte
	Reactions                 []string
	PingsAll                  bool // @everyone or a role would have been notified
	nonce                     string
}

// Server is one fake Discord.
type Server struct {
	t    testing.TB
	http *httptest.Server

	mu       sync.Mutex
	changed  chan struct{} // closed and replaced at every change
	kinds    map[string]int
	messages []*Message
	lastID   int64
	gateway  *connection
	faults   []Fault
}

// New starts a server that stops with the test.
func New(t testing.TB) *Server {
	s := &Server{t: t, kinds: map[string]int{}, changed: make(chan struct{})}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /gateway/", s.serveGateway)
	s.routeREST(mux)
	s.http = httptest.NewServer(mux)
	t.Cleanup(func() {
		s.Drop()
		s.http.Close()
	})
	return s
}

// Token is the only token that the server accepts.
func (s *Server) Token() string { return "fake-" + strconv.Itoa(len(BotID)) + "-bot" }

// Env is a bot.env that pins every connection to this server.
func (s *Server) Env() string {
	return "DISCORD_BOT_TOKEN=" + s.Token() + "\nCLAWA_DISCORD_LOOPBACK=" + s.http.Listener.Addr().String() + "\n"
}

// DMWith returns the id of the one-to-one channel with a user.
func (s *Server) DMWith(user string) string {
	s.SetKind("77"+user, DM)
	return "77" + user
}

// SetKind gives a channel its kind. Channels are GuildText unless told.
func (s *Server) SetKind(channel string, kind int) {
	s.change(func() { s.kinds[channel] = kind })
}

// Say posts a user's message and returns its id.
func (s *Server) Say(channel, author, text string) string {
	return s.Send(Message{Channel: channel, Author: author, Text: text})
}

// Send posts any message. With no gateway connected it reaches only the history.
func (s *Server) Send(m Message) string {
	s.change(func() { s.add(&m) })
	return m.ID
}

// Edit changes a message's text, or deletes the message if text is empty.
func (s *Server) Edit(id, text string) {
	s.change(func() {
		m := s.find(id)
		if m.Text = text; text != "" {
			s.dispatch("MESSAGE_UPDATE", s.wire(m, true))
			return
		}
		s.messages = slices.DeleteFunc(s.messages, func(other *Message) bool { return other == m })
		s.dispatch("MESSAGE_DELETE", object{"id": id, "channel_id": m.Channel})
	})
}

// Posts returns what the bot has posted in a channel, oldest first.
func (s *Server) Posts(channel string) (posts []Message) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, m := range s.messages {
		if m.Channel == channel && m.Author == BotID {
			posts = append(posts, *m)
		}
	}
	return posts
}

// Reactions returns the bot's reactions to a message.
func (s *Server) Reactions(id string) []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.find(id).Reactions)
}

// WaitPosts waits until the bot has posted n messages in a channel, and returns them all.
func (s *Server) WaitPosts(channel string, n int) []Message {
	s.t.Helper()
	s.Wait("post "+strconv.Itoa(n)+" in channel "+channel, func() bool { return len(s.Posts(channel)) >= n })
	return s.Posts(channel)
}

// Wait tries done after every change, and fails the test if it never holds.
func (s *Server) Wait(what string, done func() bool) {
	s.t.Helper()
	deadline := time.After(5 * time.Minute)
	for {
		s.mu.Lock()
		changed := s.changed
		s.mu.Unlock()
		if done() {
			return
		}
		select {
		case <-changed:
		case <-deadline:
			s.t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func (s *Server) change(f func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	f()
	close(s.changed)
	s.changed = make(chan struct{})
}

// add gives a message a snowflake, which is its time in the high bits.
func (s *Server) add(m *Message) {
	s.lastID = max(s.lastID+1, (time.Now().UnixMilli()-1420070400000)<<22+1)
	m.ID = strconv.FormatInt(s.lastID, 10)
	s.messages = append(s.messages, m)
	s.dispatch("MESSAGE_CREATE", s.wire(m, true))
}

func (s *Server) find(id string) *Message {
	if i := slices.IndexFunc(s.messages, func(m *Message) bool { return m.ID == id }); i >= 0 {
		return s.messages[i]
	}
	return nil
}
