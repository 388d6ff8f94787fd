package discord

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"clawa/home/pi"
	"clawa/home/portrait"
	"clawa/home/trust"
	"clawa/memory/plain"
	"clawa/memory/store"
)

const (
	// maxText bounds the text of one message's files. A tier's own size limit may be lower.
	maxText   = 128 << 10
	maxImages = 4
)

type attachment struct {
	Filename, URL string
	Type          string `json:"content_type"`
	Size          int
}

// extras is what came with a message. None of it is written to the archive.
type extras struct {
	lines  string // for the model: a line of JSON for each, opened or not
	text   string // as written, to tell quoted markers by
	images []pi.Image
}

func (e *extras) add(name, text, note string) {
	e.text += text + "\n"
	e.lines += jsonLine(struct {
		Name string `json:"attached"`
		Text string `json:"text,omitempty"`
		Note string `json:"note,omitempty"`
	}{clean(name), clean(text), note})
}

// fetchExtras asks for the message again, since the links in an event expire.
func (b *Bot) fetchExtras(ctx context.Context, m message, tier trust.Tier) (e extras, err error) {
	if !m.extras || !tier.Heard() {
		return e, nil
	}
	var full wireMessage
	if err := b.client.call(ctx, "GET", "channels/"+m.channel+"/messages/"+m.id, nil, &full); refused(err) {
		e.add("files", "", "could not be fetched")
	} else if err != nil {
		return e, err
	}
	for _, forward := range full.Forwards {
		e.add("a forwarded message", forward.Message.Content, "")
	}
	bytesLeft, textLeft := unlimited(b.Config.allBytes), min(maxText, tier.Limits().MessageBytes)
	for _, file := range full.Attachments {
		limit := min(unlimited(b.Config.fileBytes), bytesLeft)
		isText := strings.HasPrefix(file.Type, "text/") || strings.HasPrefix(file.Type, "application/json")
		var text string
		var err error
		switch {
		case tier == trust.T4:
			err = errors.New("files are not opened in a public room")
		case isText:
			text, err = b.client.readText(ctx, file, min(limit, textLeft))
			textLeft -= len(text)
		case !strings.HasPrefix(file.Type, "image/"):
			err = errors.New("only text and images are opened")
		case len(e.images) == maxImages:
			err = fmt.Errorf("only %d images are opened", maxImages)
		default:
			var image pi.Image
			if image, err = b.client.readImage(ctx, file, limit); err == nil {
				e.images = append(e.images, image)
			}
		}
		if err != nil {
			e.add(file.Filename, "", "not opened: "+err.Error())
			continue
		}
		bytesLeft -= file.Size
		e.add(file.Filename, text, "")
	}
	return e, nil
}

// unlimited reads pi-clawa's 0, "no limit", as the most that clawa reads of any file.
func unlimited(bytes int) int {
	if bytes == 0 {
		return store.MaxBytes
	}
	return bytes
}

func (c client) readText(ctx context.Context, file attachment, limit int) (string, error) {
	data, err := c.download(ctx, file, limit)
	if err != nil {
		return "", err
	}
	return store.Decode(data)
}

func (c client) readImage(ctx context.Context, file attachment, limit int) (pi.Image, error) {
	data, err := c.download(ctx, file, limit)
	if err != nil {
		return pi.Image{}, err
	}
	mime, data, err := portrait.Bound(data)
	return pi.Image{MIME: mime, Data: base64.StdEncoding.EncodeToString(data)}, err
}

// download fetches a file from Discord's own hosts only, and without the token.
func (c client) download(ctx context.Context, file attachment, limit int) ([]byte, error) {
	tooBig, failed := fmt.Errorf("it is over %s", plain.Size(int64(max(limit, 0)))), errors.New("the download failed")
	if file.Size > limit {
		return nil, tooBig
	}
	u, err := url.Parse(file.URL)
	if err != nil || u.Scheme != "https" || u.Host != "cdn.discordapp.com" && u.Host != "media.discordapp.net" {
		return nil, errors.New("it is not on Discord's servers")
	}
	response, err := c.Client.Do((&http.Request{Method: "GET", URL: u, Header: http.Header{}}).WithContext(ctx))
	if err != nil {
		return nil, failed // the cause would quote the signed link
	}
	defer response.Body.Close()
	data, err := io.ReadAll(io.LimitReader(response.Body, int64(limit)+1))
	switch {
	case err != nil, response.StatusCode != http.StatusOK:
		return nil, failed
	case len(data) > limit:
		return nil, tooBig
	}
	return data, nil
}
