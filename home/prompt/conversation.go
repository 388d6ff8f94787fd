package prompt

import (
	"encoding/base64"
	"fmt"
	"image"
	"slices"
	"strings"

	"clawa/home/budget"
	"clawa/home/pi"
	"clawa/home/portrait"
	"clawa/memory/plain"
	"clawa/memory/scan"
)

const (
	// maxListed is the text, in bytes, that is listed and scanned. It is twice
	// what a window of a million tokens holds.
	maxListed = 8 << 20
	// maxRead is how much of the file is decoded to find that text.
	maxRead = 2 * maxListed

	// Providers reject a request that holds an image past either of these.
	maxImageEncoded = 5_000_000
	maxImageSide    = 8000
)

// conversation lists the active branch, and warns of what it should not hold.
func (a *assembly) conversation() []Part {
	// Pi does not send a reply that failed or was interrupted.
	messages := slices.DeleteFunc(a.branch.Messages, func(m pi.Message) bool { return m.Role == pi.Assistant && m.Failed })
	a.branch.Messages = messages

	first, listed, earlier := len(messages), 0, 0
	for i, m := range slices.Backward(messages) {
		if size := textSize(m); listed+size <= maxListed && earlier == 0 {
			first, listed = i, listed+size
		} else {
			earlier += size
		}
	}
	parts := make([]Part, 0, len(messages)-first+1)
	if earlier += a.omitted.Bytes; earlier > 0 {
		parts = append(parts, Part{
			Kind: KindConversation, Status: Sent, Title: plain.Count(a.omitted.Messages+first, "earlier message"), Tokens: earlier / 4,
			Reason: "too long to list",
		})
		message := "holds more than any model can take"
		if !a.Thorough {
			message += fmt.Sprintf("; %s of it is not listed here, and only `clawa check` scans that for secrets", plain.Size(int64(earlier)))
		}
		a.warn("conversation-long", a.relative(a.call.Session), 0, message, "compact it, or start a new conversation")
	}
	for i, m := range messages {
		n := a.omitted.Messages + i + 1
		if i >= first {
			parts = append(parts, a.blocks(n, m)...)
		} else if a.Thorough {
			a.blocks(n, m) // for its warnings
		}
		for _, img := range m.Images {
			if part := a.image(n, m, img); i >= first {
				parts = append(parts, part)
			}
		}
	}
	return parts
}

func textSize(m pi.Message) int {
	size := len(m.Text) + len(m.Thinking)
	for _, call := range m.Calls {
		size += len(call.Arguments)
	}
	return size
}

// blocks lists the text in message number n.
func (a *assembly) blocks(n int, m pi.Message) []Part {
	var parts []Part
	add := func(title, text string) {
		if text == "" {
			return
		}
		part := textPart(KindConversation, title, text)
		if secrets := a.scanner.Secrets(text); len(secrets) > 0 {
			part.Text, part.Reason = a.shown(text, secrets, 0, len(text)), plain.Count(len(secrets), "secret")+" not masked"
			a.warn(string(scan.Secret), a.relative(a.call.Session), 0,
				fmt.Sprintf("holds a secret (%s) in message %d of the conversation, which is sent with every turn", secrets[0].Rule, n),
				"replace the secret, and start a new conversation")
		}
		parts = append(parts, part)
	}
	add(a.speaker(m)+", thinking", m.Thinking)
	add(a.speaker(m), m.Text)
	for _, call := range m.Calls {
		add(a.speaker(m)+" calls "+call.Name, call.Arguments)
	}
	return parts
}

func (a *assembly) speaker(m pi.Message) string {
	switch m.Role {
	case pi.Assistant:
		return a.home.Clawa.Name
	case pi.ToolResult:
		return "Result of " + m.Tool
	case pi.Shell:
		return "Shell"
	case pi.Custom:
		return "Added by " + m.CustomType
	case pi.BranchSummary, pi.Compaction:
		return "Summary"
	}
	return "User"
}

// image describes a picture in message number n from its header alone.
func (a *assembly) image(n int, m pi.Message, img pi.Image) Part {
	header, _, err := image.DecodeConfig(base64.NewDecoder(base64.StdEncoding, strings.NewReader(img.Data)))
	size := plain.Size(int64(len(img.Data))) + " encoded"
	if err == nil {
		size = portrait.Size{Width: header.Width, Height: header.Height}.String() + ", " + size
	}
	if !a.branch.Facts().Images {
		return Part{Kind: KindImage, Status: Withheld, Title: fmt.Sprintf("Image in message %d", n), Reason: noImages}
	}
	warn := func(rule, fault string) {
		a.warn(rule, a.relative(a.call.Session), 0,
			fmt.Sprintf("holds an image in message %d of the conversation (%s) that providers will reject: %s", n, size, fault),
			"go back to before it with /tree, or start a new conversation")
	}
	switch {
	case len(img.Data) > maxImageEncoded || max(header.Width, header.Height) > maxImageSide:
		warn(portrait.RuleOversized, "they take up to 5 MB and 8,000 px")
	case err != nil:
		warn(portrait.RuleInvalid, "it is not a PNG, JPEG, WebP or GIF")
	}
	return Part{
		Kind: KindConversation, Status: Sent, Title: a.speaker(m) + ", image", Reason: size,
		Tokens: budget.ImageTokens(header.Width, header.Height),
	}
}
