package discord

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"
)

// client is Discord's REST API. discordgo keeps the rate limit buckets; the
// bodies are ours, because it knows no nonces and loses a message that has a
// component newer than itself.
type client struct{ *discordgo.Session }

func newClient(c Config) client {
	s, _ := discordgo.New("Bot " + c.token) // it cannot fail
	s.LogLevel = -1                         // its log lines can quote messages
	s.StateEnabled, s.ShouldRetryOnRateLimit, s.ShouldReconnectOnError = false, false, false
	s.MaxRestRetries = 0
	s.Client = &http.Client{
		Timeout:       time.Minute,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	if c.loopback != "" {
		s.Client.Transport = pinned(c.loopback)
	}
	return client{s}
}

// pinned sends every request to one loopback address.
type pinned string

func (p pinned) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.URL.Scheme, r.URL.Host = "http", string(p)
	return http.DefaultTransport.RoundTrip(r)
}

// A refusal is an answer from Discord that trying again would not change.
type refusal struct{ status, code int }

func (r refusal) Error() string {
	return fmt.Sprintf("discord refused with status %d, code %d; check the id and the bot's permissions there", r.status, r.code)
}

func refused(err error) bool { return errors.As(err, new(refusal)) }

// call makes one request, waiting out rate limits, and decodes the answer into out.
func (c client) call(ctx context.Context, method, path string, in, out any, files ...*discordgo.File) (err error) {
	kind, body := "application/json", []byte(nil)
	if len(files) > 0 {
		kind, body, err = discordgo.MultipartBodyWithJSON(in, files)
	} else if in != nil {
		body, err = json.Marshal(in)
	}
	if err != nil {
		return err
	}
	route, _, _ := strings.Cut(path, "?")
	route, _, _ = strings.Cut(route, "/messages/") // limits are for each channel, not each message
	for {
		bucket := c.Ratelimiter.LockBucket(method + " " + route)
		answer, err := c.RequestWithLockedBucket(method, discordgo.EndpointAPI+path, kind, body, bucket, 0, discordgo.WithContext(ctx))
		if limit, ok := errors.AsType[*discordgo.RateLimitError](err); ok {
			if err := sleep(ctx, limit.RetryAfter); err != nil {
				return err
			}
			continue
		}
		if rest, ok := errors.AsType[*discordgo.RESTError](err); ok {
			status := rest.Response.StatusCode
			// A new token cures a 401, so what waits to be posted is kept.
			if status/100 == 4 && status != http.StatusUnauthorized && rest.Message != nil {
				return refusal{status, rest.Message.Code}
			}
			return fmt.Errorf("discord answered with status %d", status)
		}
		if err != nil || out == nil {
			return err
		}
		return json.Unmarshal(answer, out)
	}
}

// channelOf returns the channel in which a room's messages are.
func (c client) channelOf(ctx context.Context, room string) (string, error) {
	kind, id, _ := strings.Cut(strings.TrimPrefix(room, "discord:"), ":")
	if !isID(id) {
		return "", refusal{http.StatusNotFound, discordgo.ErrCodeUnknownChannel}
	}
	if kind != "direct" {
		return id, nil
	}
	var dm struct{ ID string }
	err := c.call(ctx, "POST", "users/@me/channels", map[string]string{"recipient_id": id}, &dm)
	return dm.ID, err
}

// since returns a channel's messages after an id, oldest first, up to the newest
// maxBacklog. It pages backwards: Discord does not say which page "after" gives.
func (c client) since(ctx context.Context, channel string, after int64) ([]wireMessage, error) {
	const page, maxBacklog = 100, 1000
	var all []wireMessage
	for before := ""; len(all) < maxBacklog; {
		var batch []wireMessage
		if err := c.call(ctx, "GET", fmt.Sprintf("channels/%s/messages?limit=%d%s", channel, page, before), nil, &batch); err != nil {
			return nil, err
		}
		all = append(all, batch...)
		if len(batch) < page || batch[page-1].number() <= after {
			break
		}
		before = "&before=" + batch[page-1].ID
	}
	var newer []wireMessage
	for _, m := range slices.Backward(all) {
		if m.number() > after {
			newer = append(newer, m)
		}
	}
	return newer, nil
}

func (c client) react(ctx context.Context, m message, emoji string) error {
	return c.call(ctx, "PUT", "channels/"+m.channel+"/messages/"+m.id+"/reactions/"+url.PathEscape(emoji)+"/@me", nil, nil)
}

// typing shows the typing indicator until ctx ends. Discord clears it after ten seconds.
func (c client) typing(ctx context.Context, channel string) {
	for wait := time.Second; sleep(ctx, wait) == nil; wait = 9 * time.Second {
		if c.call(ctx, "POST", "channels/"+channel+"/typing", nil, nil) != nil {
			return
		}
	}
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
