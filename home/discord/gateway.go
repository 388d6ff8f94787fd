package discord

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
)

// stayConnected logs in again whenever the gateway drops. It never resumes a
// session: catching up from the channels' history covers a drop and a restart alike.
func (b *Bot) stayConnected(ctx context.Context) error {
	for pause := b.pause; ; pause = min(2*pause, maxPause) {
		began := time.Now()
		err := b.connect(ctx)
		switch {
		case ctx.Err() != nil:
			return nil
		case websocket.IsCloseError(err, 4004):
			return fmt.Errorf("discord refused the token; put a new one in %s", EnvPath)
		case websocket.IsCloseError(err, 4014):
			return errors.New("discord refused the Message Content intent; turn it on in the Developer Portal, then restart serve")
		case websocket.IsCloseError(err, 4010, 4011, 4012, 4013):
			return fmt.Errorf("discord refused the bot: %w", err)
		case time.Since(began) > maxPause:
			pause = b.pause
		}
		b.Log.Warn("discord disconnected", "retry_in", pause, "error", err)
		b.Report(Connecting, "")
		if sleep(ctx, pause) != nil {
			return nil
		}
	}
}

// connect handles the events of one connection, in order, until it fails.
func (b *Bot) connect(ctx context.Context) error {
	link, hangUp := context.WithCancel(context.WithoutCancel(ctx))
	defer hangUp()
	s := newClient(b.Config)
	s.Dialer = dialer(link, b.Config.loopback)
	s.SyncEvents = true
	s.Identify.Intents = discordgo.IntentGuildMessages | discordgo.IntentDirectMessages | discordgo.IntentMessageContent
	events, failed := make(chan *discordgo.Event, 1024), make(chan error, 1)
	fail := func(err error) {
		select {
		case failed <- err:
		default:
		}
	}
	s.AddHandler(func(_ *discordgo.Session, e *discordgo.Event) {
		select {
		case events <- e:
		case <-link.Done():
		}
	})
	s.AddHandler(func(*discordgo.Session, *discordgo.Disconnect) { fail(errors.New("the gateway closed")) })
	// Open takes no context, and never returns if it is asked to reconnect before Hello.
	go func() {
		if err := s.Open(); err != nil {
			fail(err)
		}
	}()
	slow := time.AfterFunc(time.Minute, func() { fail(errors.New("the gateway did not answer")) })
	defer slow.Stop()
	for {
		select {
		case e := <-events:
			slow.Stop()
			if err := b.handle(ctx, e); err != nil {
				return err
			}
		case err := <-failed:
			return err
		case <-ctx.Done():
			// Saying goodbye shows the bot as offline at once. Close then idles for a second.
			go s.Close()
			time.Sleep(50 * time.Millisecond)
			return ctx.Err()
		}
	}
}

// dialer makes connections that end with link.
func dialer(link context.Context, loopback string) *websocket.Dialer {
	d := &websocket.Dialer{HandshakeTimeout: 30 * time.Second}
	if loopback == "" {
		d.Proxy = http.ProxyFromEnvironment
	}
	d.NetDial = func(network, address string) (net.Conn, error) {
		if loopback != "" {
			address = loopback
		}
		conn, err := new(net.Dialer).DialContext(link, network, address)
		if err == nil {
			context.AfterFunc(link, func() { conn.Close() })
		}
		return conn, err
	}
	return d
}

// handle fails only if an event may have been lost, which a new login makes good.
func (b *Bot) handle(ctx context.Context, e *discordgo.Event) error {
	var data struct {
		wireMessage
		User wireUser // of READY
		IDs  []string // of MESSAGE_DELETE_BULK
	}
	if json.Unmarshal(e.RawData, &data) != nil {
		return nil
	}
	switch e.Type {
	case "READY":
		b.self = data.User.ID
		if err := b.catchUp(ctx); err != nil {
			return err
		}
		b.Log.Info("discord connected")
		b.Report(Connected, data.User.Username)
	case "MESSAGE_CREATE":
		return b.intake(ctx, data.wireMessage)
	case "MESSAGE_UPDATE":
		if data.Content != "" {
			_, err := b.archive.Exec(`UPDATE discord_messages SET text = ? WHERE id = ?`, b.textOf(data.wireMessage), data.ID)
			return err
		}
	case "MESSAGE_DELETE", "MESSAGE_DELETE_BULK":
		for _, id := range append(data.IDs, data.ID) {
			if _, err := b.archive.Exec(`UPDATE discord_messages SET text = '', status = ? WHERE id = ?`, done, id); err != nil {
				return err
			}
		}
	}
	return nil
}
