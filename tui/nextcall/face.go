package nextcall

import (
	tea "charm.land/bubbletea/v2"

	"clawa/home"
	"clawa/home/check"
	"clawa/home/portrait"
	"clawa/home/prompt"
	"clawa/memory/store"
	"clawa/tui/picture"
	"clawa/tui/screen"
	"clawa/tui/theme"
	"clawa/tui/ui"
)

// face is the portrait, which is decoded only once the cursor is on it.
type face struct {
	version store.Version
	picture *picture.Picture // Nil until it is decoded.
	job     screen.Job

	lines []string // As last drawn,
	size  ui.Size
	theme *theme.Theme
}

func (s *Screen) loadFace() tea.Cmd {
	row, h := s.parts.selected().row, s.home
	if row.Kind != prompt.KindImage || row.Version == "" || row.Version == s.face.version {
		return nil
	}
	s.face = face{version: row.Version, job: s.face.job}
	return screen.Latest(&s.face.job, func() (*picture.Picture, error) {
		p, _ := portrait.Load(h)
		if p == nil {
			return nil, nil
		}
		img, err := p.Image()
		if err != nil {
			return nil, err
		}
		return new(picture.New(img)), nil
	}, func(p *picture.Picture, err error) tea.Cmd {
		s.face.picture = p
		return s.env.Fail(err)
	})
}

func (f *face) view(t *theme.Theme, size ui.Size) []string {
	if f.picture != nil && (f.size != size || f.theme != t) {
		f.lines, f.size, f.theme = f.picture.Centered(t, size), size, t
	}
	return f.lines
}

// oversized returns the finding that shrinking would cure.
func (s *Screen) oversized() (home.Finding, bool) {
	if row := s.parts.selected().row; row.Kind == prompt.KindImage {
		for _, f := range s.call.Findings {
			if f.Rule == portrait.RuleOversized && f.Path == row.Path {
				return f, true
			}
		}
	}
	return home.Finding{}, false
}

func (s *Screen) shrink() tea.Cmd {
	h := s.home
	finding, _ := s.oversized()
	return s.env.Do("Shrinking the portrait", func() (string, error) { return check.Fix(h, finding) }, nil)
}
