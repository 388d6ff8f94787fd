package rooms

import (
	"cmp"
	"fmt"

	tea "charm.land/bubbletea/v2"

	"clawa/home/audience"
	"clawa/home/room/roomlog"
	"clawa/home/trust"
	"clawa/memory/plain"
	"clawa/tui/dialog"
	"clawa/tui/share"
)

func (s *Screen) askKey() tea.Cmd {
	return s.env.Ask(&dialog.Input{
		Title:       "New room",
		Body:        "Its key, exactly as the gateway gives it: a platform, then direct, group or channel, then an id.\n\n" + s.env.Theme.Muted.Render("Or send the agent a message from there. The room then knocks, and is listed here."),
		Placeholder: "whatsapp:group:120363…@g.us",
		Submit: func(key string) (tea.Cmd, error) {
			parsed, err := trust.ParseKey(key)
			if err != nil {
				return nil, err
			}
			if _, listed, _ := s.door.settings.Trust.Find(key); listed {
				return nil, fmt.Errorf("%s is already listed", key)
			}
			return s.askTier(trust.Entry{Key: key, Tier: suggest(key)}, parsed.ID), nil
		},
	})
}

// askTier offers the tiers, starting from the entry's. sender is who the owner probably is.
func (s *Screen) askTier(entry trust.Entry, sender string) tea.Cmd {
	t := s.env.Theme
	d := &share.Tiers{Title: "Tier", Question: "How far do you trust " + t.Bold.Render(plain.Line(cmp.Or(entry.Name, entry.Key))) + "?", Start: entry.Tier}
	if _, listed, _ := s.door.settings.Trust.Find(entry.Key); listed {
		d.Now = entry.Tier
	}
	for tier := trust.T1; tier <= trust.T5; tier++ {
		entry := entry
		entry.Tier = tier
		answer := share.Answer{Label: sentence(tier.Name()), Effect: s.inWords(tier)}
		switch key, _ := trust.ParseKey(entry.Key); {
		case tier != trust.T1:
			answer.Run = func() tea.Cmd { return s.admit(entry) }
		case key.Kind == trust.Direct:
			answer.Run = func() tea.Cmd { return s.askOwner(entry, sender) }
		default:
			answer.Effect = t.Warning.Render(sentence(entry.Check().Error()) + ".")
		}
		d.Answers = append(d.Answers, answer)
	}
	return s.env.Ask(d)
}

func (s *Screen) inWords(tier trust.Tier) string {
	label, gets := s.env.Theme.Muted.Render, s.gets(tier)
	return label("Sees    ") + gets.Sees + "\n" + label("Tools   ") + gets.Tools + "\n" + label("Limits  ") + gets.Limits
}

func (s *Screen) askOwner(entry trust.Entry, sender string) tea.Cmd {
	return s.env.Ask(&dialog.Input{
		Title: "Is this you?",
		Body:  "T1 gets all private memory and every tool, the shell included. Only this sender id gets it, and anyone else in the room is refused. Make sure that it is yours.",
		Value: sender,
		Submit: func(owner string) (tea.Cmd, error) {
			entry.Owner = owner
			if err := entry.Check(); err != nil {
				return nil, err
			}
			return s.admit(entry), nil
		},
	})
}

func (s *Screen) askName(entry trust.Entry) tea.Cmd {
	return s.env.Ask(&dialog.Input{
		Title: "Name", Body: "Only you see the name. It is never sent.", Value: entry.Name,
		Submit: func(name string) (tea.Cmd, error) {
			entry.Name = name
			return s.admit(entry), nil
		},
	})
}

func (s *Screen) admit(entry trust.Entry) tea.Cmd {
	h, first := s.env.Home, audience.FirstRoom(s.door.settings.Trust, entry.Tier)
	s.follow = entry.Key
	return s.env.Do("Saving", func() (string, error) {
		return fmt.Sprintf("%s is %v · u undoes it", cmp.Or(entry.Name, entry.Key), entry.Tier), h.SetRoom(entry)
	}, func() tea.Cmd {
		if !first {
			return nil
		}
		return share.AskVoice(s.env, entry.Tier)
	})
}

func (s *Screen) remove(key string) tea.Cmd {
	h := s.env.Home
	return s.env.Do("Removing", func() (string, error) {
		if err := h.RemoveRoom(key); err != nil {
			return "", err
		}
		return "Removed " + key + " · u undoes it", roomlog.Dismiss(h, key)
	}, nil)
}

func (s *Screen) dismiss(key string) tea.Cmd {
	h := s.env.Home
	return s.env.Do("Dismissing", func() (string, error) {
		return "Dismissed. It is listed again if it knocks again", roomlog.Dismiss(h, key)
	}, nil)
}
