package nextcall

import (
	"cmp"
	"errors"

	tea "charm.land/bubbletea/v2"

	"clawa/home/audience"
	"clawa/home/pulse"
	"clawa/home/trust"
	"clawa/tui/dialog"
	"clawa/tui/screen"
)

func (s *Screen) askRoom() tea.Cmd {
	h := s.env.Home
	item := func(name, key string, tier trust.Tier, kind string) dialog.Item {
		return dialog.Item{Label: name, Detail: tier.String() + " " + kind, Run: func() tea.Cmd { return s.viewAs(key) }}
	}
	var unread error
	return dialog.Later(s.env, "Listing rooms", func() ([]dialog.Item, error) {
		var items []dialog.Item
		for _, room := range audience.Rooms(h.Settings()) {
			items = append(items, item(cmp.Or(room.Name, room.Key), room.Key, room.Tier, room.Tier.Name()))
		}
		var pulses []pulse.Pulse
		pulses, unread = pulse.List(h)
		for _, p := range pulses {
			if room := p.Room(); p.Clawa.ID == h.Clawa.ID {
				items = append(items, item(p.Title, room.Key, room.Tier, "pulse"))
			}
		}
		return append(items, item("Terminal", "", trust.T1, trust.T1.Name()), dialog.Item{Label: "Another room", Detail: "by its key", Run: s.askKey}), nil
	}, func(items []dialog.Item) tea.Cmd {
		s.env.Fail(unread)
		return s.env.Ask(dialog.NewPicker("View as a room", items))
	})
}

func (s *Screen) askKey() tea.Cmd {
	return s.env.Ask(&dialog.Input{
		Title: "View as a room", Body: "A room that is not admitted on the Rooms screen gets no call.", Placeholder: "whatsapp:group:<id>",
		Submit: func(key string) (tea.Cmd, error) {
			if key == "" {
				return nil, errors.New("type the room's key")
			}
			return s.viewAs(key), nil
		},
	})
}

func (s *Screen) viewAs(key string) tea.Cmd {
	s.reset(screen.ViewCall{Key: key})
	return s.load()
}
