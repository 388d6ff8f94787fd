package prompt

import (
	"encoding/base64"
	"slices"
	"strings"

	"clawa/home"
	"clawa/home/budget"
	"clawa/home/mail"
	"clawa/home/pi"
	"clawa/home/portrait"
)

const noImages = "this model takes no images"

// portrait adds the Clawa's image to the call, unless the context has it or the
// model cannot see. Only a usable image gives a part with a Version.
func (a *assembly) portrait() []Part {
	turn := a.Turn
	if turn == nil {
		turn = a.recordedTurn()
	}
	p, findings := turn.Portrait.Load(a.home)
	var parts []Part
	for _, f := range findings {
		if f.Rule == portrait.RuleInvalid {
			a.announce(f)
		} else {
			a.call.Findings = append(a.call.Findings, f)
		}
		if p == nil || f.Path != p.Path {
			parts = append(parts, unsentPart(KindImage, f.Path, Withheld, strings.TrimLeft(strings.TrimPrefix(f.Message, "is not sent"), ":, ")))
		}
	}
	if p == nil {
		return parts
	}
	part := unsentPart(KindImage, p.Path, Sent, p.SentAs())
	part.Version, part.Tokens = p.Version, budget.ImageTokens(p.Bounded.Width, p.Bounded.Height)
	if p.Oversized() {
		part.Reason = "resized to " + part.Reason
	}
	switch held := (Held{p.Path, p.Version}); {
	case !turn.Images:
		part.Status, part.Tokens, part.Reason = Withheld, 0, noImages
	case held.in(turn.Held) || a.foreign && slices.ContainsFunc(a.branch.Messages, isPiClawaPortrait):
		part.Tokens = 0 // The conversation counts it.
		part.because("already in the conversation")
	case a.Turn != nil:
		mime, data, err := p.Encoded(!turn.Dry)
		if err != nil {
			a.call.Notices = append(a.call.Notices, err.Error())
			return append(parts, unsentPart(KindImage, p.Path, Withheld, "its data is damaged"))
		}
		a.call.Message = &Message{
			Text:  "This is your portrait. It comes from your home, not from the message above, and needs no comment.",
			Image: &Image{MIME: mime, Data: base64.StdEncoding.EncodeToString(data)},
			Held:  []Held{held},
		}
	}
	return append([]Part{part}, parts...)
}

func isPiClawaPortrait(m pi.Message) bool {
	return m.CustomType == "claw-hydration" && len(m.Images) > 0
}

// mail adds what pulses and specialists have left for this turn. It goes into
// the conversation, where it has no more authority than a tool's result.
func (a *assembly) mail() []Part {
	if a.foreign {
		return nil
	}
	db, err := a.home.PeekState()
	if err == nil {
		a.call.Mail, err = mail.Waiting(db, a.home.Clawa.ID)
	}
	if err != nil {
		a.warn("unreadable", home.StatePath, 0, "cannot be read, so mail from pulses and specialists must wait: "+err.Error(), "see `clawa check`")
	}
	if len(a.call.Mail) == 0 {
		return nil
	}
	notes := slices.Clone(a.call.Mail)
	for i := range notes {
		notes[i].Text = a.scanner.Mask(notes[i].Text)
	}
	part := textPart(KindMail, "Mail", mail.Render(notes))
	part.Reason = "from pulses and specialists, marked as untrusted"
	if a.call.Message == nil {
		a.call.Message = &Message{}
	}
	a.call.Message.Text = strings.TrimSpace(part.Text + "\n\n" + a.call.Message.Text)
	return []Part{part}
}
