package overview

import (
	tea "charm.land/bubbletea/v2"

	"clawa/home"
	"clawa/home/portrait"
	"clawa/memory/plain"
	"clawa/tui/picture"
	"clawa/tui/screen"
	"clawa/tui/theme"
	"clawa/tui/ui"
)

// likeness is the portrait, ready to draw.
type likeness struct {
	loaded  bool
	file    *portrait.Portrait // Nil if there is none to use.
	picture picture.Picture

	// The last drawing, since a key press should not pay for another.
	lines []string
	size  ui.Size
	theme *theme.Theme
}

func (s *Screen) loadPortrait() tea.Cmd {
	h, known := s.env.Home, s.portrait
	return screen.Latest(&s.portraitJob, func() (likeness, error) {
		file, _ := portrait.Load(h)
		switch {
		case file == nil:
			return likeness{loaded: true}, nil
		case known.file != nil && known.file.Version == file.Version:
			return known, nil
		}
		img, err := file.Image()
		if err != nil {
			return likeness{loaded: true}, err
		}
		return likeness{loaded: true, file: file, picture: picture.New(img)}, nil
	}, func(l likeness, err error) tea.Cmd {
		s.portrait = l
		return s.env.Fail(err)
	})
}

func (s *Screen) viewPortrait(size ui.Size) []string {
	t, h, l, inner := s.env.Theme, s.env.Home, &s.portrait, ui.Inner(size)
	box := ui.Pane{Title: plain.Line(h.Clawa.Name)}
	if h.Runtime == home.RuntimePiClawa {
		box.Note = t.Glow.Render("run by pi-clawa")
	}
	switch {
	case !l.loaded:
		return box.Render(t, size, nil)
	case l.file == nil:
		return box.Render(t, size, ui.Empty(t, inner, "No portrait", "Save a picture as "+plain.Line(h.Clawa.Path("CLAWA.png"))+" and your agent will know its own face."))
	}
	box.Foot = t.Muted.Render(l.file.Size.String())
	if l.file.Oversized() {
		box.Foot = ui.Warning(t, l.file.Size.String())
	}
	if l.size != inner || l.theme != t {
		l.lines, l.size, l.theme = l.picture.Centered(t, inner), inner, t
	}
	return box.Render(t, size, l.lines)
}
